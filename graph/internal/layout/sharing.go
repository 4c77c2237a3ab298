package layout

import "github.com/ergmsim/ergmsim/graph/internal/text"

// sharing is the one look at a table's values: how far its columns hold the same labels.
type sharing struct {
	columns [][]int32 // the number of each cell's text, which is 0 for no value
	whole   []uint64  // by that number, the cell as a whole number, or 0
	in      []uint8   // by that number, a bit for each of two columns
}

const (
	lookRows    = 10_000
	lookColumns = 40
)

// sharing looks at the first rows of data.
func (t *Table) sharing() *sharing {
	look := &sharing{columns: make([][]int32, min(widest(t.Rows), lookColumns)), whole: []uint64{0}}
	numbers := map[string]int32{"": 0}
	for s, rows := t.scanner(), 0; rows < lookRows && s.NextRow(); rows++ {
		for i := range look.columns {
			n, met := numbers[string(s.Cell(i))]
			if !met {
				n = int32(len(numbers))
				numbers[string(s.Cell(i))] = n
				whole, _ := text.PlainNumber(string(s.Cell(i)))
				look.whole = append(look.whole, whole)
			}
			look.columns[i] = append(look.columns[i], n)
		}
	}
	look.in = make([]uint8, len(numbers))
	return look
}

// share returns the labels that two columns have in common, as a part of all their labels. Rows in which
// the two agree do not count. It is 0 if one has ten times the labels of the other, as nodes beside weights have.
func (s *sharing) share(a, b int) float64 {
	clear(s.in)
	for row, u := range s.columns[a] {
		if v := s.columns[b][row]; u != v {
			s.in[u] |= 1
			s.in[v] |= 2
		}
	}
	var count [4]int
	for _, bits := range s.in[1:] {
		count[bits]++
	}
	if inA, inB := count[1]+count[3], count[2]+count[3]; max(inA, inB) >= 10*min(inA, inB) {
		return 0
	}
	return float64(count[3]) / float64(count[1]+count[2]+count[3])
}

// likeness is the share, counted twice if every row has the lower number first: listing each
// edge in that way keeps the lowest nodes out of one column, and the highest out of the other.
func (s *sharing) likeness(a, b int) float64 {
	for row, u := range s.columns[a] {
		if s.whole[u] >= s.whole[s.columns[b][row]] {
			return s.share(a, b)
		}
	}
	return 2 * s.share(a, b)
}
