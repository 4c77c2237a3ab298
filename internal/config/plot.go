package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/ergmsim/ergmsim/plots"
	"gonum.org/v1/plot/vg"
)

// Plot is one [[plot]] table: lines, a heat map if Z is set, or several such panels.
type Plot struct {
	Key         string // where it stands in the config, for messages
	Name, Title string
	Panel
	Z        string
	ZAxis    plots.Axis
	Contours bool
	Levels   []float64
	Where    map[string]float64 // keeps the rows with these values
	Styles   []plots.Style      // of the curves, in the grid's order
	Labels   []string           // likewise
	Inset    *Panel
	InsetBox *plots.Box
	Legend   plots.Place
	Page     plots.Page

	Panels         []Plot // if any, they are drawn instead
	PanelColumns   int
	ShareX, ShareY bool
}

// Panel says which columns a pair of axes shows.
type Panel struct {
	X            string
	Y            []string
	XAxis, YAxis plots.Axis
	Limits       []Limit
	Strips       bool // break the y axis into a magnified strip around each curve's limits
	Data         []Data
}

// Limit is a straight line at a fixed value, or a line along a column's values for each curve.
// Over a heat map, it may be the line on which a column has a value.
type Limit struct {
	Column   string
	Value    float64
	Border   bool // both are set
	Vertical bool
	Label    string
	Style    plots.Style
}

// Parts returns the plot's panels, or else the plot.
func (p Plot) Parts() []Plot {
	if p.Panels != nil {
		return p.Panels
	}
	return []Plot{p}
}

// Frames returns each panel and each inset.
func (p Plot) Frames() (frames []Panel) {
	for _, part := range p.Parts() {
		if frames = append(frames, part.Panel); part.Inset != nil {
			frames = append(frames, *part.Inset)
		}
	}
	return frames
}

// Figure returns the plot's figure before anything is drawn in it.
func (p Plot) Figure() *plots.Figure {
	f := &plots.Figure{
		Title: p.Title, Panel: plots.Panel{X: p.XAxis, Y: p.YAxis}, InsetBox: p.InsetBox, Legend: p.Legend, Page: p.Page,
		Columns: p.PanelColumns, ShareX: p.ShareX, ShareY: p.ShareY,
	}
	for _, part := range p.Panels {
		f.Panels = append(f.Panels, *part.Figure())
	}
	return f
}

// Columns lists the columns that the plot shows or selects by, each once.
// Of those that have a standard error, it uses that too.
func (p Plot) Columns() []string {
	var columns []string
	for _, part := range p.Parts() {
		columns = append(slices.AppendSeq(columns, maps.Keys(part.Where)), part.Z)
	}
	for _, frame := range p.Frames() {
		if frame.Y != nil {
			columns = append(append(columns, frame.X), frame.Y...)
		}
		for _, limit := range frame.Limits {
			columns = append(columns, limit.Column)
		}
	}
	slices.Sort(columns)
	return slices.DeleteFunc(slices.Compact(columns), func(name string) bool { return name == "" })
}

var (
	frameKeys = []string{"x", "x_label", "x_scale", "x_range", "y", "y_label", "y_scale", "y_range", "limits", "strips", "data"}
	heatKeys  = []string{"z_label", "z_scale", "z_range", "contours", "levels"}
	// A panel takes these from its plot, unless it has its own.
	panelKeys  = slices.Concat(frameKeys, heatKeys, []string{"z", "where", "styles", "labels", "legend", "inset"})
	figureKeys = []string{"name", "title", "width", "height", "font_size", "dpi", "panel", "columns", "share"}
)

func (c *Config) readPlots(root value) {
	for i, item := range root.at("plot").items() {
		p := c.readPlot(item)
		p.Name = cmp.Or(p.Name, fmt.Sprint("plot", i+1))
		c.Plots = append(c.Plots, p)
	}
}

func (c *Config) readPlot(v value) (p Plot) {
	v.allow(slices.Concat(figureKeys, panelKeys)...)
	for _, item := range v.at("panel").items() {
		item.allow(slices.Concat([]string{"title"}, panelKeys)...)
		p.Panels = append(p.Panels, c.readPart(inheriting(item, v)))
	}
	if p.Panels == nil {
		p = c.readPart(v)
	}
	p.Key, p.Name, p.Title = v.path, v.at("name").fileName(), markup(v.at("title"))
	p.Page = plots.Page{Width: length(v.at("width"), ""), Height: length(v.at("height"), ""), FontSize: length(v.at("font_size"), "pt"), DPI: positive(v.at("dpi"))}
	share := v.at("share").choice("none", "x", "y", "both")
	p.PanelColumns, p.ShareX, p.ShareY = positive(v.at("columns")), share == "x" || share == "both", share == "y" || share == "both"
	for _, key := range []string{"columns", "share"} {
		if v.at(key).given() && p.Panels == nil {
			v.at(key).fail("it arranges panels; add a table [[plot.panel]] for each")
		}
	}
	if p.ShareY && p.PanelColumns == 0 { // only panels side by side can share it
		p.PanelColumns = len(p.Panels)
	}
	if err := p.Figure().Validate(); err != nil {
		v.fail(err.Error())
	}
	return p
}

// inheriting returns a panel's table with the keys that it takes from its plot's. Their conditions add up.
func inheriting(panel, plot value) value {
	merged, where := map[string]any{"title": panel.at("title").raw}, map[string]any{}
	for _, from := range []value{plot, panel} {
		for _, key := range panelKeys {
			if from.at(key).given() {
				merged[key] = from.at(key).raw
			}
		}
		for _, key := range from.at("where").keys() {
			where[key] = from.at("where").at(key).raw
		}
	}
	merged["where"], panel.raw = where, merged
	return panel
}

