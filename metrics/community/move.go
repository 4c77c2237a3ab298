package community

import (
	"math"
	"math/bits"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/prefetch"
)

// mover takes the nodes of a level to the communities where they are worth most.
//
// A sweep goes through the waiting nodes in batches. All threads work out where the
// nodes of a batch would go as things stood before it. One then carries out, in order,
// the moves that still pay. So the result does not depend on the threads.
type mover struct {
	*level
	label   []uint32
	within  []uint32 // if not nil, only nodes that are alone move, and within these communities
	total   []uint32 // the volume of each label
	waiting []graph.Node
	moves   []move
	counts  []int // of the moves from each chunk
	warmth  warmth
	salt    uint64
}

// move is a wish of one node.
type move struct {
	node        graph.Node
	slack       float32 // the loss that it accepts
	home, other tie     // other is 0 for a community of its own
}

// A batch is this share of the waiting nodes, so that few of a node's neighbours move unseen.
const batches = 32

// warmth is the most that a node may lose by a move: flat + scaled·√k at volume k.
// Moves that cost little let the borders of communities drift, and so find better places.
type warmth struct{ flat, scaled float64 }

var (
	cold = warmth{}
	warm = warmth{flat: 0.5} // below one edge: only between communities with the same ties
	hot  = warmth{0.5, 0.45} // a node's ties to communities differ by about √k by chance
)

// move sweeps once with each warmth given. It then sweeps cold: twice over a large
// level, and over a small one until nothing moves.
func (c *climber) move(l *level, label []uint32, first ...warmth) {
	c.begin(l, label, nil)
	for _, w := range first {
		c.sweep(w)
	}
	for sweeps := max(2, int(2*max(c.edges, 1<<20))/l.work()); sweeps > 0 && len(c.waiting) > 0; sweeps-- {
		c.sweep(cold)
	}
}

// anneal sweeps with ever less warmth, from hot to cold. It returns the gain, which is only
// about right, as the moves of one batch do not see each other.
func (c *climber) anneal(l *level, label []uint32) (gain float64) {
	const steps = 10
	c.begin(l, label, nil)
	for step := steps; step > 0; step-- {
		gain += c.sweep(warmth{hot.flat, hot.scaled * float64(step) / steps})
	}
	return gain + c.sweep(cold)
}

// begin lets all nodes of l wait.
func (c *climber) begin(l *level, label, within []uint32) {
	c.level, c.label, c.within = l, label, within
	c.total = volumes(c.total, l, label)
	c.waiting = singletons(c.waiting, l.nodes())
	for i := range c.ties {
		c.ties[i].marks = graph.Zeros(c.ties[i].marks, l.nodes()/64+1)
	}
}

// sweep visits the waiting nodes, and returns the gain. The neighbours of those that move wait next.
func (c *climber) sweep(w warmth) (gain float64) {
	work := int(float64(c.work()) * float64(len(c.waiting)) / float64(c.nodes()))
	c.shuffle(c.waiting, min(len(c.waiting)>>11+1, 64)) // blocks keep the reading of rows in order
	c.warmth, c.salt = w, c.random.Uint64()
	size, chunk := len(c.waiting)/batches+1, c.chunk()
	threads := c.threadsFor(work / batches)
	c.moves, c.counts = grown(c.moves, size), grown(c.counts, size/chunk+1)
	var batch []graph.Node
	propose := func(worker, task int) {
		from, to := task*chunk, min(task*chunk+chunk, len(batch))
		c.counts[task] = c.propose(&c.ties[worker], batch[from:to], c.moves[from:to])
	}
	for from := 0; from < len(c.waiting); from += size {
		batch = c.waiting[from:min(from+size, len(c.waiting))]
		tasks := (len(batch) + chunk - 1) / chunk
		threads.Each(tasks, propose)
		for task, count := range c.counts[:tasks] {
			gain += c.commit(c.moves[task*chunk:][:count])
		}
	}
	c.waiting = c.waiting[:0]
	for word := range c.ties[0].marks {
		var woken uint64
		for i := range c.ties {
			woken |= c.ties[i].marks[word]
			c.ties[i].marks[word] = 0
		}
		for ; woken != 0; woken &= woken - 1 {
			c.waiting = append(c.waiting, graph.Node(64*word+bits.TrailingZeros64(woken)))
		}
	}
	c.visited(work)
	return gain
}

// propose lists the moves that the nodes wish for, and returns their count.
func (c *climber) propose(t *ties, nodes []graph.Node, moves []move) (count int) {
	t.fetch(c.level, nodes, c.label, c.within)
	if len(c.total) > 1<<16 {
		prefetch.Items(c.total, t.labels)
	}
	for i, v := range nodes {
		own, k := c.label[v], c.volume[v]
		if c.within != nil && c.total[own] != k {
			continue
		}
		from, to, cost := t.ends[i], t.ends[i+1], c.penalty*float64(k)
		t.open(to-from, len(c.total))
		t.add(from, to)
		home, other := t.best(c.total, cost, own)
		m := move{v, 0, home, other}
		gain := c.gain(m)
		if c.warmth != cold && other != 0 {
			reach := c.warmth.flat + float64(c.warmth.scaled*math.Sqrt(float64(k)))
			t.marks[v/64] |= uint64(oneIf(gain > -reach)) << (v % 64)
			m.slack = float32(reach * float64((uint64(v)+c.salt)*0x9e3779b97f4a7c15>>40) / (1 << 24))
		}
		if gain > -float64(m.slack) {
			moves[count] = m
			count++
			if c.within == nil {
				t.marks[v/64] |= 1 << (v % 64)
				wake(t.marks, t.far[from:to], t.labels[from:to], other.label())
			}
		}
	}
	return count
}

// gain returns what a move is worth now, less a margin for rounding errors.
func (c *climber) gain(m move) float64 {
	k := c.volume[m.node]
	cost := c.penalty * float64(k)
	gain := -worth(m.home.weight(), c.total[c.label[m.node]]-k, cost) - float64(1e-13*float64(k))
	if m.other != 0 {
		gain += worth(m.other.weight(), c.total[m.other.label()], cost)
	}
	return gain
}

// commit carries out the moves that still pay, and returns their gain.
func (c *climber) commit(moves []move) (gained float64) {
	for _, m := range moves {
		own, to, k, gain := c.label[m.node], m.other.label(), c.volume[m.node], c.gain(m)
		if gain <= -float64(m.slack) || c.within != nil && c.total[own] != k {
			continue
		}
		if m.other == 0 {
			to, c.total = uint32(len(c.total)), append(c.total, 0)
		} else if c.total[to] == 0 { // those that it would join have left
			continue
		}
		c.total[own] -= k
		c.total[to] += k
		c.label[m.node] = to
		gained += gain
	}
	return gained
}

// wake sets the bits of the nodes that are outside a community.
//
//go:noinline
func wake(woken []uint64, nodes []graph.Node, labels []uint32, community uint32) {
	for i, u := range nodes[:len(labels)] {
		woken[u/64] |= uint64(oneIf(labels[i] != community)) << (u % 64)
	}
}
