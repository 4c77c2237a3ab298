package text

import (
	"bytes"
	"fmt"
	"html"
	"slices"
)

// XML reads the tags of an XML document in place, and checks that they
// nest. It is many times as fast as encoding/xml. It expands no entity that a
// document defines, and fetches nothing.
type XML struct {
	*Window
	open   []byte // the names of the open elements, one after the other
	starts []int  // where each begins
	root   string // the namespace prefix of the root element, with its colon

	// The current tag.
	Tag     []byte // its name, with any namespace prefix other than the root's
	IsEnd   bool
	IsEmpty bool           // it ends its own element
	pairs   []xmlAttribute // its attributes

	collecting bool // text between tags is added to content
	content    []byte
}

type xmlAttribute struct{ key, value []byte }

// next moves to the next start or end tag. It returns false at the end of a whole document.
func (x *XML) next() (bool, error) {
	for {
		n := 0
		for ahead := x.Text[x.Pos:]; n < len(ahead) && n < 16 && ahead[n] != '<'; { // the next tag is mostly near
			n++
		}
		if x.Pos+n == len(x.Text) || n == 16 {
			n = x.Find("<", n)
		}
		if n < 0 {
			if len(x.starts) > 0 {
				return false, x.CutOff(fmt.Sprintf("<%.60s>", x.innermost()))
			}
			return false, x.Fault()
		}
		if x.collecting {
			x.collect(WithoutEntities(x.Text[x.Pos : x.Pos+n]))
		}
		x.Pos += n
		if len(x.Text)-x.Pos < len("<![CDATA[") {
			x.Extend()
		}
		if rest := x.Text[x.Pos:]; len(rest) < 2 || rest[1] != '!' && rest[1] != '?' {
			return true, x.readTag()
		} else if err := x.skipMarkup(rest); err != nil {
			return false, err
		}
	}
}

// collect adds text to the content, up to a length that no label may have.
func (x *XML) collect(text []byte) {
	x.content = append(x.content, text[:min(len(text), maxContent-len(x.content))]...)
}

// skipMarkup passes a comment, an instruction, a declaration or a CDATA section.
func (x *XML) skipMarkup(rest []byte) error {
	opening, closing := "<!", ">"
	for _, marks := range [][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!ENTITY", ""}} {
		if bytes.HasPrefix(rest, []byte(marks[0])) {
			opening, closing = marks[0], marks[1]
		}
	}
	n := x.Find(closing, len(opening))
	if n < 0 {
		return x.CutOff(opening)
	}
	inside := x.Text[x.Pos+len(opening) : x.Pos+n]
	if closing == "" || closing == ">" && bytes.Contains(inside, []byte("<!ENTITY")) {
		return Errorf(x.TagLine(), "the file defines entities, which are not read; write their text in place")
	}
	if x.collecting && closing == "]]>" {
		x.collect(inside)
	}
	x.Pos += n + len(closing)
	return nil
}

func (x *XML) readTag() error {
	for {
		length, fullName := x.splitTag(x.Text[x.Pos:])
		if length < 0 {
			rest := x.Text[x.Pos:]
			return Errorf(x.TagLine(), `the tag at %s is malformed; one looks like <edge source="a" target="b"/>`, Show(rest[:bytes.IndexAny(append(rest[:min(len(rest), 99):min(len(rest), 99)], '\n'), "\r\n")]))
		} else if length > 0 {
			x.Pos += length
			if x.Tag = fullName; len(x.starts) == 0 {
				x.root = string(fullName[:bytes.IndexByte(fullName, ':')+1])
			}
			if x.root != "" {
				x.Tag = bytes.TrimPrefix(fullName, []byte(x.root))
			}
			return x.nest(fullName)
		} else if !x.Extend() {
			return x.CutOff("a tag")
		}
	}
}

// endsName marks the bytes that cannot be part of a name.
var endsName = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, '/': true, '>': true, '<': true, '=': true, '"': true, '\'': true}

