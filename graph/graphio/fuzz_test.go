package graphio

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// claimsMuch tells of a count that would be honest but slow: millions of isolated nodes.
func claimsMuch(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), func(digits string) bool {
		return len(digits) > 4 && len(digits) < 14
	}) || strings.Contains(text, "+")
}

// FuzzRead holds every reader to this: it refuses a text, or gives a graph that all formats give back.
func FuzzRead(f *testing.F) {
	formats := append(FormatNames(), "")
	for _, c := range allCases() {
		format, _ := detectFormat([]byte(c.text), filepath.Ext(c.name))
		f.Add(c.text, uint8(slices.Index(formats, string(cmp.Or(c.options.Format, format)))), uint8(0), c.options.Columns)
	}
	f.Fuzz(func(t *testing.T, text string, format, choice uint8, columns string) {
		o := Options{Format: Format(formats[int(format)%len(formats)]), Header: []string{"", "", "yes", "no"}[choice%4], Labels: []string{"", "", "text", "numbers"}[choice>>2%4],
			Weights: []string{"", "", "positive", "all"}[choice>>4%4], TwoMode: choice>>6 == 3, Columns: columns, Attribute: "side"}
		if claimsMuch(text) && (o.Format != EdgeList || strings.ContainsAny(text, "#%")) {
			t.Skip()
		}
		if n, err := Read(strings.NewReader(text), "", o); err == nil {
			checkRoundTrip(t, n)
			_, _ = n.Communities()
		}
	})
}

func FuzzReadCommunities(f *testing.F) {
	var networks []*Network
	for _, text := range []string{sixNumbers, path, fullNames, labelled, "source,target\n"} {
		networks = append(networks, mustRead(f, text, Options{}))
	}
	for i, c := range communityCases {
		f.Add(c.text, uint8(i), "")
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8, columns string) {
		n := networks[choice%5]
		o := CommunityOptions{Layout: []string{"", "pairs", "lines", "named", "column"}[choice/5%5], Header: []string{"", "yes", "no"}[choice/25%3], Columns: columns}
		c, _ := ReadCommunities(strings.NewReader(text), "", n, o)
		for _, members := range c.Members {
			if len(members) == 0 || !slices.IsSorted(members) || int(slices.Max(members)) >= n.Graph.Nodes() || len(c.Names) != len(c.Members) {
				t.Fatalf("got %+v", c)
			}
		}
	})
}

func FuzzReadEnergies(f *testing.F) {
	for _, c := range energyCases {
		f.Add(c.text, uint8(0), c.options.Columns)
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8, columns string) {
		if e, err := ReadEnergies(strings.NewReader(text), "", Options{Header: []string{"", "yes", "no"}[choice%3], Columns: columns}); err == nil {
			checkEnergiesRoundTrip(t, e)
		}
	})
}
