package graphio

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/graph/internal/layout"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// Options settles what a file leaves open. With the zero value, a reader follows
// the rules of docs/files.md, or returns an Error that names the field to set.
type Options struct {
	Format     Format
	Threads    budget.Threads
	Attribute  string   // the node attribute to keep for Network.Communities
	Attributes []string // further ones, for Network.CommunitiesBy
	Header     string   // "yes" or "no"
	Separator  string   // "comma", "semicolon", "tab", "space" or one character
	Columns    string   // the nodes' and perhaps the weight's, by name or from 1, as in "from,to" or "2,3,5"
	Encoding   string   // a name such as "windows-1252"; UTF-8 by default
	Comments   string   // the characters that start a comment line, or "none"
	Labels     string   // "text" keeps 7, 07 and 7.0 apart, "numbers" makes them one node
	Weights    string   // which listed pairs are edges: those of "positive" weight, or "all"
	MinWeight  *float64 // if not nil, those of at least this weight
	TwoMode    bool     // first and second ends are different kinds of node, even where their labels coincide
	Network    string   // of a Pajek project: its name, or its place from 1
	Relation   string   // of a Pajek network: its name or number, or "all"
	NodeTable  string   // the path of a table of all nodes of an edge list, or "none"; see ReadFile
}

func (o *Options) table() layout.Options {
	return layout.Options{Header: o.Header, Separator: o.Separator, Columns: o.Columns, Comments: o.Comments}
}

func (o *Options) check() error {
	if o.MinWeight != nil && (o.Weights != "" || math.IsNaN(*o.MinWeight)) {
		return fmt.Errorf("give either %s, or %s with a number", text.Option("Weights", ""), text.Option("MinWeight", ""))
	}
	return cmp.Or(text.CheckChoice("Format", string(o.Format), FormatNames()...),
		text.CheckChoice("Labels", o.Labels, "text", "numbers"), text.CheckChoice("Weights", o.Weights, "positive", "all"))
}

// CommunityOptions is Options for a file of communities.
type CommunityOptions struct {
	Layout    string // "pairs", "lines", "named" or "column"
	Header    string
	Separator string
	Columns   string // the node's, then the community's
	Encoding  string
}

// Error is a refusal of a file. Its message may name fields of the options.
type Error struct {
	File string
	err  error
}

func (e *Error) Error() string {
	return e.Worded(func(field, value string) string {
		if value == "" {
			return "the option " + field
		}
		return fmt.Sprintf("the option %s = %q", field, value)
	})
}

// Worded returns the message with each option as spell has it. The value is empty where none is advised.
func (e *Error) Worded(spell func(field, value string) string) string {
	between := ": "
	if at, ok := errors.AsType[*text.LineError](e.err); ok && at.Line > 0 {
		between = ", "
	}
	return cmp.Or(e.File, "standard input") + between + text.Word(e.err.Error(), spell)
}

func (e *Error) Unwrap() error { return e.err }

// inFile makes err, if there is one, an Error.
func inFile(name string, err error) error {
	if _, already := errors.AsType[*Error](err); err == nil || already {
		return err
	}
	return &Error{name, err}
}
