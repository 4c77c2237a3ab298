package graphio

import (
	"bytes"
	"fmt"
)

// xmlScanner reads the tags of an XML document in place, and checks that they
// nest. It is many times as fast as encoding/xml. It expands no entity that a
// document defines, and fetches nothing.
type xmlScanner struct {
	*window
	open texts // the names of the open elements

	// The current tag.
	tag     []byte // its name, without its namespace prefix
	isEnd   bool
	isEmpty bool           // it ends its own element
	pairs   []xmlAttribute // its attributes
	tagLine int

	collecting bool // text between tags is added to content
	content    []byte
}

type xmlAttribute struct{ key, value []byte }

// next moves to the next start or end tag. It returns false at the end of a whole document.
func (x *xmlScanner) next() (bool, error) {
	for {
		n := x.find("<", 0)
		if n < 0 {
			if depth := x.open.count(); depth > 0 {
				return false, x.cutOff(fmt.Sprintf("<%.60s>", x.open.at(depth-1)))
			}
			return false, x.fault()
		}
		if x.collecting {
			x.collect(withoutEntities(x.text[x.pos : x.pos+n]))
		}
		x.pos += n
		if len(x.text)-x.pos < len("<![CDATA[") {
			x.extend()
		}
		if rest := x.text[x.pos:]; len(rest) < 2 || rest[1] != '!' && rest[1] != '?' {
			return true, x.readTag()
		} else if err := x.skipMarkup(rest); err != nil {
			return false, err
		}
	}
}

// collect adds text to the content, up to a length that no label may have.
func (x *xmlScanner) collect(text []byte) {
	x.content = append(x.content, text[:min(len(text), 2*maxLabel-len(x.content))]...)
}

// skipMarkup passes a comment, an instruction, a declaration or a CDATA section.
func (x *xmlScanner) skipMarkup(rest []byte) error {
	opening, closing := "<!", ">"
	for _, marks := range [][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!ENTITY", ""}} {
		if bytes.HasPrefix(rest, []byte(marks[0])) {
			opening, closing = marks[0], marks[1]
		}
	}
	n := x.find(closing, len(opening))
	if n < 0 {
		return x.cutOff(opening)
	}
	inside := x.text[x.pos+len(opening) : x.pos+n]
	if closing == "" || closing == ">" && bytes.Contains(inside, []byte("<!ENTITY")) {
		return errorAt(x.lineAt(x.pos), "the file defines entities, which are not read; write their text in place")
	}
	if x.collecting && closing == "]]>" {
		x.collect(inside)
	}
	x.pos += n + len(closing)
	return nil
}

func (x *xmlScanner) readTag() error {
	x.tagLine = x.lineAt(x.pos)
	for {
		length, fullName := x.splitTag(x.text[x.pos:])
		if length < 0 {
			rest := x.text[x.pos:]
			return errorAt(x.tagLine, `the tag at %s is malformed; one looks like <edge source="a" target="b"/>`, show(rest[:bytes.IndexAny(append(rest[:min(len(rest), 99):min(len(rest), 99)], '\n'), "\r\n")]))
		} else if length > 0 {
			x.pos += length
			x.tag = fullName[bytes.LastIndexByte(fullName, ':')+1:]
			return x.nest(fullName)
		} else if !x.extend() {
			return x.cutOff("a tag")
		}
	}
}

// endsName marks the bytes that cannot be part of a name.
var endsName = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '/': true, '>': true, '<': true, '=': true, '"': true, '\'': true}

// splitTag takes in the tag that text starts with. Its length is 0 if the text ends first, and −1 if it is malformed.
func (x *xmlScanner) splitTag(text []byte) (length int, name []byte) {
	i := 1
	if x.isEnd = len(text) > 1 && text[1] == '/'; x.isEnd {
		i++
	}
	name, i = nameAt(text, i)
	x.pairs, x.isEmpty = x.pairs[:0], false
	for {
		switch i = skipSpace(text, i); {
		case i == len(text) || text[i] == '/' && i+1 == len(text):
			return 0, nil
		case len(name) == 0 || len(x.pairs) > 1000:
			return -1, nil
		case text[i] == '>':
			return i + 1, name
		case text[i] == '/' && text[i+1] == '>' && !x.isEnd:
			x.isEmpty = true
			return i + 2, name
		}
		var key []byte
		key, i = nameAt(text, i)
		equals := skipSpace(text, i)
		quote := skipSpace(text, equals+1)
		if quote >= len(text) {
			return 0, nil
		} else if len(key) == 0 || text[equals] != '=' || text[quote] != '"' && text[quote] != '\'' {
			return -1, nil
		}
		n := bytes.IndexByte(text[quote+1:], text[quote])
		if n < 0 {
			return 0, nil
		}
		x.pairs, i = append(x.pairs, xmlAttribute{key, text[quote+1:][:n]}), quote+n+2
	}
}

func nameAt(text []byte, from int) (name []byte, end int) {
	for end = from; end < len(text) && !endsName[text[end]]; {
		end++
	}
	return text[from:end], end
}

func skipSpace(text []byte, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

func (x *xmlScanner) nest(name []byte) error {
	switch depth := x.open.count(); {
	case x.isEnd && depth == 0:
		return errorAt(x.tagLine, "</%.60s> closes nothing", name)
	case x.isEnd && !bytes.Equal(x.open.at(depth-1), name):
		return errorAt(x.tagLine, "</%.60s> comes where <%.60s> must close", name, x.open.at(depth-1))
	case x.isEnd:
		x.open.dropLast()
	case depth == maxNesting || len(name) > maxLabel:
		return errorAt(x.tagLine, "elements are nested deeper than the limit of %d, or their names are too long", maxNesting)
	case !x.isEmpty:
		x.open.add(name)
	}
	return nil
}

// attribute returns the value of an attribute of the current tag, or nil.
func (x *xmlScanner) attribute(key string) []byte {
	for i := range x.pairs {
		if a := &x.pairs[i]; string(a.key) == key {
			return withoutEntities(a.value)
		}
	}
	return nil
}

// readContent passes the rest of the current element, and returns all text in it if that is wanted.
func (x *xmlScanner) readContent(wanted bool) ([]byte, error) {
	x.content, x.collecting = x.content[:0], wanted
	for depth := x.open.count(); !x.isEmpty || x.open.count() > depth; {
		if _, err := x.next(); err != nil {
			return nil, err
		}
		if x.isEmpty = false; x.open.count() < depth {
			break
		}
	}
	x.collecting = false
	return bytes.TrimSpace(x.content), nil
}
