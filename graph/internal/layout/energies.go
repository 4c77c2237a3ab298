package layout

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Energies is the layout of a table of energies.
type Energies struct {
	*Table
	Label, Energy int // columns; that of the labels is −1 without them
	Width         int // the most cells that a row may have
}

var (
	energyNames = []text.Pattern{text.Lazily(`^energy$`), text.Lazily(`^(energies|epsilon|eps|ε)$`)}
	// vagueName is what R, pandas and people call a column when they give it no meaning.
	vagueName   = text.Lazily(`^(x|e|v\d|\d|values?|energ.*)$`)
	measureName = text.Lazily(`^(degree|k|kappa|weight|strength)$`)
)

// OfEnergies settles a table of energies (rule 12).
func OfEnergies(r io.Reader, o Options) (*Energies, error) {
	t, err := open(r, o, kind{isOneCell: text.IsNumber, knows: func(names []string, _ []Row) bool {
		return columnNamed(names, energyNames...) >= 0 && !slices.ContainsFunc(names, text.IsNumber) &&
			(len(names) < 3 || columnNamed(names, nodeNames...) >= 0 || slices.Contains(names, "energy") || slices.Contains(names, ""))
	}})
	if err != nil {
		return nil, err
	} else if len(t.Rows) == 0 {
		return nil, errors.New("the file holds no energy")
	}
	names, first := t.Header.Cells, t.Rows[0]
	e := &Energies{t, columnNamed(names, nodeNames...), columnNamed(names, energyNames...), max(len(names), len(first.Cells))}
	doubt := func(why string) error {
		return t.Doubt(first.Line, "%s; give %s with the column of the energies, or %s with those of the labels and the energies", why, text.Option("Columns", "B"), columnsAB)
	}
	switch {
	case o.Separator == "" && !t.HasHeader() && e.Width == 1 && allIn(t.Rows, 0, func(cell string) bool { return strings.Contains(cell, ",") }):
		return nil, t.Doubt(first.Line, "%s may be one number with a decimal comma, or a label and an energy; give %s for the first, or %s for the second",
			text.Show(first.Text), text.Option("Separator", "tab"), text.Option("Separator", "comma"))
	case o.Columns != "":
		columns, err := t.chosenColumns(1, 2)
		if err != nil {
			return nil, err
		}
		if e.Width, e.Energy = math.MaxInt, columns[len(columns)-1]; len(columns) == 2 {
			e.Label = columns[0]
		}
	case t.short && e.Width > 2:
		return nil, t.doubtShortHeader()
	case t.short:
		e.Label, e.Energy = 0, 1
	case e.Energy >= 0:
		if e.Label < 0 {
			e.Label = e.unnamedLabels()
		}
	case e.Width > 2:
		return nil, doubt(fmt.Sprintf(`the rows have %d cells, and no header calls one "energy"`, e.Width))
	case t.HasHeader() && o.Header == "" && !vagueName().MatchString(plainName(names[len(names)-1])):
		return nil, doubt(`the header has no column "energy"`)
	case e.Width == 2 && anyIn(t.Rows, 0, text.IsFraction) && holdsNumbers(t.Rows, 0):
		return nil, doubt("both columns may be energies")
	default:
		e.Label, e.Energy = e.Width-2, e.Width-1
	}
	if e.Label == e.Energy {
		e.Label = -1
	}
	return e, nil
}

// unnamedLabels returns the first column past an index if it is words, or the only other one; else the index; else −1.
func (e *Energies) unnamedLabels() int {
	names, first := e.Header.Cells, e.firstColumn(1)
	alone := len(names) == first+2 && !measureName().MatchString(plainName(names[first]))
	if first < e.Energy && (alone || allIn(e.Rows, first, isWord)) && (first == 0 || allIn(e.Rows, 0, text.IsInteger)) {
		return first
	}
	return first - 1
}
