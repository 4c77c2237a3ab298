package graphio

import (
	"bytes"
	"io"
	"slices"

	"github.com/ergmsim/ergmsim/graph/internal/label"
	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// gmlFile is a GML file as it is read: lists of keys, each with a number, a string or a list.
type gmlFile struct {
	*text.Window
	*declaredGraph
	graphs     int
	isDirected bool
	key        []byte
	fields     label.List // of the node being read: keys and values in turn
	ends       [2][]byte  // of the edge being read
	weight     []byte
	weightRank int
}

type gmlToken int

const (
	gmlEnd gmlToken = iota
	gmlOpen
	gmlClose
	gmlWord
	gmlString
)

var endsGMLWord = func() (ends [256]bool) {
	for c := range ends {
		ends[c] = c <= ' ' || c == '[' || c == ']' || c == '"'
	}
	return ends
}()

func readGML(d *draft, file io.Reader) error {
	g := &gmlFile{Window: text.NewWindow(file), declaredGraph: newDeclaredGraph(d)}
	g.numberIDs = true
	if err := g.readList(0, g.takeTop); err != nil {
		return err
	} else if g.graphs == 0 {
		return text.Errorf(1, `GML holds "graph [ … ]", and this file does not; %s`, otherFormat)
	}
	err := g.finish(false)
	if err == nil && g.isDirected {
		d.Dropped.Directions = d.listed()
	}
	return err
}

// token returns the next token, whose text holds until the next call.
func (g *gmlFile) token() (gmlToken, []byte) {
	for {
		text, i := g.Text, g.Pos
		for i < len(text) && text[i] <= ' ' {
			i++
		}
		g.Pos = i
		if i == len(text) {
			if !g.Extend() {
				return gmlEnd, nil
			}
			continue
		}
		switch text[i] {
		case '[':
			g.Pos++
			return gmlOpen, text[i : i+1]
		case ']':
			g.Pos++
			return gmlClose, text[i : i+1]
		case '"':
			return g.quoted()
		case '#':
			if n := bytes.IndexAny(text[i:], "\r\n"); n >= 0 {
				g.Pos += n
			} else if !g.Extend() {
				g.Pos = len(g.Text)
			}
			continue
		}
		for i < len(text) && !endsGMLWord[text[i]] {
			i++
		}
		if length := i - g.Pos; i < len(text) || !g.Extend() {
			g.Pos += length
			return gmlWord, g.Text[g.Pos-length : g.Pos]
		}
	}
}

// quoted returns the string that opens at pos. It is gmlOpen, with no text, if it never closes.
func (g *gmlFile) quoted() (gmlToken, []byte) {
	for end := 0; ; {
		if end = g.Find(`"`, end+1); end < 0 {
			g.Pos = len(g.Text)
			return gmlOpen, nil
		}
		// GML writes a quote as &quot;, but some programs write \".
		if rest := g.Text[g.Pos:]; rest[end-1] != '\\' || end+1 == len(rest) || text.IsLineEnd(rest[end+1]) || bytes.HasPrefix(bytes.TrimLeft(rest[end+1:], " "), []byte("]")) {
			g.Pos += end + 1
			if bytes.IndexByte(rest[:end], '\\') >= 0 {
				return gmlString, text.WithoutEntities(bytes.ReplaceAll(rest[1:end], []byte(`\"`), []byte(`"`)))
			}
			return gmlString, text.WithoutEntities(rest[1:end])
		}
	}
}

// readList calls take for each entry up to the end of a list, with g.key set.
// For a list inside it, the value is nil and take must read that list.
func (g *gmlFile) readList(depth int, take func(depth int, value []byte) error) error {
	if depth > text.MaxNesting {
		return text.Errorf(g.LineAt(g.Pos), "lists are nested deeper than the limit of %d", text.MaxNesting)
	}
	for {
		kind, key := g.token()
		switch {
		case kind == gmlEnd && depth == 0:
			return g.Fault()
		case key == nil:
			return g.CutOff("a list")
		case kind == gmlClose && depth > 0:
			return nil
		case kind != gmlWord || text.IsDigit(key[0]):
			return text.Errorf(g.LineAt(g.Pos), "GML needs a key here, such as node or id, not %s; %s", text.Show(key), otherFormat)
		}
		g.key = append(g.key[:0], key...)
		kind, value := g.token()
		switch {
		case kind == gmlEnd || kind == gmlOpen && value == nil:
			return g.CutOff("the value of " + text.Show(g.key))
		case kind == gmlClose:
			return text.Errorf(g.LineAt(g.Pos), "the key %s has no value", text.Show(g.key))
		case kind == gmlOpen:
			value = nil
		case value == nil:
			value = []byte{}
		}
		if err := take(depth+1, value); err != nil {
			return err
		}
	}
}

func (g *gmlFile) skip(depth int, value []byte) error {
	if value != nil {
		return nil
	}
	return g.readList(depth, g.skip)
}

func (g *gmlFile) takeTop(depth int, value []byte) error {
	if value != nil || !bytes.EqualFold(g.key, []byte("graph")) {
		return g.skip(depth, value)
	}
	if g.graphs++; g.graphs > 1 {
		return text.Errorf(g.LineAt(g.Pos), "a second graph starts here; save each in a file of its own")
	}
	return g.readList(depth, g.takeInGraph)
}

func (g *gmlFile) takeInGraph(depth int, value []byte) error {
	isNode, isEdge := string(g.key) == "node", string(g.key) == "edge"
	if string(g.key) == "directed" {
		g.isDirected = string(value) == "1"
	}
	if value != nil || !isNode && !isEdge {
		if value == nil && (bytes.EqualFold(g.key, []byte("node")) || bytes.EqualFold(g.key, []byte("edge"))) {
			return text.Errorf(g.LineAt(g.Pos), "GML spells %s in lower case", text.Show(g.key))
		}
		return g.skip(depth, value)
	}
	line := g.LineAt(g.Pos)
	if isNode {
		return g.readNode(depth, line)
	}
	g.ends[0], g.ends[1], g.weight, g.weightRank = g.ends[0][:0], g.ends[1][:0], g.weight[:0], 0
	if err := g.readList(depth, g.takeInEdge); err != nil {
		return err
	}
	return g.edge(g.ends[0], g.ends[1], g.weight, false, line)
}

// skipInner passes a list inside a node or an edge.
func (g *gmlFile) skipInner(depth int) error {
	if string(g.key) == "node" || string(g.key) == "edge" {
		return text.Errorf(g.LineAt(g.Pos), "this %s lies inside another node or edge; a ] is missing above", g.key)
	}
	return g.skip(depth, nil)
}

func (g *gmlFile) takeInEdge(depth int, value []byte) error {
	if value == nil {
		return g.skipInner(depth)
	}
	end := &g.ends[0]
	switch string(g.key) {
	case "target":
		end = &g.ends[1]
		fallthrough
	case "source":
		if len(*end) > 0 {
			return text.Errorf(g.LineAt(g.Pos), "this edge has a second %s", g.key)
		}
		*end = append(*end, value...)
	default:
		if rank := weightRank(g.key); rank > g.weightRank {
			g.weight, g.weightRank = append(g.weight[:0], value...), rank
		}
	}
	return nil
}

func (g *gmlFile) takeInNode(depth int, value []byte) error {
	if value == nil {
		return g.skipInner(depth)
	}
	g.fields.Add(g.key)
	g.fields.Add(value)
	if size := len(g.fields.Bytes) + 2*g.fields.Count(); size > label.MaxBytes {
		return text.OnLine(g.LineAt(g.Pos), text.CheckLength("node", size, 32))
	}
	return nil
}

func (g *gmlFile) readNode(depth, line int) error {
	g.fields.Reset()
	if err := g.readList(depth, g.takeInNode); err != nil {
		return err
	}
	var id []byte
	for i := 0; i < g.fields.Count() && id == nil; i += 2 {
		if string(g.fields.At(i)) == "id" {
			id = g.fields.At(i + 1)
		}
	}
	v, err := g.node(id, line)
	for i := 0; i < g.fields.Count() && err == nil; i += 2 {
		key := g.fields.At(i)
		if g.attributes.meet(key); g.isAskedFor(key) && len(g.attributes.values[string(key)].at(v)) > 0 {
			return text.Errorf(line, "this node has several values of %s; list overlapping communities in a file of their own", text.Show(key))
		}
		if string(key) == "isGroup" && string(g.fields.At(i+1)) != "0" {
			g.boxes = append(g.boxes, v)
		}
		err = g.describe(v, string(key), g.fields.At(i+1), line)
	}
	return err
}

func (g *gmlFile) isAskedFor(attribute []byte) bool {
	return g.options.Attribute == string(attribute) || slices.Contains(g.options.Attributes, string(attribute))
}
