package config

import (
	"slices"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/formula"
	"github.com/ergmsim/ergmsim/model"
)

// Density is a density of energies other than the paper's: a Formula on a range, Levels, or a File of energies.
type Density struct {
	Formula, From, To *formula.Formula
	Levels            *model.Levels
	File              string
	FileOptions       graphio.Options
}

func (c *Config) readDensity(v value, hasNodes bool) *Density {
	known := []string{"mu", "T"}
	if hasNodes {
		known = append(known, "nodes")
	}
	v.allow("formula", "from", "to", "levels", "weights", "file", "header", "separator", "columns", "comments", "encoding")
	switch {
	case v.at("levels").given():
		v.allow("levels", "weights")
		levels, err := model.NewLevels(v.at("levels").numbers(), v.at("weights").numbers())
		if err != nil {
			v.fail(err.Error())
		}
		return &Density{Levels: levels}
	case v.at("file").given():
		v.allow("file", "header", "separator", "columns", "comments", "encoding")
		return &Density{File: c.beside(v.at("file").text()), FileOptions: graphio.Options{
			Header: v.at("header").text(), Separator: v.at("separator").text(), Columns: v.at("columns").text(),
			Comments: v.at("comments").text(), Encoding: v.at("encoding").text(),
		}}
	}
	v.allow("formula", "from", "to")
	return &Density{
		Formula: v.need("formula", `"exp(-energy^2/2)"`).formula(append(slices.Clone(known), "energy")),
		From:    v.need("from", "0").formula(known), To: v.need("to", "10").formula(known),
	}
}

// FormulaDensity returns the density of a formula on a range, whose ends may be formulas too.
func FormulaDensity(text, from, to string, hasNodes bool) (d *Density, fault error) {
	v := value{path: "density", raw: map[string]any{"formula": text, "from": from, "to": to}, fault: &fault}
	d = new(Config).readDensity(v, hasNodes)
	return d, fault
}
