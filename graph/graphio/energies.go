package graphio

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Energies gives each node an energy, in the file's order.
type Energies struct {
	Labels  Labels
	Values  []float64
	Notes   []string
	Reading Reading
}

// ReadEnergies reads a column of numbers, or labels and numbers, or a table with
// an "energy" column. Nodes without labels are numbered from 0.
func ReadEnergies(r io.Reader, name string, o Options) (Energies, error) {
	file, err := text.Open(r, name, o.Encoding)
	if err != nil {
		return Energies{}, inFile(name, err)
	}
	t, err := layout.OfEnergies(file, o.table())
	if err != nil {
		return Energies{}, inFile(name, err)
	}
	e := &energyTable{Energies: t}
	if err := e.read(); err != nil {
		return Energies{}, inFile(name, err)
	}
	reading := tableReading("table", t.Table)
	reading.use(t.Table, "node", t.Label)
	reading.use(t.Table, "energy", t.Energy)
	return Energies{Labels{label.Compact(e.labels.Labels)}, e.values, t.Notes, reading}, nil
}

// energyTable is a table of energies as it is read.
type energyTable struct {
	*layout.Energies
	values       []float64
	labels       label.Index // empty while they are 0, 1, …
	point, comma int         // the first lines with each decimal sign
	sureComma    bool
}

func (e *energyTable) read() error {
	s := e.Scan()
	for s.Next() {
		var err error
		if s.Comment == nil {
			err = e.takeRow(s)
		} else if !slices.ContainsFunc(e.Preamble, func(above layout.Row) bool { return above.Line == s.Line }) {
			err = e.CheckComment(string(s.Comment), s.Line)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case s.Err != nil:
		return s.Err
	case e.comma > 0 && e.point > 0:
		return text.Errorf(max(e.comma, e.point), "line %d has a comma in its energy and line %d a point; use one decimal sign, and none for thousands", e.comma, e.point)
	case e.comma > 0 && !e.sureComma && e.Separator != ';':
		return text.Errorf(e.comma, "the comma may be a decimal sign or may mark thousands; write the energies with decimal points")
	case e.comma > 0:
		e.Notes.Add("read the commas as decimal signs")
	}
	e.Source.WarnIfUnended(&e.Notes)
	return nil
}

func (e *energyTable) takeRow(s *text.Scanner) error {
	if err := e.CheckNotWider(s, e.Width); err != nil {
		return err
	}
	cell := string(s.Cell(e.Energy))
	if strings.Contains(cell, ",") {
		e.sureComma, e.comma = e.sureComma || !text.MayMarkThousands(cell), cmp.Or(e.comma, s.Line)
	} else if e.point == 0 && strings.Contains(cell, ".") {
		e.point = s.Line
	}
	x, ok := text.Number(cell)
	if !ok {
		return text.Errorf(s.Line, "the energy %s is not a finite number such as -1.5 or 2e-3", text.Show(cell))
	}
	var err error
	if e.Label >= 0 {
		err = e.takeLabel(s, label.Unguarded(s.Cell(e.Label)))
	}
	if e.values = append(text.Doubled(e.values), x); err == nil && len(e.values)%(1<<16) == 0 {
		err = label.CheckPart(len(e.values), 0, e.labels.Bytes())
	}
	return text.OnLine(s.Line, err)
}

func (e *energyTable) takeLabel(s *text.Scanner, name []byte) error {
	if n, ok := text.PlainNumber(name); ok && n == uint64(len(e.values)) && e.labels.Labels.Count() == 0 {
		return nil
	}
	for v := e.labels.Labels.Count(); v < len(e.values); v++ {
		if err := e.labels.AddNew(strconv.AppendInt(nil, int64(v), 10)); err != nil {
			return err
		}
	}
	if !s.IsQuoted(e.Label) && s.Last && s.Pos == len(s.Text) && text.IsTotal(string(name)) {
		return fmt.Errorf("%s looks like a row of totals; take it out, or put its label in quotes", text.Show(s.RowText()))
	}
	return e.labels.AddNew(name)
}

// WriteEnergies writes e as CSV with the columns node and energy, in digits that read back exactly.
func WriteEnergies(w io.Writer, e Energies) error {
	if err := e.Labels.names.Check(len(e.Values)); err != nil {
		return err
	}
	labels := spell(e.Labels.names, label.Speller(e.Labels.names, true))
	out := output{to: w}
	out.text("node,energy\n")
	for v, x := range e.Values {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("node %s has the energy %v, and a file takes only finite ones", text.Show(e.Labels.Label(graph.Node(v))), x)
		}
		out.label("", labels, graph.Node(v), ",")
		out.buffer = strconv.AppendFloat(out.buffer, x, 'g', -1, 64)
		out.text("\n")
	}
	return out.flush()
}
