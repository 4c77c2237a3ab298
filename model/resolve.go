package model

import (
	"fmt"
	"math"
	"slices"
	"sort"
)

const (
	probeCount   = 1 << 13 // even steps at which every fit is checked
	fitTolerance = 2e-12   // relative to the least value on a piece
	maxVariation = 100     // of the values on a piece
	maxDoubt     = 3e-10   // the share of the mass that may be misplaced
	maxFits      = 40_000
	maxPieces    = 5000
	leastValue   = 1e-280 // relative to the peak
	leastWidth   = 0x1p-56
	roundoff     = 0x1p-52
)

// resolver cuts a function into pieces: it bisects until polynomials fit, and
// then joins neighbours, which leaves one edge at each kink or jump.
type resolver struct {
	f              func(float64) float64
	from, to       float64
	unit, mean     float64 // f's largest probe, and its mean over that
	probes, values []float64
	fits           int
	err            error
}

// fit is a trial piece, whose shape is still in the resolver's unit.
type fit struct {
	Piece
	low, high float64 // the extreme values
	miss      float64 // the estimated error of the values
	good      bool
}

func resolve(f func(float64) float64, from, to float64) ([]Piece, error) {
	r := &resolver{f: f, from: from, to: to}
	if r.probe(probeCount); r.err == nil && r.mean == 0 {
		r.probe(probeCount << 7)
	}
	if r.err != nil {
		return nil, r.err
	}
	fits := r.join(r.bisect(nil, r.fit(from, to)))
	if r.err != nil {
		return nil, r.err
	}
	return r.normalise(fits)
}

func (r *resolver) fail(format string, values ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, values...)
	}
}

// value returns f in the resolver's unit. It is NaN where f is not valid, which only an end may be.
func (r *resolver) value(energy float64) float64 {
	value := r.f(energy)
	if !finite(value) || value < 0 {
		if energy != r.from && energy != r.to {
			r.fail("the density is %v at energy %v: it must be finite and not negative", value, energy)
		}
		return math.NaN()
	}
	return r.scaled(value)
}

func (r *resolver) scaled(value float64) float64 {
	if value < 1e-305 || value/r.unit < leastValue { // the first is where a float64 runs out of digits
		return 0
	}
	return value / r.unit
}

// probe samples f at even steps, and then at steps that shrink towards each end.
func (r *resolver) probe(count int) {
	width := r.to - r.from
	var nearEnds []float64
	for gap := 0.8 * width / float64(count); gap > width*0x1p-34; gap *= 0.8 {
		nearEnds = append(nearEnds, gap)
	}
	size := count + 2*len(nearEnds)
	r.probes, r.values = make([]float64, 0, size), make([]float64, 0, size)
	for _, gap := range slices.Backward(nearEnds) {
		r.probes = append(r.probes, r.from+gap)
	}
	for k := 1; k < count; k++ {
		r.probes = append(r.probes, r.from+width*(float64(k)/float64(count)))
	}
	for _, gap := range nearEnds {
		r.probes = append(r.probes, r.to-gap)
	}
	r.probes = slices.DeleteFunc(r.probes, func(energy float64) bool { return energy <= r.from || energy >= r.to })
	r.unit = math.SmallestNonzeroFloat64
	for _, energy := range r.probes {
		value := r.f(energy)
		if !finite(value) || value < 0 {
			r.value(r.roundFault(energy))
			return
		}
		r.values, r.unit = append(r.values, value), max(r.unit, value)
	}
	if r.unit < 1e-305 {
		r.unit = 1
	}
	for k, value := range r.values {
		r.values[k] = r.scaled(value)
		r.mean += r.values[k] / float64(count)
	}
}

// roundFault returns a round energy at which f is not valid, if there is one, and else the given one.
func (r *resolver) roundFault(energy float64) float64 {
	for k := 1.0; k < 16; k++ {
		round := r.from + (r.to-r.from)*(k/16)
		if value := r.f(round); !finite(value) || value < 0 {
			return round
		}
	}
	return energy
}

// fit tries one polynomial on [from, to].
func (r *resolver) fit(from, to float64) fit {
	if r.fits++; r.fits > maxFits {
		r.fail("the density cannot be resolved near energy %v: it is too rough, or swings too often", from)
	}
	t, width := fit{Piece: Piece{From: from, To: to}, low: math.Inf(1)}, to-from
	place := func(energy float64) float64 { return ((energy - from) - (to - energy)) / width }
	var places, values samples
	for j, s := range lobatto {
		energy := from + width*((s+1)/2)
		if s > 0 {
			energy = to - width*((1-s)/2)
		}
		places[j], values[j] = place(energy), r.value(energy)
		t.low, t.high = min(t.low, values[j]), max(t.high, values[j])
	}
	step := roundoff * max(math.Abs(from), math.Abs(to)) / width // between floats, over the width
	if step > 1e-4 {
		places = lobatto
	}
	t.shape = interpolate(&places, &values)
	t.miss = max(math.Abs(t.shape[degree]), math.Abs(t.shape[degree-1]), math.Abs(t.shape[degree-2]))
	allowed := fitTolerance*t.low + 2*step*(t.high-t.low)
	t.good = t.miss <= allowed && t.high <= maxVariation*t.low
	last := sort.SearchFloat64s(r.probes, to) - 1
	for k := sort.SearchFloat64s(r.probes, from); t.good && k <= last; k += 4 {
		var four [4]float64
		for i := range four {
			four[i] = place(r.probes[min(k+i, last)])
		}
		for i, value := range t.shape.atFour(four) {
			if miss := math.Abs(value - r.values[min(k+i, last)]); miss > 4*allowed {
				t.miss, t.good = miss, false
			}
		}
	}
	return t
}

