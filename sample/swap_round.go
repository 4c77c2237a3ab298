package sample

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/ergmsim/ergmsim/graph"
)

// span is the nodes, or the slots, in [from, to).
type span struct{ from, to uint32 }

func (s span) size() uint32        { return s.to - s.from }
func (s span) holds(i uint32) bool { return i-s.from < s.size() }

// bout is some consecutive nodes and the later ones that they trade with.
type bout struct{ nodes, partners span }

// trade is two nodes, of which a is the earlier.
type trade struct{ a, c graph.Node }

// schedule says who trades with whom. It never looks at an edge.
type schedule struct {
	*layout
	random stream
	groups []span // of nodes: a hub, or small nodes that trade side by side, which spares cache misses
	free   []span
	taken  []bool // by the first node of a group
	rounds []round
	bouts  []bout
	order  []graph.Node
	trades []trade
}

// groupSlots bounds a group of several nodes, so that a bout stays in the cache.
const groupSlots = 4096

// run takes the slots through some legs.
func (s *Swapper) run(l *layout, legs int, seed uint64) {
	p := &s.schedule
	p.prepare(l, legs, seed)
	s.trader.prepare(l)
	for _, r := range p.rounds {
		if p.bouts = p.bouts[:0]; r == matched {
			p.matchAll()
		} else {
			p.offer(graph.Node(r))
		}
		backwards := p.random.Uint64()&1 == 0 // as often as not, which makes the chain reversible
		if backwards {
			slices.Reverse(p.bouts)
		}
		for _, b := range p.bouts {
			if p.listTrades(b); backwards {
				slices.Reverse(p.trades)
			}
			s.trader.perform(p.trades, l.slotsOf(b.nodes), l.slotsOf(b.partners), p.random.Uint64())
		}
	}
}

func (p *schedule) prepare(l *layout, legs int, seed uint64) {
	p.layout, p.groups = l, p.groups[:0]
	p.random.seed(seed, 0)
	p.rounds = p.rounds[:0]
	for range legs {
		p.rounds = append(p.rounds, l.leg...)
	}
	shuffle(p.rounds, &p.random)
	stretch := min(groupSlots, l.start[l.linked]/1024)
	for a := graph.Node(0); a < l.linked; {
		group := span{a, a + 1}
		for group.to < l.linked && l.start[group.to+1]-l.start[a] <= stretch {
			group.to++
		}
		p.groups, a = append(p.groups, group), group.to
	}
}

// meet lets a group trade with later ones, until their degrees add up to about its own or none is left.
func (p *schedule) meet(group span, next func() (partners span, ok bool)) {
	for wanted := int64(p.slotsOf(group).size()); ; {
		partners, ok := next()
		if !ok {
			return
		}
		p.bouts = append(p.bouts, bout{group, partners})
		got := int64(p.slotsOf(partners).size())
		if wanted -= got; 2*wanted <= got {
			return
		}
	}
}

// matchAll puts each group in one meeting.
func (p *schedule) matchAll() {
	p.free, p.taken = append(p.free[:0], p.groups...), graph.Zeros(p.taken, int(p.linked))
	for _, group := range p.groups {
		if p.taken[group.from] {
			continue
		}
		p.taken[group.from] = true
		p.meet(group, func() (span, bool) {
			for len(p.free) > 0 {
				i, last := p.random.below(uint64(len(p.free))), len(p.free)-1
				partners := p.free[i]
				p.free[i], p.free = p.free[last], p.free[:last]
				if !p.taken[partners.from] {
					p.taken[partners.from] = true
					return partners, true
				}
			}
			return span{}, false
		})
	}
}

// offer lets the groups of the highest nodes meet later ones, picked in proportion to their degrees.
//
// A hub may have all the neighbours of any much smaller node. So it also trades
// with one of the next 1, 2, 4, … nodes, each half as often as the last.
func (p *schedule) offer(highest graph.Node) {
	for i, group := range p.groups {
		if group.from >= highest {
			break
		}
		later, slots := p.groups[i+1:], p.slotsOf(span{group.to, p.linked})
		p.meet(group, func() (span, bool) {
			if len(later) == 0 {
				return span{}, false
			}
			slot := slots.from + uint32(p.random.below(uint64(slots.size())))
			return later[sort.Search(len(later), func(k int) bool { return p.start[later[k].to] > slot })], true
		})
	}
	for a := graph.Node(0); a < highest && a+1 < p.linked && p.slots(a) > a/8; a++ {
		scale := uint64(1) << bits.TrailingZeros64(p.random.Uint64()|1<<32)
		c := a + 1 + graph.Node(p.random.below(min(scale, uint64(p.linked-a-1))))
		p.bouts = append(p.bouts, bout{span{a, a + 1}, span{c, c + 1}})
	}
}

// listTrades gives each node of a bout some of the partners, at random and in proportion to its degree.
func (p *schedule) listTrades(b bout) {
	p.order = p.order[:0]
	for c := b.partners.from; c < b.partners.to; c++ {
		p.order = append(p.order, c)
	}
	shuffle(p.order, &p.random)
	own := p.slotsOf(b.nodes)
	scale := float64(p.slotsOf(b.partners).size()) / float64(own.size())
	trades, dealt := p.trades[:0], uint32(0)
	for a := b.nodes.from; a < b.nodes.to; a++ {
		due := uint32(float64(p.start[a+1]-own.from)*scale + 0.5)
		for first := len(trades); len(trades) < len(p.order); {
			c := p.order[len(trades)]
			if len(trades) > first && dealt+p.slots(c)/2 >= due {
				break
			}
			trades, dealt = append(trades, trade{a, c}), dealt+p.slots(c)
		}
	}
	p.trades = trades
}

func shuffle[T any](items []T, random *stream) {
	for i := 1; i < len(items); i++ {
		k := random.below(uint64(i + 1))
		items[i], items[k] = items[k], items[i]
	}
}
