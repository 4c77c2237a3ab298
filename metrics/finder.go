package metrics

import (
	"slices"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/metrics/internal/popcount"
	"github.com/ergmsim/ergmsim/metrics/internal/prefetch"
)

// finder is one thread's search for the triangles a < b < v, node v by node v.
type finder struct {
	graph      *graph.Graph
	hubs       *hubMatrix
	shared     []int64  // triangles by node, for all threads
	private    []int64  // the same for the first nodes, which are in most triangles
	marks      []uint64 // a bit for each earlier neighbour of v
	band       []uint64 // the rows of 64 hubs, below the diagonal
	near       []graph.Node
	counts     []uint32
	from, ends []int64 // of the gathered rows: their places among the links, and in flat
	flat       []graph.Node
	hits       []graph.Node
	before     []uint32
	_          [64]byte // keeps neighbouring finders off this one's cache lines
}

const (
	batchEdges = 256 // whose rows are gathered at a time
	shortRow   = 16  // nodes that one fixed move copies
)

func (f *finder) reset(g *graph.Graph, hubs *hubMatrix, triangles []int64, private int) {
	f.graph, f.hubs, f.shared = g, hubs, triangles
	f.private = graph.Zeros(f.private, min(g.Nodes(), max(hubs.size, private)))
	f.marks = graph.Zeros(f.marks, g.Nodes()/64+popcount.BlockWords)
}

func (f *finder) credit(v graph.Node, triangles int64) {
	if int(v) < len(f.private) {
		f.private[v] += triangles
	} else if triangles > 0 {
		atomic.AddInt64(&f.shared[v], triangles)
	}
}

// visit takes nodes that are not hubs.
func (f *finder) visit(from, to int) {
	start := f.graph.Start
	for from < to {
		end := from + 1
		for end < to && start[end+1]-start[from] <= batchEdges {
			end++
		}
		first := start[from]
		f.gather(f.graph.Links[first:start[end]])
		for ; from < end; from++ {
			if row := f.graph.Earlier(graph.Node(from)); len(row) > 1 {
				f.visitNode(graph.Node(from), row, int(start[from]-first))
			}
		}
	}
}

// gather lays the rows of those nodes that are not hubs end to end. Its loops
// seldom branch, so their cache misses overlap, and one loop can then search many short rows.
func (f *finder) gather(nodes []graph.Node) {
	start, links, hubs := f.graph.Start, f.graph.Links, graph.Node(f.hubs.size)
	f.from, f.ends = graph.Resize(f.from, len(nodes)), graph.Resize(f.ends, len(nodes)+1)
	from, ends, total := f.from, f.ends, int64(0)
	prefetch.Items(start, nodes)
	for i, b := range nodes {
		keep := ^graph.Node(int32(b-hubs) >> 31) // all ones, or 0 for a hub, which then reads the empty row of node 0
		from[i] = start[b&keep]
		total += start[b&keep+1] - from[i]
		ends[i+1] = total
	}
	prefetch.Rows(links, from)
	f.flat = graph.Resize(f.flat, int(total)+shortRow)
	flat := f.flat
	for i, at := range from {
		if length := ends[i+1] - ends[i]; length > shortRow || at+shortRow > int64(len(links)) {
			copy(flat[ends[i]:], links[at:at+length])
		} else {
			row := [shortRow]graph.Node(links[at:])
			*(*[shortRow]graph.Node)(flat[ends[i]:]) = row
		}
	}
}

func (f *finder) visitNode(v graph.Node, row []graph.Node, place int) {
	marks, near := f.marks, f.mark(row)
	found := f.amongHubs(near)
	if len(near) < len(row) {
		found += f.throughOthers(row, f.ends[place:][:len(row)+1])
	}
	for _, b := range row {
		marks[b/64] = 0
	}
	if found > 0 {
		f.credit(v, found)
	}
}

// mark sets the bits of a row's nodes, and returns those that are hubs.
func (f *finder) mark(row []graph.Node) []graph.Node {
	f.near = graph.Resize(f.near, len(row))
	marks, hubs, near, count := f.marks, graph.Node(f.hubs.size), f.near, 0
	for _, b := range row {
		marks[b/64] |= 1 << (b % 64)
		near[count] = b
		count += int((b - hubs) >> 31)
	}
	return near[:count]
}

// throughOthers counts the triangles whose middle node is not a hub. The row of
// middle[i] lies between ends[i] and ends[i+1].
func (f *finder) throughOthers(middle []graph.Node, ends []int64) int64 {
	rows := f.flat[ends[0]:ends[len(middle)]]
	skipped := firstMarked(rows, f.marks) // all, in a graph with few triangles
	if skipped == len(rows) {
		return 0
	}
	if len(f.before) <= len(rows) {
		f.hits, f.before = make([]graph.Node, 2*len(rows)), make([]uint32, 2*len(rows))
	}
	clear(f.before[:skipped])
	hits := keepMarked(f.hits, f.before[skipped:], rows[skipped:], f.marks)
	for _, a := range hits {
		f.credit(a, 1)
	}
	for i, b := range middle {
		f.credit(b, int64(f.before[ends[i+1]-ends[0]]-f.before[ends[i]-ends[0]]))
	}
	return int64(len(hits))
}

// keepMarked returns the nodes whose bits are set, in hits. It sets before[i] to the number of those among the first i.
//
//go:noinline
func keepMarked(hits []graph.Node, before []uint32, nodes []graph.Node, marks []uint64) []graph.Node {
	count := uint32(0)
	for i, a := range nodes {
		hits[count], before[i] = a, count
		count += uint32(marks[a/64] >> (a % 64) & 1)
	}
	before[len(nodes)] = count
	return hits[:count]
}

// firstMarked returns the place of the first node whose bit is set, or else the length.
func firstMarked(nodes []graph.Node, marks []uint64) int {
	for i, a := range nodes {
		if marks[a/64]&(1<<(a%64)) != 0 {
			return i
		}
	}
	return len(nodes)
}

// amongHubs counts the links among v's neighbours that are hubs: pair by pair
// where they are few, and else by AND and popcount.
func (f *finder) amongHubs(near []graph.Node) (found int64) {
	if len(near) < 2 {
		return 0
	}
	blocks, private := int(slices.Max(near))/hubBlock+1, f.private
	if len(near) < 4+blocks {
		for i, b := range near {
			bits, links := f.hubs.bits[int(b)*f.hubs.stride:], int64(0)
			for _, a := range near[:i] {
				link := int64(bits[a/64] >> (a % 64) & 1)
				private[a] += link
				links += link
			}
			private[b] += links
			found += links
		}
		return found
	}
	f.counts = graph.Resize(f.counts, len(near))
	popcount.Shared(f.counts, near, f.hubs.bits, f.hubs.stride, f.marks[:blocks*popcount.BlockWords])
	for i, count := range f.counts {
		private[near[i]] += int64(count)
		found += int64(count)
	}
	return found / 2
}
