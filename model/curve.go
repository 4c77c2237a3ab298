package model

import (
	"fmt"
	"math"
	"sort"
	"sync"
)

// Curve is a density given by a function on a range. It holds the function as
// polynomial pieces, and never calls it again.
type Curve struct {
	from, to float64
	pieces   []Piece
	inverse  func() *inverse // built on first use
}

// Piece is a stretch on which a curve is smooth, and varies by a factor of 100 at
// most. Only a tip varies more: that is a piece at an end of the range, on
// which ρ is a power of the distance from that end.
type Piece struct {
	From, To float64
	Share    float64 // of the nodes
	Sharp    bool    // whether ρ starts, jumps or has a kink at From
	Tip      int     // −1 at the lower end of the range, +1 at the upper, else 0
	Power    float64 // of a tip

	below float64 // the share of the pieces before it
	shape series  // ρ over its mean on the piece
	mean  series  // the running mean of the shape
}

// NewCurve returns the density in proportion to f on [from, to], to a relative
// 1e-11 or as f's own rounding allows. f may have kinks, jumps and zeros, and at
// the ends integrable singularities. Values below 1e-280 of its peak count as 0.
//
// It calls f some ten thousand times. Those calls are at most 1/8192 of the
// range apart, and a feature that shows in none of them is missed.
func NewCurve(f func(energy float64) float64, from, to float64) (*Curve, error) {
	if !(from < to) || !finite(to-from) {
		return nil, fmt.Errorf("the density's range is from %v to %v: it must rise, and have a finite width", from, to)
	}
	pieces, err := resolve(f, from, to)
	if err != nil {
		return nil, err
	}
	return &Curve{from, to, pieces, sync.OnceValue(func() *inverse { return newInverse(pieces) })}, nil
}

// Range returns the ends that the curve was given.
func (c *Curve) Range() (from, to float64) { return c.from, c.to }

// Pieces returns the pieces on which ρ is not 0, in rising order. Do not change them.
func (c *Curve) Pieces() []Piece { return c.pieces }

// pieceAt returns the last piece that starts at or below the energy, or nil.
func (c *Curve) pieceAt(energy float64) *Piece {
	if i := sort.Search(len(c.pieces), func(i int) bool { return c.pieces[i].From > energy }); i > 0 {
		return &c.pieces[i-1]
	}
	return nil
}

// At returns ρ(ε).
func (c *Curve) At(energy float64) float64 {
	p := c.pieceAt(energy)
	if p == nil || energy > p.To {
		return 0
	}
	width := p.To - p.From
	return p.Share * p.Shape((energy-p.From)/width, (p.To-energy)/width) / width
}

// CDF returns the share of nodes whose energy is at most the given one.
func (c *Curve) CDF(energy float64) float64 {
	p := c.pieceAt(energy)
	switch {
	case p == nil:
		return 0
	case energy >= c.pieces[len(c.pieces)-1].To:
		return 1
	}
	return min(p.below+p.Share*p.part(min((energy-p.From)/(p.To-p.From), 1)), 1)
}

// Quantiles replaces each share in [0, 1] by the energy at which CDF reaches it.
func (c *Curve) Quantiles(shares []float64) { c.inverse().quantiles(shares) }

// Shape returns ρ over its mean on the piece, at the place that has the given
// parts of the piece's width behind it and ahead of it.
func (p *Piece) Shape(behind, ahead float64) float64 {
	switch p.Tip {
	case -1:
		return (p.Power + 1) * math.Pow(behind, p.Power)
	case +1:
		return (p.Power + 1) * math.Pow(ahead, p.Power)
	}
	return max(p.shape.at(behind-ahead), 0)
}

// part returns how much of the piece's share lies in the first part of its width.
func (p *Piece) part(behind float64) float64 {
	switch p.Tip {
	case -1:
		return math.Pow(behind, p.Power+1)
	case +1:
		return 1 - math.Pow(1-behind, p.Power+1)
	}
	return min(max(behind*p.mean.at(2*behind-1), 0), 1)
}
