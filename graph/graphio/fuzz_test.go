package graphio

import (
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/graph"
)

// claimsMuch tells of a count that would be honest but slow: millions of isolated nodes.
func claimsMuch(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), func(digits string) bool {
		return len(digits) > 4 && len(digits) < 14
	}) || strings.Contains(text, "+")
}

// FuzzRead holds every reader to this: it refuses a text, or gives a graph that all formats give back.
func FuzzRead(f *testing.F) {
	formats := []Format{"", EdgeList, MatrixMarket, GML, GraphML, Pajek, METIS}
	for _, c := range slices.Concat(edgeListCases, formatCases) {
		ext, _ := extension(c.name)
		f.Add(c.text, uint8(max(slices.Index(formats, extensions[ext]), 0)), c.options.Columns)
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8, columns string) {
		o := Options{Format: formats[choice%8%7], Header: []string{"", "", "yes", "no"}[choice>>3%4], Labels: []string{"", "", "text", "numbers"}[choice>>5%4], Columns: columns, Attribute: "side"}
		if claimsMuch(text) && (o.Format != EdgeList || strings.ContainsAny(text, "#%")) {
			t.Skip()
		}
		if n, err := Read(strings.NewReader(text), "", o); err == nil {
			checkRoundTrip(t, n)
			_, _ = n.Communities()
		}
	})
}

// FuzzScanPairs compares the fast path with the general scanner.
func FuzzScanPairs(f *testing.F) {
	f.Add("1 2\n30\t4 \r\n5 6 7\n", false, uint8(0))
	f.Add("1,2,0.5\n3,4,1e-3\n", true, uint8(1))
	f.Fuzz(func(t *testing.T, text string, commas bool, extra uint8) {
		fast := scanner{dialect: dialect{separator: blanks, tailsAfter: 2}, text: []byte(text + strings.Repeat("\n", 32)), last: true}
		if commas {
			fast.separator = ','
		}
		slow, width := fast, 2+int(extra%3)
		for _, e := range fast.scanPairs(nil, pairRows{width: width, span: smallNumbers}) {
			slow.next()
			u, uPlain := plainNumber(slow.cell(0))
			v, vPlain := plainNumber(slow.cell(1))
			if !uPlain || !vPlain || e != (graph.Edge{U: graph.Node(u), V: graph.Node(v)}) || len(slow.cells) != width || isZero(slow.cell(2)) {
				t.Fatalf("took %q for %v", slow.cells, e)
			}
		}
		if fast.pos != slow.pos || fast.nextLine != slow.nextLine {
			t.Fatalf("at byte %d and line %d, want %d and %d", fast.pos, fast.nextLine, slow.pos, slow.nextLine)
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
		o := CommunityOptions{Layout: []string{"", "pairs", "lines"}[choice/5%3], Header: []string{"", "yes", "no"}[choice/15%3], Columns: columns}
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
