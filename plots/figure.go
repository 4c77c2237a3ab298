// Package plots turns numbers into figures for print, as PNG, SVG and PDF. Each
// panel is a [plot.Plot] of gonum's, which [Figure.Plot] hands out.
//
// NaN and ±Inf are missing: they break a line or a band, and leave out a point,
// a bar or a cell. On a log axis, values that are not positive lie in a shaded
// margin, whose tick reads "0" or "≤0".
//
// Titles and labels are markup. "C_1" and "C_{1,k≥2}" have subscripts, "10^{-3}"
// has a superscript, a letter on its own is an italic variable, and a leading
// hyphen is a minus sign. Text between dollar signs is LaTeX. Elsewhere, a
// backslash names a symbol, as in `\mu`, or else keeps the next character as it
// is; see [Literal]. Text is drawn as outlines, so no file needs a font. Latin,
// Greek, Cyrillic and mathematical symbols are covered; other characters show as a box.
//
// The same figure always gives the same bytes. Files stay small: a long series
// loses the points that its own ink would hide, and heat maps are pictures.
package plots

import "gonum.org/v1/plot/vg"

// Figure is one picture: a main panel, with an optional heat map under its
// series and an optional inset, or else several such panels.
type Figure struct {
	Title string
	Panel
	Inset *Panel
	// InsetBox is the room for the inset with its labels. If it is nil, the inset
	// takes the largest empty part of the data area, or else goes beside it.
	InsetBox *Box
	Heat     *HeatMap
	// Legend places the legend, which also serves the inset.
	Legend Place
	Page   Page

	// Panels, if any, are drawn instead of the figure's own, row by row and lettered
	// (a), (b) and so on. An entry that several have is in one legend only.
	Panels  []Figure
	Columns int // of panels; 0 is 1
	// ShareX gives each column of panels one x axis, and ShareY each row one y axis.
	ShareX, ShareY bool
}

// Page is the size of a figure and its type. A field left at zero is automatic:
// the data area is 110 mm wide, or 135 mm with an inset, and the page is cut to fit.
type Page struct {
	Width, Height vg.Length // of the whole page
	FontSize      vg.Length // of all text but that of insets and contours, which is smaller
	DPI           int       // of a PNG file and of heat maps; 300 by default
}

// Place is where a legend goes: one of [Places]. By default it takes an empty
// part of the data area, or else goes below the figure.
type Place string

// Places lists those of a legend. The last nine lie within the panel.
var Places = []Place{
	"auto", "none", "below", "right",
	"upper left", "upper center", "upper right", "center left", "center", "center right", "lower left", "lower center", "lower right",
}

// Panel is a pair of axes and what is drawn between them.
type Panel struct {
	X, Y   Axis
	Series []Series
	Rules  []Rule
}

// Axis describes a scale. A nil limit follows the data; on the y axis, the data
// within the x limits. Data beyond a limit is clipped.
type Axis struct {
	Label    string
	Log      bool
	Min, Max *float64
}

// Box is a rectangle in fractions of the data area, from its lower left corner.
type Box struct{ Left, Bottom, Right, Top float64 }

// Mark is the way that a series is drawn.
type Mark int

// The marks.
const (
	Line       Mark = iota // joins the points in the order given
	Points                 // a marker at each point
	LinePoints             // both
	Band                   // fills from Low to High; Y is not used
	Bars                   // a histogram: X holds the centres of bins of equal width
)

// Series is one set of data.
type Series struct {
	// Label names the series in the legend, unless it is empty. Series with the
	// same label share one entry, and their automatic style.
	Label string
	Mark  Mark
	Style Style
	X, Y  []float64
	// Low and High are the ends of the error bars, if any, or the edges of a band.
	// On a log axis, an error bar whose Low is not positive reaches the foot of the panel.
	Low, High []float64
	// Hollow draws markers and bars as outlines.
	Hollow bool
}

// Rule is a straight line across a panel, such as a limit. The automatic range
// of its axis includes it.
type Rule struct {
	Label    string
	Value    float64
	Vertical bool
	Style    Style
	// Group magnifies horizontal rules that one scale could not tell apart, such
	// as 0.511 and 0.514 in a panel that also holds 0.0001. If any rule has a
	// group, the y axis is broken into strips, one around the rules of each
	// group, with ticks at their values. What lies between strips is clipped.
	Group string
}

// HeatMap is a function on a grid, shown in colour, with a colour bar.
type HeatMap struct {
	// X and Y are the centres of the cells, rising, with any spacing.
	X, Y []float64
	// Z[iy*len(X)+ix] is the value at X[ix], Y[iy].
	Z []float64
	// Scale is the axis of the colour bar. Values beyond it take its end colours.
	Scale Axis
	// Contours adds labelled contour lines at round values. If they would hide
	// the map, as those of noise do, a note under it says so instead.
	Contours bool
	// Levels, if any, are the values of the contour lines instead.
	Levels []float64
	// Borders are further lines, with entries in the legend.
	Borders []Border
}

// Border is the line over a heat map along which another function has some value.
type Border struct {
	Label string
	Style Style
	Z     []float64 // the function, in the order of the map's
	Level float64
}
