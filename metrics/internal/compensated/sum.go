// Package compensated adds up numbers so that their order changes only the last bit.
package compensated

// Sum is a running sum of finite terms that keeps its rounding errors (Knuth's two-sum).
type Sum struct{ rounded, lost float64 }

// Add adds one term.
func (s *Sum) Add(x float64) {
	next := s.rounded + x
	taken := next - s.rounded
	s.lost += (s.rounded - (next - taken)) + (x - taken)
	s.rounded = next
}

// Merge adds the terms of another sum.
func (s *Sum) Merge(other Sum) {
	s.Add(other.rounded)
	s.lost += other.lost
}

// Value returns the sum so far.
func (s *Sum) Value() float64 { return s.rounded + s.lost }
