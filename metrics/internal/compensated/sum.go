package community

// sum is a running sum of finite terms that keeps its rounding errors (Knuth's two-sum).
type sum struct{ rounded, lost float64 }

func (s *sum) add(x float64) {
	next := s.rounded + x
	taken := next - s.rounded
	s.lost += (s.rounded - (next - taken)) + (x - taken)
	s.rounded = next
}

func (s *sum) merge(other sum) {
	s.add(other.rounded)
	s.lost += other.lost
}

func (s *sum) value() float64 { return s.rounded + s.lost }
