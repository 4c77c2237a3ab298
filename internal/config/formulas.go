package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/ergmsim/ergmsim/internal/formula"
)

const maxFormulas = 1000

// Formula is a column of the user's own. Its names are checked once the grid's columns are known.
type Formula struct {
	Name string
	*formula.Formula
}

// isFormula tells whether the value is text, and no number in quotes.
func (v value) isFormula() bool {
	text, ok := v.raw.(string)
	_, err := ParseNumber(text)
	return ok && err != nil
}

// formula reads a number or a formula. If any names are known, it may use only those.
func (v value) formula(known []string) *formula.Formula {
	if !v.isFormula() {
		return formula.Constant(v.number(0))
	}
	f, err := formula.Parse(v.text())
	if err == nil && known != nil {
		err = f.Check(known...)
	}
	if err != nil {
		v.fail(err.Error())
	}
	return f
}

// readFormulas keeps the order of the file.
func (c *Config) readFormulas(v value, order []toml.Key) {
	if count := len(v.keys()); count > maxFormulas {
		v.fail(fmt.Sprintf("there are %d, and may be at most %d", count, maxFormulas))
		return
	}
	for _, key := range order {
		if len(key) < 2 || key[0] != "formulas" {
			continue
		}
		name := key[1]
		if formula.Reserved(name) || strings.HasSuffix(name, "_stderr") {
			v.at(name).fail("choose a name of letters, digits and _ that formulas do not use themselves, and that does not end in _stderr")
		}
		c.Formulas = append(c.Formulas, Formula{name, v.at(name).formula(nil)})
	}
}

// Claim says that a formula gives a sampled quantity.
type Claim struct {
	Key            string // where it stands in the config, for messages
	Name, Quantity string
	Formula        *formula.Formula
	Where          map[string]float64 // it is made at the rows with these values
	Tolerance      float64            // the relative error that it allows itself
}

func (c *Config) readClaims(list value) {
	for _, v := range list.items() {
		v.allow("name", "quantity", "formula", "where", "tolerance")
		claim := Claim{
			Key: v.path, Name: v.need("name", `"mine"`).fileName(), Quantity: v.need("quantity", `"C2"`).text(),
			Formula: v.need("formula", `"4 * exp(-delta)"`).formula(nil), Where: readWhere(v.at("where")), Tolerance: v.at("tolerance").number(0),
		}
		taken := slices.ContainsFunc(c.Claims, func(other Claim) bool { return other.Name == claim.Name && other.Quantity == claim.Quantity })
		if taken || slices.Contains([]string{"", "exact", "paper"}, claim.Name) {
			v.at("name").fail(fmt.Sprintf("%q is taken: give the claim a name of its own", claim.Name))
		}
		if !(claim.Tolerance >= 0 && claim.Tolerance < 1) {
			v.at("tolerance").fail("it is a relative error from 0 to below 1, such as 0.01 for 1%")
		}
		c.Claims = append(c.Claims, claim)
	}
}
