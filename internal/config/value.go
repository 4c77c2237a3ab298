package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ergmsim/ergmsim/internal/suggest"
)

// value is a node of the TOML tree. The decoder's own mapping to structs ignores
// letter case, wraps negative counts and refuses 1e6, so the tree is read by hand.
// Its readers return zero values after the first fault, which they record.
type value struct {
	path  string
	raw   any // as the decoder gives it; nil if the key is absent
	fault *error
}

func (v value) given() bool { return v.raw != nil }

func (v value) fail(problem string) {
	if *v.fault == nil {
		*v.fault = fmt.Errorf("%s: %s", v.path, problem)
	}
}

// check records the error, if any, and quotes the value.
func (v value) check(err error) {
	if err != nil {
		v.path += " = " + v.String()
		v.fail(err.Error())
	}
}

// String is the value as TOML would show it, or its kind.
func (v value) String() string {
	switch raw := v.raw.(type) {
	case string:
		return strconv.Quote(raw)
	case map[string]any:
		return "a table"
	case []any, []map[string]any:
		return "a list"
	}
	return fmt.Sprint(v.raw)
}

// keys returns the keys of a table, in order.
func (v value) keys() []string {
	entries, ok := v.raw.(map[string]any)
	if !ok && v.given() {
		v.fail(fmt.Sprintf("it must be a table, not %v", v))
	}
	return slices.Sorted(maps.Keys(entries))
}

// allow refuses a table that has other keys than these.
func (v value) allow(known ...string) {
	for _, key := range v.keys() {
		if !slices.Contains(known, key) {
			v.at(key).fail("unknown key; " + suggest.Near(key, known))
		}
	}
}

func (v value) at(key string) value {
	entries, _ := v.raw.(map[string]any)
	return value{strings.TrimPrefix(v.path+"."+key, "."), entries[key], v.fault}
}

// need is at, for a key that must be there.
func (v value) need(key, example string) value {
	if !v.at(key).given() {
		v.at(key).fail(fmt.Sprintf("it is missing; add a line such as %s = %s", key, example))
	}
	return v.at(key)
}

func (v value) isTable() bool {
	_, ok := v.raw.(map[string]any)
	return ok
}

// items returns the entries of a list. Any other value stands for a list of itself.
func (v value) items() (items []value) {
	add := func(raw any) {
		items = append(items, value{v.path + "[" + strconv.Itoa(len(items)+1) + "]", raw, v.fault})
	}
	switch list := v.raw.(type) {
	case nil:
	case []any:
		for _, raw := range list {
			add(raw)
		}
	case []map[string]any:
		for _, raw := range list {
			add(raw)
		}
	default:
		items = []value{v}
	}
	return items
}

// parsed reads a number, bare or in quotes.
func parsed[T int64 | float64](v value, fallback T, parse func(string) (T, error)) T {
	if !v.given() {
		return fallback
	}
	number, err := parse(strings.Trim(v.String(), `"`))
	v.check(err)
	return number
}

func (v value) number(fallback float64) float64 { return parsed(v, fallback, ParseNumber) }

func (v value) count(fallback int64) int64 { return parsed(v, fallback, ParseCount) }

func (v value) text() string {
	text, ok := v.raw.(string)
	if !ok && v.given() {
		v.fail(fmt.Sprintf("it must be text in quotes, not %v", v))
	}
	return text
}

// choice reads one of the options; the first is the default.
func (v value) choice(options ...string) string {
	if !v.given() {
		return options[0]
	}
	if !slices.Contains(options, v.text()) {
		v.fail(fmt.Sprintf("unknown value %v; %s", v, suggest.Near(v.text(), options)))
	}
	return v.text()
}

func (v value) flag(fallback bool) bool {
	flag, ok := v.raw.(bool)
	if !v.given() {
		return fallback
	}
	if !ok {
		v.fail(fmt.Sprintf("it must be true or false, not %v", v))
	}
	return flag
}

func (v value) numbers() (list []float64) {
	for _, item := range v.items() {
		list = append(list, item.number(0))
	}
	return list
}

// fileName reads text that becomes part of a file's name.
func (v value) fileName() string {
	unsafe := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.=+, ", r)
	}
	name := v.text()
	if strings.ContainsFunc(name, unsafe) || strings.HasPrefix(name, ".") || len(name) > 200 {
		v.check(errors.New("it names files, so it may hold up to 200 letters, digits, spaces and _-.=+, and no folder"))
	}
	return name
}
