package plots

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"golang.org/x/image/colornames"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Style is the look of a series or a rule. A field left at zero is automatic.
type Style struct {
	Color  string  // a CSS name or #rrggbb
	Dash   string  // solid, dashed, dotted or dash-dotted
	Width  float64 // of the line, in points, up to 20
	Marker string  // circle, square, triangle, diamond or down-triangle
}

const (
	maxLineWidth = 20
	opaque, tint = 255, 72 // the opacity of lines, and of filled areas
)

var (
	black = color.RGBA{A: 255}
	white = color.RGBA{R: 255, G: 255, B: 255, A: 255}
)

// Widths of lines, in units.
const (
	lineWidth  = 1.3 // unless a style says otherwise
	ruleWidth  = 0.7
	edgeWidth  = 0.8 // of error bars and of a histogram's outline
	frameWidth = 0.6
)

// sizes are those of a figure's parts.
type sizes struct {
	unit                     vg.Length // a point, scaled with the type
	label, tickLabel, legend vg.Length // of type
	tick                     vg.Length // the length of a major tick into the panel; negative is outwards
	marker                   vg.Length // the radius of a circle
	dot                      vg.Length // a pixel of a picture
}

func (p Page) sizes() sizes {
	unit := cmp.Or(p.FontSize/11, 1)
	return sizes{unit, cmp.Or(p.FontSize, 13), cmp.Or(p.FontSize, 11), cmp.Or(p.FontSize, 10.5), 4.5 * unit, 2.5 * unit, vg.Inch / vg.Length(cmp.Or(p.DPI, 300))}
}

func (z sizes) ofInset() sizes {
	z.label, z.tickLabel, z.tick, z.marker = z.label*9/11, z.tickLabel*9/11, 3*z.unit, 1.8*z.unit
	return z
}

func (z sizes) frameLine() draw.LineStyle {
	return draw.LineStyle{Color: black, Width: frameWidth * z.unit}
}

// The lengths of these cycles are coprime, so 44 lines in a row all differ. The
// first seven colours are Okabe and Ito's, and the next three Paul Tol's.
var (
	colorCycle = []string{
		"#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00",
		"#56b4e9", "#882255", "#999933", "#332288", "#777777",
	}
	dashNames   = []string{"solid", "dashed", "dash-dotted", "dotted"}
	markerNames = []string{"circle", "square", "triangle", "diamond", "down-triangle"}
)

// dashPatterns holds strokes and gaps, in line widths.
var dashPatterns = map[string][]vg.Length{"dashed": {4.5, 2.2}, "dash-dotted": {5.5, 1.7, 1.1, 1.7}, "dotted": {1.1, 1.6}}

// AutoStyle returns style i of a cycle whose neighbours differ for colour-blind
// readers and in black and white.
func AutoStyle(i int) Style {
	pick := func(cycle []string) string { return cycle[uint(i)%uint(len(cycle))] }
	return Style{Color: pick(colorCycle), Dash: pick(dashNames), Marker: pick(markerNames)}
}

// Validate returns an error that names the first field that cannot be drawn.
func (s Style) Validate() error {
	if _, ok := parseColor(s.Color); !ok && s.Color != "" {
		return fmt.Errorf("color %q is not a CSS name such as \"red\", nor of the form \"#rrggbb\"", s.Color)
	}
	if s.Dash != "" && !slices.Contains(dashNames, s.Dash) {
		return fmt.Errorf("dash %q is not one of %s", s.Dash, strings.Join(dashNames, ", "))
	}
	if s.Marker != "" && !slices.Contains(markerNames, s.Marker) {
		return fmt.Errorf("marker %q is not one of %s", s.Marker, strings.Join(markerNames, ", "))
	}
	if !(s.Width >= 0 && s.Width <= maxLineWidth) {
		return fmt.Errorf("line width %g is not between 0 and %d points", s.Width, maxLineWidth)
	}
	return nil
}

func parseColor(text string) (color.RGBA, bool) {
	digits, marked := strings.CutPrefix(text, "#")
	if rgb, err := hex.DecodeString(digits); marked && err == nil && len(rgb) == 3 {
		return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}, true
	}
	c, ok := colornames.Map[strings.ToLower(text)]
	return c, ok
}

// Or returns the style, with the fields that it leaves automatic taken from another.
func (s Style) Or(other Style) Style {
	return Style{cmp.Or(s.Color, other.Color), cmp.Or(s.Dash, other.Dash), cmp.Or(s.Width, other.Width), cmp.Or(s.Marker, other.Marker)}
}

// paint returns the colour of a valid style, with an opacity out of 255.
func (s Style) paint(alpha uint8) color.Color {
	c, _ := parseColor(s.Color)
	return color.NRGBA{R: c.R, G: c.G, B: c.B, A: alpha}
}

func (s Style) line() draw.LineStyle {
	line := draw.LineStyle{Color: s.paint(opaque), Width: vg.Length(s.Width)}
	for _, length := range dashPatterns[s.Dash] {
		line.Dashes = append(line.Dashes, length*max(line.Width, 0.8))
	}
	return line
}
