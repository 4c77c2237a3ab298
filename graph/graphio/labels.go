package graphio

import (
	"github.com/ergmsim/ergmsim/graph"
	"github.com/ergmsim/ergmsim/graph/internal/label"
)

// Labels names the nodes of a graph. The zero value names them "0", "1", ….
type Labels struct{ names label.Names }

var fromOne = Labels{label.Names{First: 1}}

// NewLabels returns the labels that give node v the name names[v].
func NewLabels(names []string) Labels { return Labels{label.New(names)} }

// Label returns the name of node v.
func (l Labels) Label(v graph.Node) string { return l.names.Label(v) }

// Append adds the name of node v to dst.
func (l Labels) Append(dst []byte, v graph.Node) []byte { return l.names.Append(dst, v) }

// Permuted returns the labels in which node i has the name of node order[i].
func (l Labels) Permuted(order []graph.Node) Labels { return Labels{l.names.Permuted(order)} }

// SpreadsheetText returns a label with an apostrophe before it if a spreadsheet
// would otherwise run it as a formula. The readers take that apostrophe off.
func SpreadsheetText(name string) string { return label.Guarded(name) }
