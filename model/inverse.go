package model

import "math"

// inverse holds a curve's quantile function as short polynomials.
type inverse struct {
	cells  []cell
	ladder ladder
}

const cellPoints = 8

// cell gives the energies from..to as a polynomial of the part of its share, in Newton's form.
type cell struct {
	from, to, below, share float64
	parts, differences     [cellPoints]float64
	tip                    *Piece // if set, the power law is inverted instead
}

func newInverse(pieces []Piece) *inverse {
	var v inverse
	for i := range pieces {
		if p := &pieces[i]; p.Tip != 0 {
			v.cells = append(v.cells, cell{from: p.From, to: p.To, below: p.below, share: p.Share, tip: p})
		} else {
			v.add(p, 0, 1)
		}
	}
	tops := make([]float64, len(v.cells))
	for i, c := range v.cells {
		tops[i] = min(c.below+c.share, 1)
	}
	v.ladder = newLadder(tops)
	return &v
}

// add appends the cells for the parts from..to of a piece's width.
func (v *inverse) add(p *Piece, from, to float64) {
	start, width := p.part(from), p.To-p.From
	mass := p.part(to) - start
	if !(p.Share*mass > 0) {
		return
	}
	c := cell{from: p.From + width*from, to: min(p.From+width*to, p.To), below: p.below + p.Share*start, share: p.Share * mass}
	partAt := func(place float64) float64 { return (p.part(from+(to-from)*place) - start) / mass }
	place := func(j float64) float64 { return (1 - math.Cos(math.Pi*j/(cellPoints-1))) / 2 }
	for j := range cellPoints {
		c.differences[j] = place(float64(j))
		c.parts[j] = partAt(c.differences[j])
	}
	for order := 1; order < cellPoints; order++ {
		for j := cellPoints - 1; j >= order; j-- {
			c.differences[j] = (c.differences[j] - c.differences[j-1]) / (c.parts[j] - c.parts[j-order])
		}
	}
	miss := 0.0
	for _, j := range [...]float64{0.5, 3.5, 6.5} {
		miss = max(miss, math.Abs(c.place(partAt(place(j)))-place(j)))
	}
	rounding := roundoff * max(math.Abs(p.From), math.Abs(p.To)) / width
	switch {
	case miss*(to-from) <= 1e-13+rounding:
	case to-from > 0x1p-10:
		v.add(p, from, (from+to)/2)
		v.add(p, (from+to)/2, to)
		return
	case !(miss < 1e-3): // only rounding noise is that rough
		c.parts, c.differences = [cellPoints]float64{}, [cellPoints]float64{0, 1}
	}
	v.cells = append(v.cells, c)
}

// place returns the part of the cell's width that holds a part of its share.
func (c *cell) place(part float64) float64 {
	x, d := &c.parts, &c.differences
	high := d[4] + (part-x[4])*(d[5]+(part-x[5])*(d[6]+(part-x[6])*d[7]))
	return part * (d[1] + (part-x[1])*(d[2]+(part-x[2])*(d[3]+(part-x[3])*high)))
}

func (v *inverse) quantiles(shares []float64) {
	c := &v.cells[0]
	for i, share := range shares {
		if !(share > c.below && share < c.below+c.share) { // shares often come sorted
			c = &v.cells[v.ladder.find(share)]
		}
		part := (share - c.below) / c.share
		if part > 1 {
			part = 1
		}
		var place float64
		switch {
		case part <= 0:
		case c.tip == nil:
			place = c.place(part)
		case c.tip.Tip < 0:
			place = math.Pow(part, 1/(c.tip.Power+1))
		default:
			place = 1 - math.Pow(1-part, 1/(c.tip.Power+1))
		}
		if shares[i] = c.from + (c.to-c.from)*place; shares[i] > c.to {
			shares[i] = c.to
		}
	}
}
