package integrate

import (
	"math"
	"slices"
	"sort"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/model"
)

// For 0 < T < ∞ write x_i = exp((ε_i − μ/2)/T), so that p_ij = 1/(1 + x_i x_j).
// The triangles of node i are ½ Σ_j p_ij I_ij, where I_ij = Σ_k p_ik p_jk counts
// shared neighbours. With η = x_i/x_j − 1, partial fractions give both
//
//	p_ik p_jk = p_ik + (p_ik − p_jk)/η    and    p_ik p_jk = (p_jk − p_ik)/(η x_j x_k).
//
// The first does not cancel where p_jk ≥ 1/2, nor the second where p_jk < 1/2.
// Cutting the sum there makes I_ij a few running sums of rows i and j. Where η
// is small, a power series replaces the difference.
//
// The terms k = i and k = j must then be taken out. Terms fall as k's energy
// rises, so the two lowest nodes, the heads, stay out of the running sums and
// are added one by one: what is taken out is then never more than what is left.
const (
	sumHeads   = 2
	sumNear    = 1.0 / 128 // the |η| below which six terms of the series are good to 2e-13
	sumRunSize = 64        // running sums restart this often, which bounds their rounding
	// A node's c_i stops changing with its energy once the odds against all
	// its links but the likeliest exceed exp(sumRemote).
	sumRemote = 70
)

// sumTable holds classes of nodes by rising energy, the heads as classes of one.
type sumTable struct {
	model.Linking
	energy  []float64
	columns []sumColumn
	runs    []sumRun
}

// sumColumn is a class j, as seen from any row.
type sumColumn struct {
	nodes      float64
	tail       float64           // nodes, or 0 for a head
	rise, fall float64           // x_j over the first x of its run, and the inverse
	self       float64           // p_jj, or 0 for a head
	head       [sumHeads]float64 // p to each head but itself
	cut        int               // the first class k with p_jk < 1/2
	scale      float64           // 1/(x_j x_cut)
	own        float64           // row j's own part of η·I_ij
}

// sumRun is a range of classes within T of its first. One exponential serves
// the whole run, and x itself, which may overflow, is never formed.
type sumRun struct {
	from, to int
	next     float64 // the first x of this run over that of the next
}

// sumRow is one node's row of p and its running sums.
type sumRow struct {
	p       []float64
	runs    []sumRun   // those before p underflows
	end     int        // the class at which they end, and the running sums with them
	before  []float64  // Σ p_ik over the tail below each class
	after   []float64  // Σ p_ik x_s/x_k over the tail from each class s on
	moments [6]float64 // Σ p_ik² (1 − p_ik)^m over the tail

	perRun, spare []float64 // scratch
}

func newSumRow(classes int) *sumRow {
	room := func() []float64 { return make([]float64, classes+1) }
	return &sumRow{p: room(), before: room(), after: room(), perRun: room(), spare: room()}
}

// split returns the row's sum below the cut of class j, and its part of η·I_ij.
func (r *sumRow) split(j *sumColumn) (below, part float64) {
	cut := min(j.cut, r.end)
	return r.before[cut], r.before[cut] - j.scale*r.after[cut]
}

// sumWarm returns the sums at 0 < T < ∞ of count[k] nodes at each rising energy[k].
func sumWarm(l model.Linking, energy, count []float64, threads budget.Threads) []sumNode {
	t := newSumTable(l, energy, count)
	rows := make([]*sumRow, threads.Count())
	eachClass := func(do func(r *sumRow, i int)) {
		threads.Spans(len(t.energy), 32, func(worker, from, to int) {
			if rows[worker] == nil {
				rows[worker] = newSumRow(len(t.energy))
			}
			for i := from; i < to; i++ {
				t.fill(rows[worker], t.energy[i], -l.Mu, 0)
				do(rows[worker], i)
			}
		})
	}
	eachClass(func(r *sumRow, i int) {
		c := &t.columns[i]
		_, c.own = r.split(c)
		c.self, c.head = r.apart(i)
	})
	nodes := make([]sumNode, len(energy))
	eachClass(func(r *sumRow, i int) {
		if i > 0 && t.energy[i] == t.energy[i-1] {
			return // split off a head, whose sums it shares
		}
		node := t.node(r, i, r.p, t.energy[i], 0, 0)
		if node.triangles < sumTiny {
			t.rescueLocal(&node, r, i)
		}
		k, _ := slices.BinarySearch(energy, t.energy[i])
		nodes[k] = node
	})
	return nodes
}

