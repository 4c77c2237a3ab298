package graphio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ergmsim/ergmsim/graph"
)

// Energies gives each node an energy, in the file's order.
type Energies struct {
	Labels  Labels
	Values  []float64
	Notes   []string
	Reading Reading
}

var (
	energyNames = []pattern{lazily(`^energy$`), lazily(`^(energies|epsilon|eps|ε)$`)}
	// vagueName is what R, pandas and people call a column when they give it no meaning.
	vagueName    = lazily(`^(x|e|v\d|\d|values?|energ.*)$`)
	measureName  = lazily(`^(degree|k|kappa|weight|strength)$`)
	decimalComma = lazily(`^[-+]?\d+(,\d+([eE][-+]?\d+)?)?$`)
	spacedComma  = lazily(`^[^,]+ -?\d+,\d+$`)
	thousands    = lazily(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

var energyTables = tableKind{
	isHeader: func(cells []string) bool {
		column := columnNamed(cells, energyNames...)
		return column >= 0 && !slices.ContainsFunc(cells, isNumber) && (len(cells) < 3 || column == 0 || slices.Contains(cells, "") ||
			columnNamed(cells, nodeNames...) >= 0 || cells[column] == "energy")
	},
	fits: func(r row) bool {
		return len(r.cells) > 1 && isNumber(r.cells[len(r.cells)-1]) && !endsInNumber().MatchString(r.cells[0])
	},
}

// endsInNumber matches `a 1`, which is what cutting `a 1,5` at its comma leaves.
var endsInNumber = lazily(`^\d+[ \t]+-?\d+$`)

// ReadEnergies reads a column of numbers, or labels and numbers, or a table with
// an "energy" column. Nodes without labels are numbered from 0.
func ReadEnergies(r io.Reader, name string, o Options) (Energies, error) {
	e, err := readEnergies(r, o)
	return e, inFile(name, err)
}

// energyTable is a table of energies.
type energyTable struct {
	*table
	label, energy int // columns; that of the labels is −1 without them
	width         int

	point, comma int // the first lines with each decimal sign
	sureComma    bool
}

func readEnergies(r io.Reader, o Options) (Energies, error) {
	text, _, err := openText(r, o.Encoding)
	if err != nil {
		return Energies{}, err
	}
	t, err := openTable(text, o.table(), energyTables)
	if err != nil {
		return Energies{}, err
	}
	e := &energyTable{table: t}
	for _, step := range []func() error{e.settleCommas, e.findHeader, e.chooseColumns} {
		if err := step(); err != nil {
			return Energies{}, err
		}
	}
	return e.read()
}

// settleCommas tells a column of numbers such as 1,5 from labels with whole energies.
func (e *energyTable) settleCommas() error {
	if e.tableOptions.separator != "" || e.dialect.separator != ',' || len(e.names.cells) > 1 || len(e.sample) == 0 {
		return nil
	}
	rows, headed := e.sample, e.hasHeader()
	if first := rows[0]; !headed && len(rows) > 1 && isWord(first.cell(len(first.cells)-1)) {
		if rows, headed = rows[1:], true; len(first.cells) > 1 {
			return nil
		}
	}
	if shareOf(rows, func(r row) bool { return decimalComma().MatchString(r.text) }) < 1 {
		if headed && e.names.quoted == 0 && shareOf(rows, func(r row) bool { return len(r.cells) == 2 }) == 1 {
			e.dialect.separator = blanks
			return e.resample()
		}
		if !headed && shareOf(rows, func(r row) bool { return spacedComma().MatchString(r.text) }) == 1 {
			return e.twoSeparators(',', blanks)
		}
		return nil
	}
	noPair := func(r row) bool {
		return len(r.cells) == 1 || r.cells[0] == "-0" || len(r.cells[1]) > 1 && r.cells[1][0] == '0'
	}
	if headed || slices.ContainsFunc(rows, noPair) || len(rows) >= 10 && 2*len(valuesIn(rows, 0)) <= len(rows) {
		e.dialect.separator = '\t'
		return e.resample()
	}
	if countsUp(rows) && shareOf(rows, func(r row) bool { return len(r.cells[1]) == 1 }) > 0 && len(rows) >= 10 {
		return nil
	}
	return errorAt(rows[0].line, "%s may be one number with a decimal comma, or a label and an energy; give --separator tab for the first, or --separator comma for the second", show(rows[0].text))
}

// findHeader takes off a header of unknown names.
func (e *energyTable) findHeader() error {
	if e.hasHeader() || e.header != "" || len(e.sample) < 2 {
		return nil
	}
	first, below := e.sample[0], e.sample[1:]
	name := first.cell(len(first.cells) - 1)
	_, notFloat := strconv.ParseFloat(name, 64) // NaN and inf are floats
	switch {
	case first.cell(0) == "" || notFloat != nil && !isMissing(name) && startsWord(name[0]) && !isDigit(name[0]):
		e.takeHeader()
		e.noteHeader(e.names)
	case len(first.cells) < 3 && isPandasHeader(first) && allIn(below, len(first.cells)-1, func(cell string) bool { return strings.Contains(cell, ".") }) &&
		(len(first.cells) == 1 || !countsUp(e.sample) || len(below) >= 5):
		return errorAt(first.line, "%s may be the header that pandas writes, or an energy; give --header yes or --header no", show(first.text))
	}
	return nil
}

func (e *energyTable) chooseColumns() error {
	if len(e.sample) == 0 {
		return errors.New("the file holds no energy")
	}
	names, first := e.names.cells, e.sample[0]
	e.width = len(first.cells)
	e.label, e.energy = columnNamed(names, nodeNames...), columnNamed(names, energyNames...)
	switch {
	case e.columns != "":
		columns, err := e.chosenColumns(1)
		if err != nil {
			return err
		}
		if e.width, e.energy = math.MaxInt, columns[len(columns)-1]; len(columns) == 2 {
			e.label = columns[0]
		}
	case e.energy >= 0:
		e.width = len(names)
		if e.label < 0 {
			e.label = e.unnamedLabels()
		}
	case e.width > 2:
		return errorAt(first.line, `%s has %d cells, and no header calls one "energy"; name the columns of the label and the energy, as in --columns 1,2`, show(first.text), e.width)
	case e.hasHeader() && e.header == "" && !vagueName().MatchString(plainName(names[len(names)-1])):
		return errorAt(e.names.line, `the header %s has no column "energy"; name that column, after any of labels, as in --columns 1 or --columns 1,2`, show(e.names.text))
	case e.width == 2 && allIn(e.sample, 0, isFraction):
		return errorAt(first.line, "both cells of %s may be energies; write one on each line, or say which is, as in --columns 2", show(first.text))
	default:
		e.label, e.energy = e.width-2, e.width-1
	}
	if e.label == e.energy {
		e.label = -1
	}
	// A label such as #tag starts a row, not a comment, unless the nodes are numbered.
	e.hashtags = e.comments == "" && e.label == 0 && !allIn(e.sample, 0, isInteger)
	if e.hashtags && !e.hasHeader() {
		for _, above := range e.preamble {
			if !isNumber(above.text[strings.LastIndexAny(above.text, " \t,;")+1:]) {
				e.from, e.line = above.end, above.nextLine
			}
		}
	}
	return nil
}

// unnamedLabels returns the column before the energies that holds labels under an unknown name, or −1.
func (e *energyTable) unnamedLabels() int {
	names := e.names.cells
	holdsLabels := func(column int) bool {
		alone := len(names) == column+2 && !measureName().MatchString(plainName(names[column]))
		return column < e.energy && (alone || allIn(e.sample, column, isWord))
	}
	switch {
	case e.firstDataColumn(2) == 1 && allIn(e.sample, 0, isInteger) && holdsLabels(1) &&
		len(valuesIn(e.sample, 1)) == len(e.sample) && shareOf(e.sample, func(r row) bool { return isFraction(r.cell(1)) }) == 0:
		e.notes.add("took the labels from the column %s; --columns picks another", show(names[1]))
		return 1
	case holdsLabels(0) || names[0] == "":
		return 0
	}
	return -1
}

func (e *energyTable) read() (Energies, error) {
	var values []float64
	var labels index
	counting := true // the labels so far are 0, 1, …, and are not yet in the index
	s := e.rows()
	for s.nextRow() {
		if err := e.checkNotWider(s, e.width); err != nil {
			return Energies{}, err
		}
		x, err := e.number(s.cell(e.energy), s.line)
		if err != nil {
			return Energies{}, err
		}
		if e.label >= 0 {
			label := unguarded(s.cell(e.label))
			if n, ok := plainNumber(label); counting && (!ok || n != uint64(len(values))) {
				counting = false
				for v := range values {
					_ = labels.addNew(strconv.AppendInt(nil, int64(v), 10)) // the next call repeats any refusal
				}
			}
			if !counting {
				err = labels.addNew(label)
			}
			if err == nil && !counting && !s.isQuoted(e.label) && s.last && s.pos == len(s.text) && isTotal(string(label)) {
				err = fmt.Errorf("%s looks like a row of totals; take it out, or put its label in quotes", show(s.rowText()))
			}
		}
		if values = append(values, x); err == nil && len(values)%(1<<16) == 0 {
			err = checkPart(len(values), 0, labels.bytes())
		}
		if err != nil {
			return Energies{}, onLine(s.line, err)
		}
	}
	switch {
	case s.err != nil:
		return Energies{}, s.err
	case e.comma > 0 && e.point > 0:
		return Energies{}, errorAt(max(e.comma, e.point), "line %d has a comma in its energy and line %d a point; use one decimal sign, and none for thousands", e.comma, e.point)
	case e.comma > 0 && !e.sureComma && e.dialect.separator != ';':
		return Energies{}, errorAt(e.comma, "the comma may be a decimal sign or may mark thousands; write the energies with decimal points")
	case e.comma > 0:
		e.notes.add("read the commas as decimal signs")
	}
	e.source.warnIfUnended(&e.notes)
	return Energies{Labels: compact(labels.labels), Values: values, Notes: e.notes}, nil
}

// number returns the energy in a cell, and records its decimal sign.
func (e *energyTable) number(cell []byte, line int) (float64, error) {
	text := string(cell)
	if bytes.IndexByte(cell, ',') >= 0 {
		if e.sureComma = e.sureComma || !thousands().Match(cell); e.comma == 0 {
			e.comma = line
		}
		text = strings.Replace(text, ",", ".", 1)
	} else if e.point == 0 && bytes.IndexByte(cell, '.') >= 0 {
		e.point = line
	}
	x, ok := decimal(strings.Replace(text, "−", "-", 1))
	if !ok {
		return 0, errorAt(line, "the energy %s is not a finite number such as -1.5 or 2e-3", show(cell))
	}
	return x, nil
}

// WriteEnergies writes e as CSV with the columns node and energy, in digits that read back exactly.
func WriteEnergies(w io.Writer, e Energies) error {
	if err := e.Labels.check(len(e.Values)); err != nil {
		return err
	}
	labels := spell(e.Labels, cellSpeller(e.Labels, ",", SpreadsheetText))
	out := output{to: w}
	out.text("node,energy\n")
	for v, x := range e.Values {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("node %s has the energy %v, and a file takes only finite ones", show(e.Labels.Label(graph.Node(v))), x)
		}
		out.label("", labels, graph.Node(v), ",")
		out.buffer = strconv.AppendFloat(out.buffer, x, 'g', -1, 64)
		out.text("\n")
	}
	return out.flush()
}
