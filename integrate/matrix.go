package integrate

// matrix is a linear map of a panel's values, by columns.
type matrix [panelSize]panelValues

// times sets out to Σ v[j]·m[j].
func (m *matrix) times(v, out *panelValues) {
	for i := 0; i < panelSize; i += 8 {
		var a, b, c, d, e, f, g, h float64
		for j, x := range v {
			column := (*[8]float64)(m[j][i:])
			a, b, c, d = a+x*column[0], b+x*column[1], c+x*column[2], d+x*column[3]
			e, f, g, h = e+x*column[4], f+x*column[5], g+x*column[6], h+x*column[7]
		}
		*(*[8]float64)(out[i:]) = [8]float64{a, b, c, d, e, f, g, h}
	}
}
