package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	maxLevels    = 100
	maxPanels    = 26
	maxPixels    = 100e6
	minInsetSide = 0.25 // of the data area; less leaves no room beside the labels
	// resolution is the narrowest range of an axis, relative to its values.
	// Anything narrower is rounding error.
	resolution = 1e-12
)

// Validate returns the error, if any, that Write would give for the figure's content.
func (f *Figure) Validate() error {
	err := cmp.Or(f.validatePanel(), f.validateGrid(), f.Page.Validate(f.grid()))
	for i := range f.Panels {
		err = cmp.Or(err, within(fmt.Sprint("panel ", i+1), f.Panels[i].validatePanel()))
	}
	return err
}

func (f *Figure) validatePanel() error {
	err := cmp.Or(within("title", CheckMarkup(f.Title)), f.validate(), within("heat map", f.Heat.validate()))
	if f.Inset != nil {
		err = cmp.Or(err, within("inset", f.Inset.validate()))
	}
	if f.InsetBox != nil {
		err = cmp.Or(err, f.InsetBox.Validate())
	}
	if f.Legend != "" && !slices.Contains(Places, f.Legend) {
		err = cmp.Or(err, fmt.Errorf("the legend's place %q is not one of %q", f.Legend, Places))
	}
	return err
}

func (f *Figure) validateGrid() error {
	if len(f.Panels) > maxPanels || f.Columns < 0 {
		return fmt.Errorf("a figure has at most %d panels, in one or more columns", maxPanels)
	}
	for _, vertical := range []bool{false, true} {
		for _, group := range f.groups(vertical) {
			var shared Axis
			for k, i := range group {
				a := f.tiles()[i].axis(vertical)
				shared.Min, shared.Max = cmp.Or(shared.Min, a.Min), cmp.Or(shared.Max, a.Max)
				if k > 0 && (a.Log != shared.Log || a.Min != nil && *a.Min != *shared.Min || a.Max != nil && *a.Max != *shared.Max || shared.Validate() != nil) {
					return fmt.Errorf("panel %d shares an axis with panel %d, so they need the same scale and range", i+1, group[0]+1)
				}
				shared.Log = a.Log
			}
		}
	}
	return nil
}

// Validate checks that the page can be drawn, and has room for that many columns and rows of panels.
func (p Page) Validate(columns, rows int) error {
	z := p.sizes()
	least := vg.Point{X: vg.Length(3+5*columns) * z.label, Y: vg.Length(3+4*rows) * z.label}
	width := cmp.Or(p.Width, roomyWidth*z.unit*vg.Length(columns))
	height := cmp.Or(p.Height, width*vg.Length(rows)/vg.Length(columns))
	switch {
	case p.FontSize != 0 && !(p.FontSize >= 2 && p.FontSize <= 72):
		return fmt.Errorf("the font size %g is not between 2 and 72 points", p.FontSize)
	case p.DPI != 0 && (p.DPI < 30 || p.DPI > 2400):
		return fmt.Errorf("the resolution %d is not between 30 and 2400 dots an inch", p.DPI)
	case p.Width != 0 && !(p.Width >= least.X) || p.Height != 0 && !(p.Height >= least.Y):
		return fmt.Errorf("with %g pt text, the page must be at least %.0f mm wide and %.0f mm high", z.label, least.X/vg.Millimeter+0.5, least.Y/vg.Millimeter+0.5)
	case max(p.Width, p.Height) > 200*vg.Centimeter || width*height > maxPixels*z.dot*z.dot:
		return fmt.Errorf("a page measures at most 2 m, and has at most %d million pixels: make it smaller, or lower its resolution", int(maxPixels/1e6))
	}
	return nil
}

// Validate checks the label, and that the limits are finite, in order, and positive on a log axis.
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
	return CheckMarkup(a.Label)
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
		if err := cmp.Or(r.Style.Validate(), CheckMarkup(r.Label)); err != nil {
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
	return cmp.Or(s.Style.Validate(), CheckMarkup(s.Label))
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
	for _, b := range h.Borders {
		if err := cmp.Or(b.Style.Validate(), CheckMarkup(b.Label)); err != nil {
			return fmt.Errorf("border %q: %w", b.Label, err)
		} else if len(b.Z) != len(h.Z) {
			return fmt.Errorf("border %q needs %d values, not %d", b.Label, len(h.Z), len(b.Z))
		}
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