// splitTag takes in the tag that text starts with. Its length is 0 if the text ends first, and −1 if it is malformed.
func (x *XML) splitTag(text []byte) (length int, name []byte) {
	i := 1
	if x.IsEnd = len(text) > 1 && text[1] == '/'; x.IsEnd {
		i++
	}
	name, i = nameAt(text, i)
	x.pairs, x.IsEmpty = x.pairs[:0], false
	for {
		switch i = skipSpace(text, i); {
		case i == len(text) || text[i] == '/' && i+1 == len(text):
			return 0, nil
		case len(name) == 0 || len(x.pairs) > 1000:
			return -1, nil
		case text[i] == '>':
			return i + 1, name
		case text[i] == '/' && text[i+1] == '>' && !x.IsEnd:
			x.IsEmpty = true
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

func (x *XML) nest(name []byte) error {
	switch depth := len(x.starts); {
	case x.IsEnd && depth == 0:
		return Errorf(x.TagLine(), "</%.60s> closes nothing", name)
	case x.IsEnd && !bytes.Equal(x.innermost(), name):
		return Errorf(x.TagLine(), "</%.60s> comes where <%.60s> must close", name, x.innermost())
	case x.IsEnd:
		x.open, x.starts = x.open[:x.starts[depth-1]], x.starts[:depth-1]
	case depth == MaxNesting || len(name) > maxContent:
		return Errorf(x.TagLine(), "elements are nested deeper than the limit of %d, or their names are too long", MaxNesting)
	case !x.IsEmpty:
		x.open, x.starts = append(x.open, name...), append(x.starts, len(x.open))
	}
	return nil
}

// Attribute returns the value of an attribute of the current tag, or nil.
func (x *XML) Attribute(key string) []byte {
	for i := range x.pairs {
		if a := &x.pairs[i]; string(a.key) == key {
			return WithoutEntities(a.value)
		}
	}
	return nil
}

// ReadContent passes the rest of the current element, and returns all text in it if that is wanted.
func (x *XML) ReadContent(wanted bool) ([]byte, error) {
	x.content, x.collecting = x.content[:0], wanted
	for depth := len(x.starts); !x.IsEmpty || len(x.starts) > depth; {
		if _, err := x.next(); err != nil {
			return nil, err
		}
		if x.IsEmpty = false; len(x.starts) < depth {
			break
		}
	}
	x.collecting = false
	return bytes.TrimSpace(x.content), nil
}

// TagLine returns the line on which the current tag ends.
func (x *XML) TagLine() int { return x.LineAt(x.Pos) }

func (x *XML) innermost() []byte { return x.open[x.starts[len(x.starts)-1]:] }

// Walk calls take for each start and end tag of a document, whose root must have the given name.
func (x *XML) Walk(root string, take func() error) error {
	more, err := x.next()
	if err == nil && (!more || string(x.Tag) != root) {
		return Errorf(x.TagLine(), "the file must start with <%s>, and does not; give %s for another format", root, Option("Format", ""))
	}
	for more && err == nil {
		if err = take(); err == nil {
			more, err = x.next()
		}
	}
	return err
}

// Skip passes the rest of the current element.
func (x *XML) Skip() error {
	_, err := x.ReadContent(false)
	return err
}

var entity = Lazily(`&#?\w+;`)

// WithoutEntities decodes references such as &amp; and &#233;.
func WithoutEntities(text []byte) []byte {
	if !slices.Contains(text, '&') { // on so few bytes, faster than a call of IndexByte
		return text
	}
	return entity().ReplaceAllFunc(text, func(reference []byte) []byte {
		// HTML gives these control characters the meanings of Windows-1252.
		var code rune
		if _, err := fmt.Sscanf(string(reference), "&#%d;", &code); err == nil && code >= 0x80 && code < 0xa0 {
			return []byte(string(code))
		}
		return []byte(html.UnescapeString(string(reference)))
	})
}
