package community

import (
	"errors"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/compensated"
)

// Comparison says how alike two partitions are, on the nodes that both list.
// Each measure is 1 if they are the same there, and is as in scikit-learn by default.
type Comparison struct {
	NMI float64 // mutual information over the arithmetic mean of the two entropies
	AMI float64 // the same, adjusted so that shuffled labels give 0 on average
	ARI float64 // the Rand index, adjusted likewise

	Nodes                     int // that were compared
	OnlyListed, OnlyReference int // nodes that were left out, as only one partition has them
}

// Compare holds communities against reference communities, both of nodes below the given number.
// It returns an *OverlapError if either has a node in two, and an error if they share no node.
//
// It takes time in proportion to the nodes, and to the product of the numbers of distinct sizes.
func Compare(nodes int, communities, reference [][]graph.Node, threads budget.Threads) (Comparison, error) {
	var sides [2]membership
	err := threads.Try(2, func(i int) (err error) {
		sides[i], err = newMembership(nodes, [2][][]graph.Node{communities, reference}[i], i == 1)
		return err
	})
	if err != nil {
		return Comparison{}, err
	}
	var c Comparison
	rows, columns := make([]uint32, len(communities)+1), make([]uint32, len(reference)+1)
	for v, row := range sides[0].of {
		switch column := sides[1].of[v]; {
		case row != unlisted && column != unlisted:
			rows[row]++
			columns[column]++
			c.Nodes++
		case row != unlisted:
			c.OnlyListed++
		case column != unlisted:
			c.OnlyReference++
		}
	}
	if c.Nodes == 0 {
		return Comparison{}, errors.New("the two partitions have no node in common, so there is nothing to compare")
	}
	variation, together := crossTabulate(sides[0].of, sides[1].of, rows, columns, threads)
	if variation == 0 { // the same partition, for which the ratios below may be 0/0
		c.NMI, c.AMI, c.ARI = 1, 1, 1
		return c, nil
	}
	n := int64(c.Nodes)
	a, b := newMargin(rows, n), newMargin(columns, n)
	// With I = (H₁ + H₂ − VI)/2, both follow from the variation of information, in which nothing cancels.
	c.NMI = max(1-variation/(a.entropy+b.entropy), 0)
	c.AMI = 1 - variation/expectedVariation(a, b, n, threads)
	apart := pairs(n) - a.pairs - b.pairs + together
	c.ARI = 2 * (product(together, apart) - product(a.pairs-together, b.pairs-together)) /
		(product(a.pairs, pairs(n)-b.pairs) + product(b.pairs, pairs(n)-a.pairs))
	return c, nil
}

func product(a, b int64) float64 { return float64(float64(a) * float64(b)) }

// crossTabulate sums over the cells of the contingency table, whose margins are rows and columns.
// It returns n times the variation of information, and the pairs that are together in both.
func crossTabulate(rowOf, columnOf, rows, columns []uint32, threads budget.Threads) (variation float64, together int64) {
	next, total := make([]uint32, len(rows)), uint32(0)
	for row, size := range rows {
		next[row], total = total, total+size
	}
	byRow := graph.Resize([]uint32(nil), int(total)) // the column of each node
	for v, row := range rowOf {
		if row != unlisted && columnOf[v] != unlisted {
			byRow[next[row]] = columnOf[v]
			next[row]++
		}
	}
	const parts = 4
	var sums [parts]compensated.Sum
	var pairsTogether atomic.Int64
	span := len(rows)/parts + 1
	threads.Spans(len(rows), span, func(_, from, to int) {
		var sum compensated.Sum
		var found int64
		cells := make([]uint32, len(columns))
		for row := from; row < to; row++ {
			members := byRow[next[row]-rows[row] : next[row]]
			for _, column := range members {
				cells[column]++
			}
			for _, column := range members {
				if shared := int64(cells[column]); shared > 0 {
					cells[column] = 0
					sum.Add(cellVariation(shared, int64(rows[row]), int64(columns[column])))
					found += pairs(shared)
				}
			}
		}
		sums[from/span] = sum
		pairsTogether.Add(found)
	})
	return addUp(sums[:]), pairsTogether.Load()
}

func addUp(parts []compensated.Sum) float64 {
	var total compensated.Sum
	for _, part := range parts {
		total.Merge(part)
	}
	return total.Value()
}

// cellVariation returns x·ln(ab/x²), for communities of a and b nodes that share x.
func cellVariation(x, a, b int64) float64 {
	if x == 0 {
		return 0
	}
	return float64(x) * math.Log1p(ratio(a*b-x*x, x*x))
}

// margin describes the sizes of the communities of one partition.
type margin struct {
	sizes   []int64         // distinct, and rising
	count   map[int64]int64 // of the communities of each size
	pairs   int64           // ΣC(s,2)
	entropy float64         // times n
}

// newMargin takes sizes that add up to n.
func newMargin(sizes []uint32, n int64) margin {
	m := margin{count: map[int64]int64{}}
	var small [64]int64 // spares the map the many small communities
	for _, size := range sizes {
		if size < uint32(len(small)) {
			small[size]++
		} else {
			m.count[int64(size)]++
		}
	}
	for size, count := range small {
		if size > 0 && count > 0 {
			m.count[int64(size)] = count
		}
	}
	m.sizes = slices.Sorted(maps.Keys(m.count))
	for _, size := range m.sizes {
		m.pairs += m.count[size] * pairs(size)
		m.entropy += float64(m.count[size]) * cellVariation(size, size, n)
	}
	return m
}

// expectedVariation returns the mean of n times the variation of information over all shuffles of the nodes.
func expectedVariation(a, b margin, n int64, threads budget.Threads) float64 {
	parts := make([]compensated.Sum, len(a.sizes))
	threads.Each(len(parts), func(_, i int) {
		var part compensated.Sum
		size := a.sizes[i]
		for _, other := range b.sizes {
			part.Add(product(a.count[size], b.count[other]) * expectedCell(size, other, n))
		}
		parts[i] = part
	})
	return addUp(parts)
}

// expectedCell returns the mean of cellVariation for a hypergeometric x. The chances are
// found from the mode outwards, as ratios to its own, until they are negligible.
func expectedCell(a, b, n int64) float64 {
	const negligible = 0x1p-70 // the mean of x is above 2⁻³¹
	mode := (a + 1) * (b + 1) / (n + 2)
	sum, chances := cellVariation(mode, a, b), 1.0
	for x, chance := mode+1, 1.0; x <= min(a, b) && chance > negligible; x++ {
		chance *= ratio((a-x+1)*(b-x+1), x*(n-a-b+x))
		sum, chances = sum+chance*cellVariation(x, a, b), chances+chance
	}
	for x, chance := mode-1, 1.0; x >= max(a+b-n, 0) && chance > negligible; x-- {
		chance *= ratio((x+1)*(n-a-b+x+1), (a-x)*(b-x))
		sum, chances = sum+chance*cellVariation(x, a, b), chances+chance
	}
	return sum / chances
}
