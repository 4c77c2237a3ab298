package config

import (
	"math"
	"slices"

	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
)

func (c *Config) readOutput(output, check value) {
	output.allow("formats", "observables")
	check.allow("plot_T", "claim")
	c.readClaims(check.at("claim"))
	names := texts(output.at("observables"))
	var err error
	if c.Observables, err = ParseObservables(names, observable.All); err != nil {
		output.at("observables").fail(err.Error())
	}
	c.AllObservables = slices.Contains(names, "all")
	c.CheckT = check.at("plot_T").number(math.NaN())
	if !output.at("formats").given() {
		c.Formats = plots.Formats
	}
	for _, item := range output.at("formats").items() {
		if format := plots.Format(item.choice("png", "svg", "pdf")); !slices.Contains(c.Formats, format) {
			c.Formats = append(c.Formats, format)
		}
	}
}
