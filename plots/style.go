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

const maxLineWidth = 20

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

// dashPatterns holds the strokes and gaps of dashNames, in line widths.
var dashPatterns = [][]vg.Length{nil, {4.5, 2.2}, {5.5, 1.7, 1.1, 1.7}, {1.1, 1.6}}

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
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		rgb, err := hex.DecodeString(digits)
		if err != nil || len(rgb) != 3 {
			return color.RGBA{}, false
		}
		return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}, true
	}
	c, ok := colornames.Map[strings.ToLower(text)]
	return c, ok
}

// pen is a style with nothing left automatic.
type pen struct {
	color  color.RGBA
	width  vg.Length
	dash   int // index into dashNames
	marker int // index into markerNames
}

// pen completes a valid style from auto.
func (s Style) pen(auto Style, width vg.Length) pen {
	c, _ := parseColor(cmp.Or(s.Color, auto.Color))
	return pen{
		color:  c,
		width:  cmp.Or(vg.Length(s.Width), width),
		dash:   slices.Index(dashNames, cmp.Or(s.Dash, auto.Dash)),
		marker: slices.Index(markerNames, cmp.Or(s.Marker, auto.Marker)),
	}
}

// solid returns an unbroken pen of the same colour.
func (p pen) solid(width vg.Length) pen { return pen{color: p.color, width: width} }

// tint returns the translucent colour of a filled area.
func (p pen) tint() color.Color { return color.NRGBA{R: p.color.R, G: p.color.G, B: p.color.B, A: 72} }

func (p pen) lineStyle() draw.LineStyle {
	style := draw.LineStyle{Color: p.color, Width: p.width}
	for _, length := range dashPatterns[p.dash] {
		style.Dashes = append(style.Dashes, length*max(p.width, 0.8))
	}
	return style
}
