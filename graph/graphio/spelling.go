package graphio

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// This file judges labels that may be one node in two spellings, or no node at all.

// maxStrays is how many words among numbered nodes look like an accident.
const maxStrays = 4

// census sorts the labels of an index into kinds as they are met.
type census struct {
	words   int       // labels that are not whole numbers
	first   []mention // the first few of those, without their text
	unusual []mention // labels that are in doubt or differ from their usualSpelling, without their text
}

func (c *census) meet(m *mention) {
	if isPlain(m.label) {
		return
	}
	label, place := string(m.label), mention{id: m.id, line: m.line}
	if !isInteger(label) {
		if c.words++; len(c.first) < maxStrays+2 {
			c.first = append(c.first, place)
		}
	}
	if usualSpelling(label) != label || isRounded(label) || isMissing(label) {
		c.unusual = append(c.unusual, place)
	}
}

// forget takes out the words with numbers below count.
func (c *census) forget(count int) {
	isEarly := func(m mention) bool { return int(m.id) < count }
	c.words, c.first, c.unusual = c.words-count, slices.DeleteFunc(c.first, isEarly), slices.DeleteFunc(c.unusual, isEarly)
}

// usualSpelling returns what a reader would take a label for: 7 for 7.0 or 007,
// and text without the differences that do not show.
func usualSpelling(label string) string {
	if n, ok := wholeNumber(label); ok {
		return strconv.FormatUint(n, 10)
	}
	if strings.ContainsFunc(label, func(r rune) bool { return r > unicode.MaxASCII }) {
		label = invisibles.Replace(norm.NFC.String(label))
	}
	return strings.TrimSpace(label)
}

var (
	invisibles     = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "")
	wholeThousands = lazily(`^[1-9]\d{0,2}[.,]000$`)
	// A spreadsheet keeps six digits of a number of twelve or more, and a float keeps about sixteen.
	rounded = lazily(`^[1-9][.,]\d{1,5}E\+1[1-9]$|^[1-9][.,]\d+[eE]\+1[6-9]$`)
)

func isRounded(label string) bool {
	return strings.Contains(label, "+") && rounded().MatchString(label)
}

func (n *numbering) text(m mention) string { return string(n.index.labels.at(int(m.id))) }

// refuseStrays refuses labels that are likelier an accident than a node.
func (n *numbering) refuseStrays(smalls int, spelling string) error {
	c := &n.census
	for _, m := range c.unusual {
		if label := n.text(m); isRounded(label) {
			return errorAt(m.line, "the label %s is a long number that has been rounded, which can merge nodes; export the labels as text, or give --labels text", show(label))
		} else if isMissing(label) {
			return errorAt(m.line, "the label %s stands for a missing value; take out its rows, or give --labels text if it is a node", show(label))
		}
	}
	numbers := smalls + n.index.labels.count() - n.dropped - c.words
	if c.words > 0 && (spelling == "numbers" || c.words <= maxStrays && numbers >= 3 && numbers > c.words) {
		return errorAt(c.first[0].line, "the label %s is not a whole number, as the others are; take out a title, a second header or other text, or give --labels text if it is a node", show(n.text(c.first[0])))
	}
	return nil
}

// asNumbers returns the value of each label in the index, if all are whole numbers that may be respelled.
func (n *numbering) asNumbers(smalls int, spelling string, told *notes) (values []uint64, ok bool) {
	c := &n.census
	// Zeros in front may be part of a code, and 3.000 beside 999 may be three thousand.
	inDoubt := func(m mention) bool {
		return allDigits(n.text(m)) || smalls > 0 && wholeThousands().MatchString(n.text(m))
	}
	if c.words > 0 || len(c.unusual) > 0 && spelling != "numbers" && (spelling == "text" || slices.ContainsFunc(c.unusual, inDoubt)) {
		return nil, false
	}
	for i := n.dropped; i < n.index.labels.count(); i++ {
		value, ok := plainNumber(n.index.labels.at(i))
		if !ok {
			if value, ok = wholeNumber(string(n.index.labels.at(i))); !ok {
				return nil, false
			}
		}
		values = append(values, value)
	}
	if len(c.unusual) > 0 {
		told.add("read labels such as %s as whole numbers", show(n.text(c.unusual[0])))
	}
	return values, true
}

// findTwins maps each label that differs from another only in ways that do not
// show to that one. It refuses two spellings of one number.
func (n *numbering) findTwins(small *numberSet, told *notes) (twins map[int]int, err error) {
	twins, spelled := map[int]int{}, map[string]uint32{}
	for _, m := range n.census.unusual {
		label := n.text(m)
		usual := usualSpelling(label)
		twin, found := n.index.find([]byte(usual))
		if found = found && int(twin) >= n.dropped && usualSpelling(usual) == usual; !found {
			twin, found = spelled[usual]
		}
		if value, isNumber := plainNumber(usual); isNumber && (found || small.has(value)) {
			return nil, errorAt(m.line, "the label %s may be the node %s, or another; give --labels numbers if they are one, or --labels text if they are two", show(label), usual)
		} else if found {
			twins[int(m.id)] = int(twin)
		} else {
			spelled[usual] = m.id
		}
	}
	told.count("joined %s to another that looks the same", int64(len(twins)), "label")
	return twins, nil
}

var typewriter = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "‐", "-", "–", "-", "—", "-")

// noteLookalikes tells of two labels that differ only in case, width, the style of
// quotes or dashes, or a full stop. It looks only in a list that is short enough to have been typed.
func noteLookalikes(labels *texts, told *notes) {
	const typed = 20_000
	if labels.count() > typed {
		return
	}
	seen := map[string]int{}
	for i := range labels.count() {
		folded := strings.TrimSuffix(typewriter.Replace(strings.ToLower(norm.NFKC.String(string(labels.at(i))))), ".")
		if earlier, found := seen[folded]; found {
			told.add("kept labels as alike as %s and %s apart", show(labels.at(earlier)), show(labels.at(i)))
			return
		}
		seen[folded] = i
	}
}