func newSumTable(l model.Linking, energy, count []float64) *sumTable {
	t := &sumTable{Linking: l}
	for k, n := range count {
		for ; n > 0 && len(t.energy) < sumHeads; n-- {
			t.energy, t.columns = append(t.energy, energy[k]), append(t.columns, sumColumn{nodes: 1})
		}
		if n > 0 {
			t.energy, t.columns = append(t.energy, energy[k]), append(t.columns, sumColumn{nodes: n, tail: n})
		}
	}
	size := len(t.energy)
	for from := 0; from < size; {
		run, first := sumRun{from: from, to: from}, t.energy[from]
		for ; run.to < min(size, from+sumRunSize) && t.energy[run.to]-first <= l.T; run.to++ {
			c := &t.columns[run.to]
			c.rise = t.exp(t.energy[run.to], -first, 0, 0)
			c.fall = 1 / c.rise
		}
		if run.to < size {
			run.next = t.exp(first, -t.energy[run.to], 0, 0)
		}
		t.runs, from = append(t.runs, run), run.to
	}
	for j, e := range t.energy {
		c := &t.columns[j]
		c.cut = sort.Search(size, func(k int) bool { return t.exp(e, t.energy[k], -l.Mu, 0) > 1 })
		if c.cut < size {
			c.scale = t.exp(-e, -t.energy[c.cut], l.Mu, 0)
		}
	}
	return t
}

// exp returns exp((a+b+c)/T + shift). It carries the rounding errors of the sum
// and the quotient, since the partial fractions hold only if all p are of one model.
func (t *sumTable) exp(a, b, c, shift float64) float64 {
	const overflow = 750
	ab, lostFirst := sumExactly(a, b)
	abc, lostSecond := sumExactly(ab, c)
	excess, lost := sumExactly(abc, lostFirst+lostSecond)
	if math.IsInf(abc, 0) {
		excess = abc
	}
	z := excess / t.T
	switch {
	case z+shift > overflow:
		return math.Inf(1)
	case z+shift < -overflow:
		return 0
	}
	exponent, lostShift := sumExactly(z, shift)
	return math.Exp(exponent) * (1 + ((math.FMA(-z, t.T, excess)+lost)/t.T + lostShift))
}

// sumExactly returns a+b and its rounding error (Knuth).
func sumExactly(a, b float64) (sum, lost float64) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

// exps sets each value to exp((a + b + sign·ε)/T + shift) at the first energy ε of its run.
func (t *sumTable) exps(values []float64, sign, a, b, shift float64) {
	const stride = 16 // values that come from one exponential
	at := func(run int) float64 { return t.exp(a, sign*t.energy[t.runs[run].from], b, shift) }
	safe := func(x float64) bool { return x > 1e-300 && x < 1e300 }
	for from := 0; from < len(values); {
		x, to := at(from), from+1
		values[from] = x
		if x == 0 || math.IsInf(x, 1) {
			for end := to + sort.Search(len(values)-to, func(k int) bool { return at(to+k) != x }); to < end; to++ {
				values[to] = x
			}
		}
		for ; to < min(len(values), from+stride) && safe(x) && safe(t.runs[to-1].next); to++ {
			if sign < 0 {
				x *= t.runs[to-1].next
			} else {
				x /= t.runs[to-1].next
			}
			values[to] = x
		}
		from = to
	}
}

