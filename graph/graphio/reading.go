package graphio

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Reading tells how a file was read.
type Reading struct {
	Format    Format // of a graph; "table", "json" or "attribute" for communities and energies
	Layout    string // of a table of communities: "pairs", "lines", "named" or "column"
	Separator string // of a table, as Options has it
	Header    int    // the line of its header, or 0
	Columns   []Column
	Part      string // the network or relation of a Pajek file that the options picked
	NodeTable string // the path of the node table
}

// Column is a column of a table that was used.
type Column struct {
	Role   string // "source", "target", "weight", "node", "community" or "energy"
	Number int    // from 1
	Name   string // in the header
}

func tableReading(format Format, t *layout.Table) Reading {
	return Reading{Format: format, Separator: t.SeparatorName(), Header: t.Header.Line}
}

// use records the role of a column, unless that is −1.
func (r *Reading) use(t *layout.Table, role string, column int) {
	if column >= 0 {
		r.Columns = append(r.Columns, Column{role, column + 1, t.Header.Cell(column)})
	}
}

// String returns the reading in one line.
func (r Reading) String() string {
	parts := []string{cmp.Or(r.Layout, string(r.Format))}
	if r.Separator != "" && r.Header > 0 {
		parts = append(parts, "separator "+r.Separator, fmt.Sprint("header on line ", r.Header))
	} else if r.Separator != "" {
		parts = append(parts, "separator "+r.Separator, "no header")
	}
	for _, c := range r.Columns {
		part := fmt.Sprintf("%s in column %d", c.Role, c.Number)
		if c.Name != "" && !strings.EqualFold(c.Name, c.Role) {
			part += " (" + text.Show(c.Name) + ")"
		}
		parts = append(parts, part)
	}
	if r.Part != "" {
		parts = append(parts, r.Part)
	}
	if r.NodeTable != "" {
		parts = append(parts, "nodes from "+r.NodeTable)
	}
	return strings.Join(parts, ", ")
}

// Dropped counts what a file held and a simple graph does not.
type Dropped struct {
	Directions int64 // listed edges that the file calls directed
	Weights    int64 // listed edges that had a weight
	Light      int64 // listed pairs that their weight made no edge
	Loops      int64
	Repeats    int64 // later listings of an edge, in either direction
}

func (d *Dropped) add(other Dropped) {
	d.Weights, d.Light = d.Weights+other.Weights, d.Light+other.Light
}

func (d *Dropped) notes() (told text.Notes) {
	told.Count("left out %s by weight", d.Light, "listed pair")
	told.Count("dropped the direction of %s", d.Directions, "edge")
	told.Count("dropped the weight of %s", d.Weights, "edge")
	told.Count("dropped %s", d.Loops, "loop")
	told.Count("dropped %s, in either direction", d.Repeats, "repeated edge")
	return told
}
