package integrate

// matrix is a linear map of a panel's values, by columns.
type matrix [panelSize]panelValues

// addTimesPortable adds Σ v[j]·m[j] to out.
func addTimesPortable(m *matrix, v, out *panelValues) {
	for i := 0; i < panelSize; i += 8 {
		sums := (*[8]float64)(out[i:])
		a, b, c, d, e, f, g, h := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
		for j, x := range v {
			column := (*[8]float64)(m[j][i:])
			a, b, c, d = a+x*column[0], b+x*column[1], c+x*column[2], d+x*column[3]
			e, f, g, h = e+x*column[4], f+x*column[5], g+x*column[6], h+x*column[7]
		}
		*sums = [8]float64{a, b, c, d, e, f, g, h}
	}
}
