// Package formula turns the arithmetic that users type into functions of float64.
// expr parses it. The tree then becomes closures, which neither allocate nor
// overflow as expr's integers would. A condition is 1, 0, or NaN if undefined.
package formula

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ergmsim/ergmsim/internal/suggest"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"
)

// MaxSize is the most numbers, names and operations in a formula, with those of the formulas that it uses.
const MaxSize = 2000

// Formula is a parsed formula.
type Formula struct {
	Text string
	Uses []string // the names in it, once for each time that they occur
	Size int
	tree ast.Node
}

// Parse checks all of a formula but its names.
func Parse(text string) (*Formula, error) {
	if strings.Contains(text, "//") { // expr would drop the rest as a comment
		return nil, errors.New("// is no operator: divide with /")
	}
	settings := conf.CreateNew()
	settings.MaxNodes = MaxSize
	for name := range settings.Builtins {
		settings.Disabled[name] = true
	}
	tree, err := parser.ParseWithConfig(text, settings)
	if err != nil {
		problem, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("%s; a formula is written as in 4 * exp(-delta) / T^2, with at most %d parts", problem, MaxSize)
	}
	f := &Formula{Text: text, tree: tree.Node}
	b := binder[int]{find: func(name string) func(int) float64 { f.Uses = append(f.Uses, name); return nil }}
	b.bind(f.tree)
	f.Size = b.size
	return f, b.err
}

// Constant returns the formula of a number.
func Constant(value float64) *Formula {
	return &Formula{Text: fmt.Sprint(value), Size: 1, tree: &ast.FloatNode{Value: value}}
}

// String returns the formula in one spelling for all ways to space it.
func (f *Formula) String() string { return f.tree.String() }

// Check returns an error if the formula uses a name that is not known.
func (f *Formula) Check(known ...string) error {
	for _, name := range f.Uses {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown name %q; %s", name, suggest.Near(name, known))
		}
	}
	return nil
}

// Reserved tells whether formulas give the name a meaning of their own.
func Reserved(name string) bool {
	f, err := Parse(name)
	return err != nil || !slices.Equal(f.Uses, []string{name})
}

// Bind returns the formula as a function of a place, such as a row, at which find gives each name's value.
func Bind[P comparable](f *Formula, find func(name string) func(P) float64) func(P) float64 {
	return (&binder[P]{find: find}).bind(f.tree)
}

type binder[P comparable] struct {
	find func(name string) func(P) float64
	size int
	err  error
}

func (b *binder[P]) bind(node ast.Node) func(P) float64 {
	b.size++
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant[P](float64(n.Value))
	case *ast.FloatNode:
		return constant[P](n.Value)
	case *ast.IdentifierNode:
		if value, ok := constants[n.Value]; ok {
			return constant[P](value)
		}
		return b.find(n.Value)
	case *ast.UnaryNode:
		return b.apply(n.Operator, n.Node)
	case *ast.BinaryNode:
		if x := exponent(n.Left); x != nil && n.Operator == "-" && n.Right.String() == "1" { // as in Planck's law, which cancels near 0
			return b.apply("expm1", x)
		}
		return b.apply(n.Operator, n.Left, n.Right)
	case *ast.CallNode:
		return b.apply(n.Callee.String(), n.Arguments...)
	case *ast.ConditionalNode:
		condition, yes, no := b.bind(n.Cond), b.bind(n.Exp1), b.bind(n.Exp2)
		return func(at P) float64 {
			switch c := condition(at); {
			case math.IsNaN(c):
				return c
			case c != 0:
				return yes(at)
			}
			return no(at)
		}
	}
	b.err = fmt.Errorf("%v is not arithmetic", node)
	return nil
}

// exponent returns x if the node is exp(x), and else nil.
func exponent(node ast.Node) ast.Node {
	if call, ok := node.(*ast.CallNode); ok && call.Callee.String() == "exp" && len(call.Arguments) == 1 {
		return call.Arguments[0]
	}
	return nil
}

func constant[P comparable](value float64) func(P) float64 { return func(P) float64 { return value } }

func (b *binder[P]) apply(name string, arguments ...ast.Node) func(P) float64 {
	one, two := unary[name], binary[name]
	switch {
	case one != nil && len(arguments) == 1:
		x := b.bind(arguments[0])
		return func(at P) float64 { return one(x(at)) }
	case two != nil && len(arguments) == 2:
		x, y := b.bind(arguments[0]), b.bind(arguments[1])
		return func(at P) float64 { return two(x(at), y(at)) }
	case one != nil:
		b.err = fmt.Errorf("%s takes one argument", name)
	case two != nil:
		b.err = fmt.Errorf("%s takes two arguments", name)
	default:
		known := slices.Concat(slices.Sorted(maps.Keys(unary)), slices.Sorted(maps.Keys(binary)))
		known = slices.DeleteFunc(known, func(name string) bool { return !token.IsIdentifier(name) })
		b.err = fmt.Errorf("unknown function %q; %s", name, suggest.Near(name, known))
	}
	return nil
}
