package config

import (
	"cmp"
	"slices"

	"github.com/ergmsim/ergmsim/plots"
)

// Data is points or curves from a CSV file.
type Data struct {
	Key    string // where it stands in the config, for messages
	Path   string
	X      string
	Y      []string
	Error  string             // the column of standard errors, if it is not named after Y
	Where  map[string]float64 // keeps the rows with these values
	By     []string           // rows that differ in these columns are different curves
	Label  string
	Mark   plots.Mark
	Hollow bool
	Style  plots.Style
}

// readData takes the columns that it does not name from the panel. Paths start at the config's folder.
func (c *Config) readData(v value, panel Panel) Data {
	marks := map[string]plots.Mark{"points": plots.Points, "line": plots.Line, "both": plots.LinePoints}
	d := Data{
		Style: readStyle(v, "file", "x", "y", "error", "where", "by", "label", "draw", "hollow"),
		Key:   v.path, Path: c.beside(v.need("file", `"measured.csv"`).text()), X: cmp.Or(v.at("x").text(), panel.X), Y: texts(v.at("y")),
		Error: v.at("error").text(), Where: readWhere(v.at("where")), By: texts(v.at("by")),
		Label: markup(v.at("label")), Mark: marks[v.at("draw").choice("points", "line", "both")], Hollow: v.at("hollow").flag(false),
	}
	if d.Y == nil {
		d.Y = panel.Y
	}
	if d.Y == nil {
		v.need("y", `"C1"`)
	}
	if d.Error != "" && len(d.Y) > 1 {
		v.at("error").fail("it serves one y; give each y its own table of data")
	}
	return d
}

// PlotFiles lists the files that the plots read.
func (c *Config) PlotFiles() (paths []string) {
	for _, p := range c.Plots {
		for _, frame := range p.Frames() {
			for _, d := range frame.Data {
				paths = append(paths, d.Path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
