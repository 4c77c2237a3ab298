package graphio

import (
	"bytes"
	"io"
	"strconv"
)

// gmlFile is a GML file as it is read: lists of keys, each with a number, a string or a list.
type gmlFile struct {
	*window
	declaredGraph
	graphs     int
	isDirected bool
	key        []byte
	fields     texts     // of the node being read: keys and values in turn
	ends       [2][]byte // of the edge being read
	hasWeight  bool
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

func readGML(text io.Reader, o Options) (*Network, error) {
	g := &gmlFile{window: newWindow(text)}
	g.attributes.want(o)
	if err := g.readList(0, g.takeTop); err != nil {
		return nil, err
	}
	if g.graphs == 0 {
		return nil, errorAt(1, `GML holds "graph [ … ]", and this file does not; give --input-format for another format`)
	}
	if g.isDirected {
		g.directed = g.edges.len() + int64(len(g.waiting)/2)
	}
	return g.network(o.Threads, false)
}

// token returns the next token, whose text holds until the next call.
func (g *gmlFile) token() (gmlToken, []byte) {
	for {
		text, i := g.text, g.pos
		for i < len(text) && text[i] <= ' ' {
			i++
		}
		g.pos = i
		if i == len(text) {
			if !g.extend() {
				return gmlEnd, nil
			}
			continue
		}
		switch text[i] {
		case '[':
			g.pos++
			return gmlOpen, text[i : i+1]
		case ']':
			g.pos++
			return gmlClose, text[i : i+1]
		case '"':
			return g.quoted()
		case '#':
			if n := bytes.IndexAny(text[i:], "\r\n"); n >= 0 {
				g.pos += n
			} else if !g.extend() {
				g.pos = len(g.text)
			}
			continue
		}
		for i < len(text) && !endsGMLWord[text[i]] {
			i++
		}
		if length := i - g.pos; i < len(text) || !g.extend() {
			g.pos += length
			return gmlWord, g.text[g.pos-length : g.pos]
		}
	}
}

// quoted returns the string that opens at pos. It is gmlOpen, with no text, if it never closes.
func (g *gmlFile) quoted() (gmlToken, []byte) {
	for end := 0; ; {
		if end = g.find(`"`, end+1); end < 0 {
			g.pos = len(g.text)
			return gmlOpen, nil
		}
		// GML writes a quote as &quot;, but some programs write \".
		if rest := g.text[g.pos:]; rest[end-1] != '\\' || end+1 == len(rest) || isLineEnd(rest[end+1]) || bytes.HasPrefix(bytes.TrimLeft(rest[end+1:], " "), []byte("]")) {
			g.pos += end + 1
			if bytes.IndexByte(rest[:end], '\\') >= 0 {
				return gmlString, withoutEntities(bytes.ReplaceAll(rest[1:end], []byte(`\"`), []byte(`"`)))
			}
			return gmlString, withoutEntities(rest[1:end])
		}
	}
}

// readList calls take for each entry up to the end of a list, with g.key set.
// For a list inside it, the value is nil and take must read that list.
func (g *gmlFile) readList(depth int, take func(depth int, value []byte) error) error {
	if depth > maxNesting {
		return errorAt(g.lineAt(g.pos), "lists are nested deeper than the limit of %d", maxNesting)
	}
	for {
		kind, key := g.token()
		switch {
		case kind == gmlEnd && depth == 0:
			return g.fault()
		case key == nil:
			return g.cutOff("a list")
		case kind == gmlClose && depth > 0:
			return nil
		case kind != gmlWord || isDigit(key[0]):
			return errorAt(g.lineAt(g.pos), "GML needs a key here, such as node or id, not %s; give --input-format for another format", show(key))
		}
		g.key = append(g.key[:0], key...)
		kind, value := g.token()
		switch {
		case kind == gmlEnd || kind == gmlOpen && value == nil:
			return g.cutOff("the value of " + show(g.key))
		case kind == gmlClose:
			return errorAt(g.lineAt(g.pos), "the key %s has no value", show(g.key))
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
		return errorAt(g.lineAt(g.pos), "a second graph starts here; save each in a file of its own")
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
			return errorAt(g.lineAt(g.pos), "GML spells %s in lower case", show(g.key))
		}
		return g.skip(depth, value)
	}
	line := g.lineAt(g.pos)
	if isNode {
		return g.readNode(depth, line)
	}
	g.ends[0], g.ends[1], g.hasWeight = g.ends[0][:0], g.ends[1][:0], false
	if err := g.readList(depth, g.takeInEdge); err != nil {
		return err
	}
	if g.hasWeight {
		g.weighted++
	}
	return g.edge(gmlID(g.ends[0]), gmlID(g.ends[1]), line)
}

// skipInner passes a list inside a node or an edge.
func (g *gmlFile) skipInner(depth int) error {
	if string(g.key) == "node" || string(g.key) == "edge" {
		return errorAt(g.lineAt(g.pos), "this %s lies inside another node or edge; a ] is missing above", g.key)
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
			return errorAt(g.lineAt(g.pos), "this edge has a second %s", g.key)
		}
		*end = append(*end, value...)
	case "weight", "value":
		g.hasWeight = true
	}
	return nil
}

func (g *gmlFile) takeInNode(depth int, value []byte) error {
	if value == nil {
		return g.skipInner(depth)
	}
	g.fields.add(g.key)
	g.fields.add(value)
	if size := len(g.fields.bytes); size > maxLabel {
		return onLine(g.lineAt(g.pos), checkLength("node", size, 32))
	}
	return nil
}

// gmlID returns an id in the spelling that makes 7.0 and 7 the same.
func gmlID(id []byte) []byte {
	if len(id) > 0 && isDigit(id[0]) && !allDigits(id) {
		if n, ok := wholeNumber(string(id)); ok {
			return strconv.AppendUint(nil, n, 10)
		}
	}
	return id
}

func (g *gmlFile) readNode(depth, line int) error {
	g.fields.reset()
	if err := g.readList(depth, g.takeInNode); err != nil {
		return err
	}
	var id []byte
	for i := 0; i < g.fields.count() && id == nil; i += 2 {
		if string(g.fields.at(i)) == "id" {
			id = gmlID(g.fields.at(i + 1))
		}
	}
	if len(id) == 0 {
		return errorAt(line, "a node needs an id")
	}
	v, err := g.node(id, line)
	for i := 0; i < g.fields.count() && err == nil; i += 2 {
		key := g.fields.at(i)
		if g.attributes.meet(key); g.attributes.values[string(key)] != nil && len(g.attributes.values[string(key)].at(v)) > 0 {
			return errorAt(line, "this node has several values of %s; list overlapping communities in a file of their own", show(key))
		}
		err = g.describe(v, string(key), g.fields.at(i+1), line)
	}
	return err
}
