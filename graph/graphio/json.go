package graphio

import (
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/ergmsim/ergmsim/graph/internal/text"
)

// jsonFile is a node-link document as it is read, as NetworkX and D3 write it.
type jsonFile struct {
	*text.JSON
	*declaredGraph
	nodes      int
	hasNumbers bool // some node's id is a JSON number
	link       struct{ Source, Target, Weight, Sign, Value text.Value }
}

const nodeLinkShape = `a node-link graph: {"nodes": [{"id": "a"}, …], "links": [{"source": "a", "target": "b"}, …]}`

func readJSON(d *draft, file io.Reader) error {
	j := &jsonFile{JSON: text.NewJSON(file), declaredGraph: newDeclaredGraph(d)}
	var directed, hasNodes, hasLinks bool
	err := j.Each('{', func(key string) error {
		switch key {
		case "directed":
			return j.Decode(&directed)
		case "nodes":
			hasNodes = true
			return j.Each('[', j.takeNode)
		case "links", "edges":
			hasLinks = true
			return j.Each('[', j.takeLink)
		}
		return j.Skip()
	})
	if err == nil && (!hasNodes || !hasLinks) {
		err = text.ErrShape
	}
	if err = j.Finish(err, nodeLinkShape); err == nil {
		err = j.finish(true)
	}
	if err == nil && directed {
		d.Dropped.Directions = d.listed()
	}
	return err
}

// takeNode takes a node, which goes by its id, else its name, else its place.
func (j *jsonFile) takeNode(string) error {
	var fields map[string]text.Value
	if err := j.Decode(&fields); err != nil {
		return err
	}
	id, ok := fields["id"]
	if !ok {
		id, ok = fields["name"]
	}
	if !ok {
		id.Text = strconv.AppendInt(nil, int64(j.nodes), 10)
	}
	j.nodes, j.hasNumbers = j.nodes+1, j.hasNumbers || !id.IsString
	v, err := j.node(id.Text, noLine)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		j.attributes.meet([]byte(name))
		if err == nil {
			err = j.describe(v, name, fields[name].Text, noLine)
		}
	}
	return err
}

func (j *jsonFile) takeLink(string) error {
	l := &j.link
	for _, value := range []*text.Value{&l.Source, &l.Target, &l.Weight, &l.Sign, &l.Value} {
		value.Text = value.Text[:0]
	}
	if err := j.Decode(l); err != nil {
		return err
	}
	weight := l.Weight.Text
	for _, other := range [][]byte{l.Sign.Text, l.Value.Text} {
		if len(weight) == 0 {
			weight = other
		}
	}
	return j.edge(j.end(l.Source), j.end(l.Target), weight, false, noLine)
}

// end returns the id that an end of a link stands for. Where all ids are strings, a number is a node's place.
func (j *jsonFile) end(value text.Value) []byte {
	if place, ok := text.PlainNumber(value.Text); ok && !value.IsString && !j.hasNumbers && place < uint64(j.nodes) {
		if _, isID := j.ids.Find(value.Text); !isID {
			return j.ids.Labels.At(int(place))
		}
	}
	return value.Text
}