// readPart reads a panel, or a plot that has none.
func (c *Config) readPart(v value) Plot {
	v.need("x", `"T"`)
	if !v.at("data").given() {
		v.need("y", `"C1"`)
	}
	var places []string
	for _, place := range plots.Places {
		places = append(places, string(place))
	}
	p := Plot{
		Key: v.path, Title: markup(v.at("title")), Panel: c.readPanel(v, Panel{}), Legend: plots.Place(v.at("legend").choice(places...)),
		Z: v.at("z").text(), ZAxis: readScale(v, "z"), Contours: v.at("contours").flag(true), Where: readWhere(v.at("where")),
	}
	for _, item := range v.at("levels").items() {
		if p.Levels = append(p.Levels, item.number(0)); math.IsInf(item.number(0), 0) {
			item.fail("a level must be finite")
		}
	}
	for _, item := range v.at("styles").items() {
		p.Styles = append(p.Styles, readStyle(item))
	}
	for _, item := range v.at("labels").items() {
		p.Labels = append(p.Labels, markup(item))
	}
	if inset := v.at("inset"); inset.given() {
		inset.allow(slices.Concat([]string{"box"}, frameKeys)...)
		p.Inset = new(c.readPanel(inset, p.Panel))
		if box := numbers(inset.at("box"), 4, "[left, bottom, right, top], in fractions of the plot"); box != nil {
			p.InsetBox = &plots.Box{Left: box[0], Bottom: box[1], Right: box[2], Top: box[3]}
			inset.at("box").check(p.InsetBox.Validate())
		}
	}
	if p.Z != "" && (len(p.Y) != 1 || p.Inset != nil || p.Styles != nil || p.Labels != nil) {
		v.fail("a heat map takes one y, and no inset, styles or labels")
	}
	for _, key := range heatKeys {
		if v.at(key).given() {
			v.need("z", `"C2"`)
		}
	}
	return p
}

var units = map[string]vg.Length{"mm": vg.Millimeter, "cm": vg.Centimeter, "in": vg.Inch, "inch": vg.Inch, "inches": vg.Inch, "pt": 1}

// length reads a number and its unit, such as "86 mm". It is 0 if the key is absent.
func length(v value, defaultUnit string) vg.Length {
	text := strings.Trim(v.String(), `" `)
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	size, _ := ParseNumber(digits)
	size *= float64(units[cmp.Or(text[len(digits):], defaultUnit)])
	if v.given() && !(size > 0) {
		v.check(errors.New(`it must be a length above 0 with its unit, in quotes, such as "86 mm", "3.4 in" or "8 pt"`))
	}
	return vg.Length(size)
}

// positive reads a count from 1 up. It is 0 if the key is absent.
func positive(v value) int {
	if v.count(1) == 0 {
		v.fail("it must be at least 1")
	}
	return int(min(v.count(0), math.MaxInt32))
}

// readPanel takes the columns that it does not name from the outer panel.
func (c *Config) readPanel(v value, outer Panel) Panel {
	p := Panel{X: cmp.Or(v.at("x").text(), outer.X), Y: texts(v.at("y")), XAxis: readScale(v, "x"), YAxis: readScale(v, "y"), Strips: v.at("strips").flag(false)}
	if v.at("y").given() && p.Y == nil {
		v.at("y").fail("the list is empty; name at least one column")
	} else if p.Y == nil {
		p.Y = outer.Y
	}
	for _, item := range v.at("data").items() {
		p.Data = append(p.Data, c.readData(item, p))
	}
	for _, item := range v.at("limits").items() {
		limit := Limit{
			Style:  readStyle(item, "column", "value", "vertical", "label"),
			Column: item.at("column").text(), Value: item.at("value").number(0), Label: markup(item.at("label")),
		}
		limit.Vertical, limit.Border = item.at("vertical").flag(false), item.at("value").given() && limit.Column != ""
		if !item.at("value").given() && limit.Column == "" || limit.Border && !v.at("z").given() || math.IsInf(limit.Value, 0) {
			item.fail(`give either a column, as in column = "limit_C2", or a finite value`)
		}
		if limit.Column != "" && p.Y == nil {
			v.need("y", `"C1"`)
		}
		p.Limits = append(p.Limits, limit)
	}
	return p
}

func readScale(v value, axis string) plots.Axis {
	scale := plots.Axis{Label: markup(v.at(axis + "_label")), Log: v.at(axis+"_scale").choice("linear", "log") == "log"}
	if ends := numbers(v.at(axis+"_range"), 2, "[low, high]"); ends != nil {
		scale.Min, scale.Max = &ends[0], &ends[1]
	}
	if err := scale.Validate(); err != nil {
		v.at(axis + "_range").fail(err.Error())
	}
	return scale
}

func readStyle(v value, otherKeys ...string) plots.Style {
	v.allow(append(otherKeys, "color", "dash", "width", "marker")...)
	style := plots.Style{Color: v.at("color").text(), Dash: v.at("dash").text(), Width: v.at("width").number(0), Marker: v.at("marker").text()}
	if err := style.Validate(); err != nil {
		v.fail(err.Error())
	}
	return style
}

// numbers reads a list of a fixed length, and returns nil if it is absent or has another.
func numbers(v value, length int, form string) []float64 {
	list := v.numbers()
	if v.given() && len(list) != length {
		v.fail("it must be " + form)
		return nil
	}
	return list
}

func readWhere(v value) map[string]float64 {
	where := map[string]float64{}
	for _, key := range v.keys() {
		where[key] = v.at(key).number(0)
	}
	return where
}

func texts(v value) (list []string) {
	for _, item := range v.items() {
		list = append(list, item.text())
	}
	return list
}

// markup reads a label.
func markup(v value) string {
	v.check(plots.CheckMarkup(v.text()))
	return v.text()
}
