package sample

import (
	"iter"
	"slices"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// Drawer draws one graph after another in the same memory. The zero value is
// ready. What its methods return holds until the next draw.
type Drawer struct {
	energies []float64 // of the last draw
	drawn    []float64 // the buffer for random energies
	totals   []float64 // of the spacings before each span of nodes
	blocks   []block
	offsets  []int64
	graph    graph.Graph
	weighted WeightedGraph
}

// Draw returns the graph of the ensemble that belongs to the seed. For a large
// one, ask Ensemble.CheckMemory first.
func (d *Drawer) Draw(e *Ensemble, seed uint64, threads budget.Threads) *graph.Graph {
	d.drawEnergies(e, seed, threads)
	d.graph.Start, d.graph.Links = graph.Resize(d.graph.Start, e.nodes+1), graph.Resize(d.graph.Links, int(1.25*e.edges)+e.nodes)
	d.empty()
	for row := 0; row < e.nodes; {
		row = d.appendRows(e, seed, row, threads)
	}
	return &d.graph
}

// Rows yields the same rows as the graph of Draw, in O(nodes) memory. Each row
// holds until the next is yielded.
func (d *Drawer) Rows(e *Ensemble, seed uint64, threads budget.Threads) iter.Seq2[graph.Node, []graph.Node] {
	return func(yield func(graph.Node, []graph.Node) bool) {
		d.drawEnergies(e, seed, threads)
		for first := 0; first < e.nodes; {
			d.empty()
			next := d.appendRows(e, seed, first, threads)
			for v, row := range d.graph.Rows() {
				if !yield(graph.Node(first)+v, row) {
					return
				}
			}
			first = next
		}
	}
}

// Energies returns the energies of the last graph's nodes, which rise.
func (d *Drawer) Energies() []float64 { return d.energies }

func (d *Drawer) empty() {
	d.graph = graph.Graph{Start: append(d.graph.Start[:0], 0), Links: d.graph.Links[:0], HubsFirst: true}
}

// drawEnergies needs no sort: cumulated exponential spacings over their total are sorted uniform variates.
func (d *Drawer) drawEnergies(e *Ensemble, seed uint64, threads budget.Threads) {
	if d.energies = e.given; e.given != nil {
		return
	}
	const span = 1 << 14
	d.drawn, d.totals = graph.Resize(d.drawn, e.nodes+1), graph.Zeros(d.totals, e.nodes/span+2)
	threads.Spans(e.nodes+1, span, func(_, from, to int) {
		var random stream
		random.seed(seed, 2*uint64(from/span))
		total := 0.0
		for v := from; v < to; v++ {
			total += random.exponential()
			d.drawn[v] = total
		}
		d.totals[from/span+1] = total
	})
	for i := range d.totals[1:] {
		d.totals[i+1] += d.totals[i]
	}
	energies := d.drawn[:e.nodes]
	threads.Spans(e.nodes, span, func(_, from, to int) {
		before, total := d.totals[from/span], d.totals[len(d.totals)-1]
		for v := from; v < to; v++ {
			energies[v] = (before + energies[v]) / total
		}
		e.density.Quantiles(energies[from:to])
	})
	for v := 1; v < len(energies); v++ {
		if energies[v] < energies[v-1] { // by rounding alone
			energies[v] = energies[v-1]
		}
	}
	d.energies = energies
}

// appendRows adds a few blocks for each thread to the graph, from the given row, and returns the next row.
func (d *Drawer) appendRows(e *Ensemble, seed uint64, row int, threads budget.Threads) int {
	first := row / e.blockRows
	count := min(8*threads.Count()-7, (e.nodes-row+e.blockRows-1)/e.blockRows)
	end := min(row+count*e.blockRows, e.nodes)
	if len(d.blocks) < count {
		d.blocks, d.offsets = make([]block, count), make([]int64, count)
	}
	threads.Each(count, func(_, i int) { d.blocks[i].draw(e, d.energies, seed, first+i) })

	g := &d.graph
	edges, rows := g.Edges(), len(g.Start)
	for i := range count {
		d.offsets[i] = edges
		edges += d.blocks[i].edges()
	}
	g.Links = slices.Grow(g.Links, int(edges-g.Edges()))[:edges]
	g.Start = slices.Grow(g.Start, end-row)[:rows+end-row]
	threads.Each(count, func(_, i int) { d.blocks[i].store(d.offsets[i], g.Start[rows+i*e.blockRows:], g.Links) })
	return end
}
