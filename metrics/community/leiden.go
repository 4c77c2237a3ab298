package community

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph"
)

// LeidenVersion rises whenever Leiden's partition for a seed changes.
const LeidenVersion = 2

// LeidenOptions says what Leiden looks for.
type LeidenOptions struct {
	// Resolution is γ in the modularity q − γP. It must be above 0: 1 gives
	// Newman and Girvan's, and more gives smaller communities.
	Resolution float64
	Seed       uint64
	Threads    budget.Threads
	// Progress, if not nil, is told of the work done, as in Options.
	Progress func(done, total int64)
}

// Validate returns an error that quotes a resolution outside its domain.
func (o LeidenOptions) Validate() error {
	if !(o.Resolution > 0) || math.IsInf(o.Resolution, 0) {
		return fmt.Errorf("resolution = %v: it must be a finite number above 0, and 1 gives the usual modularity", o.Resolution)
	}
	return nil
}

// maxLeidenEdges lets any sum of degrees fit 32 bits.
const maxLeidenEdges = math.MaxUint32 / 2

// mostThreads is as many as a batch of moves can keep busy.
const mostThreads = 64

// Leiden returns a partition of high modularity, by the method of Traag, Waltman
// and van Eck with greedy refinement. Every node is in one community, and each
// community is connected. They come largest first, each in rising order. A seed
// gives the same result at any thread count.
//
// The start is Louvain's method with annealing. An iteration takes about O(nodes + edges)
// time, and they go on while each raises the modularity by more than 1e-4 + 3e-11·(2m + 16n),
// or 1e-3 if that is less, where n counts the nodes with edges. A large graph gets none if
// its communities are clear-cut, or if it looks random and is not sparse.
func Leiden(g *graph.Graph, o LeidenOptions) ([][]graph.Node, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if g.Edges() > maxLeidenEdges {
		return nil, fmt.Errorf("the graph has %d edges, and the limit for finding communities is %d", g.Edges(), maxLeidenEdges)
	}
	nodes, edges := float64(g.Nodes()), float64(g.Edges())
	threads := min(o.Threads.Count(), mostThreads)
	job := fmt.Sprintf("finding communities among %d nodes and %d edges", g.Nodes(), g.Edges())
	if err := budget.CheckMemory(job, 160*nodes+100*edges); err != nil { // faint communities; clear ones take a third
		return nil, err
	}
	report := (&progress{report: o.Progress, total: 1000}).part(1000)
	defer report(1)
	if g.Nodes() == 0 {
		return [][]graph.Node{}, nil
	}
	c := &climber{
		threads: budget.Threads(threads),
		ties:    make([]ties, threads),
		random:  rand.New(rand.NewPCG(o.Seed, 0x9e3779b97f4a7c15)),
		edges:   edges,
		penalty: min(o.Resolution/(2*edges), 2), // above 1 no two nodes join; the bound keeps products finite
	}
	label := singletons(nil, g.Nodes())
	if edges > 0 {
		l, linked := c.firstLevel(g)
		c.enough = min(1e-4+3e-11*float64(l.work()), 1e-3) * edges
		passes := 0.0
		c.visited = func(work int) { // some 5 to 100 passes are usual, and how many is not known before
			passes += float64(work) / float64(l.work())
			report(0.99 * passes / (passes + 10))
		}
		found := c.search(g, l)
		c.connect(l, found)
		for i, v := range linked {
			label[v] = linked[found[i]]
		}
	}
	return c.listed(label), nil
}