// bisect appends the pieces of a trial.
func (r *resolver) bisect(fits []fit, t fit) []fit {
	width, size := t.To-t.From, max(math.Abs(t.From), math.Abs(t.To))
	atEnd, least := t.From == r.from || t.To == r.to, leastWidth*(r.to-r.from)
	switch {
	case t.good || r.err != nil:
		return append(fits, t)
	case atEnd && width <= max(16*least, 0x1p-35*size) && width < r.to-r.from:
		return append(fits, r.tip(t))
	case width <= max(least, 2*roundoff*size):
		t.shape, t.miss = series{(t.low + t.high) / 2}, (t.high-t.low)/2
		return append(fits, t)
	}
	middle := t.From + width/2
	left, right := r.fit(t.From, middle), r.fit(middle, t.To)
	// An error that is tiny, and as large in each half as in the whole, is f's own rounding.
	if width < (r.to-r.from)/512 && min(left.miss, right.miss) > t.miss/8 &&
		max(left.miss, right.miss) <= 1e-10*t.low+1e-14*r.mean && t.high <= maxVariation*t.low {
		return append(fits, left, right)
	}
	return r.bisect(r.bisect(fits, left), right)
}

// tip continues f to an end as a power of the distance, which it measures three times.
func (r *resolver) tip(t fit) fit {
	end, inner := t.From, t.To
	if t.Tip = -1; t.To == r.to {
		end, inner, t.Tip = t.To, t.From, +1
	}
	middle, near := end+(inner-end)/2, end+(inner-end)/4
	power := func(a, b float64) float64 { return math.Log(r.value(a)/r.value(b)) / math.Log((a-end)/(b-end)) }
	t.Power, t.high = power(inner, middle), r.value(inner)
	drift := math.Abs(power(middle, near) - t.Power)
	switch {
	case !finite(drift): // f reaches 0 on the way
		t.Tip, t.Power, t.shape, t.miss = 0, 0, series{}, max(t.high, r.value(middle), r.value(near))
	case t.Power < -0.999:
		r.fail("the density is not integrable at energy %v: it grows as the distance to the power %.3g", end, t.Power)
	default:
		t.shape = series{t.high / (t.Power + 1)}
		t.miss = t.shape[0] * drift / (t.Power + 1)
	}
	return t
}

// join makes one piece of neighbours wherever one polynomial fits them.
func (r *resolver) join(fits []fit) []fit {
	joined := fits[:1]
	for _, next := range fits[1:] {
		last := &joined[len(joined)-1]
		if r.err == nil && last.good && next.good && max(last.high, next.high) <= maxVariation*min(last.low, next.low) {
			if both := r.fit(last.From, next.To); both.good && both.follows(last) && both.follows(&next) {
				*last = both
				continue
			}
		}
		joined = append(joined, next)
	}
	return joined
}

// follows tells whether t keeps what a part of it has found between the probes.
func (t *fit) follows(part *fit) bool {
	for _, s := range lobatto {
		offset := (part.From - t.From) + (part.To-part.From)*((s+1)/2)
		if math.Abs(t.shape.at(2*(offset/(t.To-t.From))-1)-part.shape.at(s)) > 8*(fitTolerance*t.high+t.miss+part.miss) {
			return false
		}
	}
	return true
}

// smooth tells whether one polynomial spans the edge between two pieces.
func (r *resolver) smooth(before, after *Piece) bool {
	reach := min(before.To-before.From, after.To-after.From) / 2
	return before.To == after.From && r.fit(after.From-reach, after.From+reach).good
}

// normalise keeps the pieces that have mass, and gives them a total of 1.
func (r *resolver) normalise(fits []fit) ([]Piece, error) {
	var pieces []Piece
	var total, doubt, worst, worstAt float64
	for _, t := range fits {
		t.mean = t.shape.runningMean()
		width, mean := (t.To-t.From)/(r.to-r.from), t.mean.at(1)
		if doubt += t.miss * width; !(t.miss*width <= worst) {
			worst, worstAt = t.miss*width, t.From
		}
		if t.Share, t.below = mean*width, total; t.Share > 0 {
			for k := range t.shape {
				t.shape[k] /= mean
				t.mean[k] /= mean
			}
			t.Sharp = len(pieces) == 0 || !r.smooth(&pieces[len(pieces)-1], &t.Piece)
			pieces, total = append(pieces, t.Piece), total+t.Share
		}
	}
	switch {
	case r.err != nil:
		return nil, r.err
	case total == 0 && doubt == 0:
		return nil, fmt.Errorf("the density is 0 at every energy tried from %v to %v: it must be above 0 somewhere", r.from, r.to)
	case !(doubt <= maxDoubt*total) || !finite(total) || len(pieces) > maxPieces:
		return nil, fmt.Errorf("the density cannot be resolved near energy %v: it is too steep or too rough there", worstAt)
	case r.unit*total < 1e-285:
		return nil, fmt.Errorf("the density is too close to 0 for a float64 at every energy from %v to %v: multiply it by a large number", r.from, r.to)
	}
	for i := range pieces {
		pieces[i].Share /= total
		pieces[i].below /= total
	}
	return pieces, nil
}
