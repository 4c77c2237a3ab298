package label

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ergmsim/ergmsim/graph/internal/text"
	"golang.org/x/text/unicode/norm"
)

// This file judges labels that may be one node in two spellings, or no node at all.

// maxStrays is how many words among numbered nodes look like an accident.
const maxStrays = 4

// census sorts the labels of an index into kinds as they are met.
type census struct {
	words   int       // labels that are not whole numbers
	first   Mention   // the first of those, without its text
	unusual []Mention // labels that are in doubt or differ from their Usual spelling, without their text
}

func (c *census) meet(m *Mention) {
	if text.IsPlain(m.label) {
		return
	}
	label, place := string(m.label), Mention{ID: m.ID, Line: m.Line}
	if !text.IsInteger(label) {
		if c.words++; c.words == 1 {
			c.first = place
		}
	}
	if Usual(label) != label || isRounded(label) || text.IsMissing(label) {
		c.unusual = append(c.unusual, place)
	}
}

// Usual returns what a reader would take a label for: 7 for 7.0 or 007,
// and text without the differences that do not show.
func Usual(label string) string {
	if n, ok := text.WholeNumber(label); ok {
		return strconv.FormatUint(n, 10)
	}
	if strings.ContainsFunc(label, func(r rune) bool { return r > unicode.MaxASCII }) {
		label = invisibles.Replace(norm.NFC.String(label))
	}
	return strings.TrimSpace(label)
}

var (
	asText         = text.Option("Labels", "text")
	invisibles     = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "")
	wholeThousands = text.Lazily(`^[1-9]\d{0,2}[.,]000$`)
	// A spreadsheet keeps six digits of a number of twelve or more, and a float keeps about sixteen.
	rounded = text.Lazily(`^[1-9][.,]\d{1,5}E\+1[1-9]$|^[1-9][.,]\d+[eE]\+1[6-9]$`)
)

func isRounded(label string) bool {
	return strings.Contains(label, "+") && rounded().MatchString(label)
}

func (n *Numbering) text(m Mention) string { return string(n.index.Labels.At(int(m.ID))) }

// refuseStrays refuses labels that are likelier an accident than a node.
func (n *Numbering) refuseStrays(smalls int, spelling string) error {
	c := &n.census
	for _, m := range c.unusual {
		if label := n.text(m); isRounded(label) {
			return text.Errorf(m.Line, "the label %s is a long number that has been rounded, which can merge nodes; export the labels as text, or give %s", text.Show(label), asText)
		} else if text.IsMissing(label) {
			return text.Errorf(m.Line, "the label %s stands for a missing value; take out its rows, or give %s if it is a node", text.Show(label), asText)
		}
	}
	numbers := smalls + n.index.Labels.Count() - c.words
	if c.words > 0 && (spelling == "numbers" || c.words <= maxStrays && numbers >= 3 && numbers > c.words) {
		return text.Errorf(c.first.Line, "the label %s is not a whole number, as the others are; take out a title, a second header or other text, or give %s if it is a node", text.Show(n.text(c.first)), asText)
	}
	return nil
}

// asNumbers returns the value of each label in the index, if all are whole numbers that may be respelled.
func (n *Numbering) asNumbers(smalls int, spelling string, told *text.Notes) (values []uint64, ok bool) {
	c := &n.census
	// Zeros in front may be part of a code, and 3.000 beside 999 may be three thousand.
	inDoubt := func(m Mention) bool {
		return text.AllDigits(n.text(m)) || smalls > 0 && wholeThousands().MatchString(n.text(m))
	}
	if c.words > 0 || len(c.unusual) > 0 && spelling != "numbers" && (spelling == "text" || slices.ContainsFunc(c.unusual, inDoubt)) {
		return nil, false
	}
	for i := range n.index.Labels.Count() {
		value, ok := text.PlainNumber(n.index.Labels.At(i))
		if !ok {
			if value, ok = text.WholeNumber(string(n.index.Labels.At(i))); !ok {
				return nil, false
			}
		}
		values = append(values, value)
	}
	if len(c.unusual) > 0 {
		told.Add("read labels such as %s as whole numbers", text.Show(n.text(c.unusual[0])))
	}
	return values, true
}

// findTwins maps each label that differs from another only in ways that do not
// show to that one. It refuses two spellings of one number.
func (n *Numbering) findTwins(small *numberSet, told *text.Notes) (twins map[int]int, err error) {
	twins, spelled := map[int]int{}, map[string]uint32{}
	for _, m := range n.census.unusual {
		label := n.text(m)
		usual := Usual(label)
		twin, found := n.index.Find([]byte(usual))
		if found = found && Usual(usual) == usual; !found {
			twin, found = spelled[usual]
		}
		if value, isNumber := text.PlainNumber(usual); isNumber && (found || small.has(value)) {
			return nil, text.Errorf(m.Line, "the label %s may be the node %s, or another; give %s if they are one, or %s if they are two", text.Show(label), usual, text.Option("Labels", "numbers"), asText)
		} else if found {
			twins[int(m.ID)] = int(twin)
		} else {
			spelled[usual] = m.ID
		}
	}
	told.Count("joined %s to another that looks the same", int64(len(twins)), "label")
	return twins, nil
}

var typewriter = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "‐", "-", "–", "-", "—", "-")

// NoteLookalikes tells of two labels that differ only in case, width, the style of
// quotes or dashes, or a full stop. It looks only in a list that is short enough to have been typed.
func NoteLookalikes(labels *List, told *text.Notes) {
	const typed = 20_000
	if labels.Count() > typed {
		return
	}
	seen := map[string]int{}
	for i := range labels.Count() {
		folded := strings.TrimSuffix(typewriter.Replace(strings.ToLower(norm.NFKC.String(string(labels.At(i))))), ".")
		if earlier, found := seen[folded]; found {
			told.Add("kept labels as alike as %s and %s apart", text.Show(labels.At(earlier)), text.Show(labels.At(i)))
			return
		}
		seen[folded] = i
	}
}
