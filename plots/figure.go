// Package plots turns numbers into figures for print, as PNG, SVG and PDF.
//
// NaN, ±Inf, and values that are not positive on a log axis are missing: they
// break a line or a band, and leave out a point, a bar or a cell.
//
// Titles and labels are markup. "C_1" and "C_{1,k≥2}" have subscripts, "10^{-3}"
// has a superscript, a letter on its own is an italic variable, and a leading
// hyphen is a minus sign. A backslash keeps the next character as it is; see
// [Literal]. Text is drawn as outlines, so no file needs a font. Latin, Greek,
// Cyrillic and mathematical symbols are covered; other characters show as a box.
//
// The data area is 110 mm wide, or 135 mm with an inset, and the page is cut to fit.
// The same figure always gives the same bytes. Files stay small: lines are
// thinned by less than a pixel, heat maps are pictures at 300 dots an inch, and
// markers beyond 5000 or corners of lines beyond 40,000 are a picture at 600.
package plots

// Figure is one picture: a main panel, with an optional heat map under its
// series and an optional inset. One legend serves both panels. It takes an
// empty part of the data area, or else goes below it.
type Figure struct {
	Title string
	Panel
	Inset *Panel
	// InsetBox is the room for the inset with its labels. If it is nil, the inset
	// takes the largest empty part of the data area, or else goes beside it.
	InsetBox *Box
	Heat     *HeatMap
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
	// On a log axis, a Low that is not positive reaches the foot of the panel.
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
}