// fill sets r to the row whose odds against a link to ε are exp((ε+a+b)/T + shift).
func (t *sumTable) fill(r *sumRow, a, b, shift float64) {
	t.exps(r.perRun[:len(t.runs)], +1, a, b, shift)
	r.runs, r.end = t.runs[:sort.SearchFloat64s(r.perRun[:len(t.runs)], math.Inf(1))], 0
	var total float64
	for n, run := range r.runs {
		odds := r.perRun[n]
		columns, p, before := t.columns[run.from:run.to], r.p[run.from:run.to], r.before[run.from+1:run.to+1]
		var partial float64
		for k := range columns {
			p[k] = 1 / (1 + odds*columns[k].rise)
			partial += columns[k].tail * p[k]
			before[k] = total + partial
		}
		total, r.end = total+partial, run.to
	}
	clear(r.p[r.end:])
	total, r.after[r.end] = 0, 0
	for _, run := range slices.Backward(r.runs) {
		total *= run.next
		columns, p, after := t.columns[run.from:run.to], r.p[run.from:run.to], r.after[run.from:run.to]
		var partial float64
		for k := len(columns) - 1; k >= 0; k-- {
			c := &columns[k]
			partial += c.tail * p[k] * c.fall
			after[k] = (total + partial) * c.rise
		}
		total += partial
	}
}

// apart returns the self and head entries of a column, from the row of its class i.
func (r *sumRow) apart(i int) (self float64, head [sumHeads]float64) {
	copy(head[:], r.p)
	if i < sumHeads {
		head[i] = 0
		return 0, head
	}
	return r.p[i], head
}

// series sets the moments of a filled row.
func (t *sumTable) series(r *sumRow) {
	var m0, m1, m2, m3, m4, m5 float64
	for k, p := range r.p[:r.end] {
		q, term := 1-p, t.columns[k].tail*p*p
		q2 := q * q
		second := term * q2
		fourth := second * q2
		m0, m1, m2, m3, m4, m5 = m0+term, m1+term*q, m2+second, m3+second*q, m4+fourth, m5+fourth*q
	}
	r.moments = [...]float64{m0, m1, m2, m3, m4, m5}
}

// node returns the sums that a node of class i would have at the energy
// a + b + shift·T, whose row is r. The row of the class itself is ofClass.
func (t *sumTable) node(r *sumRow, i int, ofClass []float64, a, b, shift float64) sumNode {
	t.series(r)
	self, head := r.apart(i)
	t.exps(r.perRun[:len(r.runs)], -1, a, b, shift)
	var tally sumTally
	for n, run := range r.runs {
		ratio := r.perRun[n]
		columns, row, ofClass := t.columns[run.from:run.to], r.p[run.from:run.to], ofClass[run.from:run.to]
		for j := range columns {
			c, p := &columns[j], row[j]
			var shared float64
			if eta := ratio*c.fall - 1; math.Abs(eta) >= sumNear {
				below, part := r.split(c)
				shared = below + (part-c.own)/eta
			} else { // p_jk = p_ik/(1 − s(1 − p_ik))
				s, m := eta/(1+eta), &r.moments
				shared = m[0] + s*(m[1]+s*(m[2]+s*(m[3]+s*(m[4]+s*m[5]))))
			}
			others := c.nodes
			if run.from+j == i {
				others--
			}
			tally = tally.add(others, p, shared-(self*ofClass[j]+p*c.self)+(head[0]*c.head[0]+head[1]*c.head[1]))
		}
	}
	return tally.node()
}

// rescueLocal finds c_i of a node so remote that its triangles underflow, by
// lowering its energy as far as leaves c_i the same.
func (t *sumTable) rescueLocal(node *sumNode, r *sumRow, i int) {
	second := 1 // the class of its second likeliest neighbour
	if i < sumHeads {
		second = sumHeads
	}
	if second >= len(t.energy) || t.exp(t.energy[i], t.energy[second], -t.Mu, -sumRemote) <= 1 {
		return
	}
	ofClass := append(r.spare[:0], r.p...)
	t.fill(r, -t.energy[second], 0, sumRemote)
	node.local = t.node(r, i, ofClass, -t.energy[second], t.Mu, sumRemote).local
}
