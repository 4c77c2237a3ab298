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
)

// Plot is one [[plot]] table: lines, or a heat map if Z is set.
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
	Inset    *Panel
	InsetBox *plots.Box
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

// Limit is a horizontal line: at a column's value for each curve, or at a fixed value.
type Limit struct {
	Column string
	Value  float64
	Label  string
	Style  plots.Style
}

// Frames returns the main panel, and the inset if there is one.
func (p Plot) Frames() []Panel {
	if p.Inset == nil {
		return []Panel{p.Panel}
	}
	return []Panel{p.Panel, *p.Inset}
}

// Columns lists the columns that the plot shows or selects by, each once.
// Of those that have a standard error, it uses that too.
func (p Plot) Columns() []string {
	columns := append(slices.Collect(maps.Keys(p.Where)), p.Z)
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

var panelKeys = []string{"x", "x_label", "x_scale", "x_range", "y", "y_label", "y_scale", "y_range", "limits", "strips", "data"}

func (c *Config) readPlots(root value) {
	for i, item := range root.at("plot").items() {
		p := c.readPlot(item)
		p.Name = cmp.Or(p.Name, fmt.Sprint("plot", i+1))
		c.Plots = append(c.Plots, p)
	}
}

func (c *Config) readPlot(v value) Plot {
	v.allow(slices.Concat([]string{"name", "title", "z", "z_label", "z_scale", "z_range", "contours", "levels", "where", "styles", "inset"}, panelKeys)...)
	v.need("x", `"T"`)
	if !v.at("data").given() {
		v.need("y", `"C1"`)
	}
	p := Plot{
		Key: v.path, Name: v.at("name").text(), Title: markup(v.at("title")), Panel: c.readPanel(v, Panel{}),
		Z: v.at("z").text(), ZAxis: readScale(v, "z"), Contours: v.at("contours").flag(true), Where: readWhere(v.at("where")),
	}
	unsafe := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.=+, ", r)
	}
	if strings.ContainsFunc(p.Name, unsafe) || strings.HasPrefix(p.Name, ".") || len(p.Name) > 200 {
		v.at("name").check(errors.New("it names files, so it may hold up to 200 letters, digits, spaces and _-.=+, and no folder"))
	}
	for _, item := range v.at("levels").items() {
		if p.Levels = append(p.Levels, item.number(0)); math.IsInf(item.number(0), 0) {
			item.fail("a level must be finite")
		}
	}
	for _, item := range v.at("styles").items() {
		p.Styles = append(p.Styles, readStyle(item))
	}
	if inset := v.at("inset"); inset.given() {
		inset.allow(slices.Concat([]string{"box"}, panelKeys)...)
		p.Inset = new(c.readPanel(inset, p.Panel))
		if box := numbers(inset.at("box"), 4, "[left, bottom, right, top], in fractions of the plot"); box != nil {
			p.InsetBox = &plots.Box{Left: box[0], Bottom: box[1], Right: box[2], Top: box[3]}
			inset.at("box").check(p.InsetBox.Validate())
		}
	}
	if p.Z != "" && (len(p.Y) != 1 || p.Inset != nil || p.Styles != nil || p.Limits != nil) {
		v.fail("a heat map takes one y, and no inset, styles or limits")
	}
	for _, key := range []string{"z_label", "z_scale", "z_range", "contours", "levels"} {
		if v.at(key).given() {
			v.need("z", `"C2"`)
		}
	}
	return p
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
			Style:  readStyle(item, "column", "value", "label"),
			Column: item.at("column").text(), Value: item.at("value").number(0), Label: markup(item.at("label")),
		}
		if item.at("value").given() == (limit.Column != "") || math.IsInf(limit.Value, 0) {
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
func numbers(v value, length int, form string) (list []float64) {
	for _, item := range v.items() {
		list = append(list, item.number(0))
	}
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
func markup(v value) string { return v.text() }
