//go:build !amd64

package integrate

// addTimes adds Σ v[j]·m[j] to out.
func (m *matrix) addTimes(v, out *panelValues) { addTimesPortable(m, v, out) }
