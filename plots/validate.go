package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

const (
	maxLevels    = 100
	minInsetSide = 0.25 // of the data area; less leaves no room beside the labels
	// resolution is the narrowest range of an axis, relative to its values.
	// Anything narrower is rounding error.
	resolution = 1e-12
)

// Validate returns the error, if any, that Write would give for the figure's content.
func (f *Figure) Validate() error {
	err := cmp.Or(f.validate(), within("heat map", f.Heat.validate()))
	if f.Inset != nil {
		err = cmp.Or(err, within("inset", f.Inset.validate()))
	}
	if f.InsetBox != nil {
		err = cmp.Or(err, f.InsetBox.Validate())
	}
	return err
}

// Validate checks that the limits are finite, in order, and positive on a log axis.
func (a Axis) Validate() error {
	for _, limit := range []*float64{a.Min, a.Max} {
		switch {
		case limit == nil:
		case !finite(*limit):
			return fmt.Errorf("limit %g is not a finite number", *limit)
		case a.Log && *limit <= 0:
			return fmt.Errorf("limit %g is not positive, as a log axis needs", *limit)
		}
	}
	switch {
	case a.Min == nil || a.Max == nil:
	case *a.Min >= *a.Max:
		return fmt.Errorf("minimum %g is not below maximum %g", *a.Min, *a.Max)
	case !a.resolves(*a.Min, *a.Max):
		return fmt.Errorf("limits %g and %g are too close to draw; move them apart", *a.Min, *a.Max)
	}
	return nil
}

// Validate checks that the box lies in the data area, and is large enough for an inset.
func (b Box) Validate() error {
	const side = minInsetSide - resolution
	if b.Left >= 0 && b.Bottom >= 0 && b.Right <= 1 && b.Top <= 1 && b.Right-b.Left >= side && b.Top-b.Bottom >= side {
		return nil
	}
	return fmt.Errorf("inset box (left %g, bottom %g, right %g, top %g) must lie between 0 and 1, and be at least %g wide and high",
		b.Left, b.Bottom, b.Right, b.Top, minInsetSide)
}

func (p *Panel) validate() error {
	if err := cmp.Or(within("x axis", p.X.Validate()), within("y axis", p.Y.Validate())); err != nil {
		return err
	}
	for i, s := range p.Series {
		if err := s.validate(); err != nil {
			return fmt.Errorf("series %d %q: %w", i+1, s.Label, err)
		}
	}
	for i, r := range p.Rules {
		if err := r.Style.Validate(); err != nil {
			return fmt.Errorf("rule %d %q: %w", i+1, r.Label, err)
		}
	}
	return nil
}

func (s *Series) validate() error {
	ranged := s.Mark == Band || len(s.Low)+len(s.High) > 0
	switch n := len(s.X); {
	case s.Mark < Line || s.Mark > Bars:
		return fmt.Errorf("mark %d is not Line, Points, LinePoints, Band or Bars", s.Mark)
	case s.Mark != Band && len(s.Y) != n:
		return fmt.Errorf("%d values of X need as many of Y, not %d", n, len(s.Y))
	case ranged && (len(s.Low) != n || len(s.High) != n):
		return fmt.Errorf("%d values of X need as many of Low and High, not %d and %d", n, len(s.Low), len(s.High))
	}
	return s.Style.Validate()
}

func (h *HeatMap) validate() error {
	switch {
	case h == nil:
		return nil
	case len(h.Z) != len(h.X)*len(h.Y):
		return fmt.Errorf("%d × %d cells need as many values, not %d", len(h.X), len(h.Y), len(h.Z))
	case len(h.Levels) > maxLevels:
		return fmt.Errorf("%d contour levels are more than the limit of %d", len(h.Levels), maxLevels)
	}
	return cmp.Or(within("X", checkRising(h.X)), within("Y", checkRising(h.Y)), within("colour bar", h.Scale.Validate()))
}

func checkRising(values []float64) error {
	for i, v := range values {
		if math.IsNaN(v) {
			return errors.New("values must be numbers, but one is NaN")
		}
		if i > 0 && v <= values[i-1] {
			return fmt.Errorf("values must rise, but %g follows %g", v, values[i-1])
		}
	}
	return nil
}

// within says where an error, if there is one, was found.
func within(part string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", part, err)
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// resolves tells whether lo and hi are far enough apart to be the ends of the axis.
func (a Axis) resolves(lo, hi float64) bool {
	if a.Log {
		return math.Log(hi)-math.Log(lo) > resolution*max(1, math.Abs(math.Log(hi)))
	}
	return hi-lo > max(resolution*max(-lo, hi), 1e-305)
}
