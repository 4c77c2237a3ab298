package integrate

import "golang.org/x/sys/cpu"

// addTimes adds Σ v[j]·m[j] to out.
func (m *matrix) addTimes(v, out *panelValues) {
	if cpu.X86.HasAVX {
		addTimesAVX(m, v, out)
	} else {
		addTimesPortable(m, v, out)
	}
}

//go:noescape
func addTimesAVX(m *matrix, v, out *panelValues)
