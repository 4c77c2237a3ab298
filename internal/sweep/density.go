package sweep

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ergmsim/ergmsim/graph/graphio"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/formula"
	"github.com/ergmsim/ergmsim/model"
)

// maxDensities bounds the different densities that a formula gives on a grid.
const maxDensities = 20_000

// law is a config's own density, which may change from point to point.
type law struct {
	name   string // differs between any two laws
	levels *model.Levels

	shape, from, to *formula.Formula
	curves          sync.Map // from the values that the formulas use to func() (*model.Curve, error)
	count           atomic.Int64
}

// newLaw returns nil for no density, which is the paper's.
func newLaw(d *config.Density) (l *law, err error) {
	if d == nil {
		return nil, nil
	}
	if d.Formula != nil {
		return &law{name: fmt.Sprintf("%q(%s,%s)", d.Formula, d.From, d.To), shape: d.Formula, from: d.From, to: d.To}, nil
	}
	l = &law{levels: d.Levels}
	if d.Levels == nil {
		if l.levels, err = readLevels(d); err != nil {
			return nil, fmt.Errorf("model.density: %w", err)
		}
	}
	l.name = "levels" + digest(l.levels.Energies(), l.levels.Shares())
	return l, nil
}

func readLevels(d *config.Density) (*model.Levels, error) {
	file, err := os.Open(d.File)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	energies, err := graphio.ReadEnergies(file, d.File, d.FileOptions)
	if refusal, ok := errors.AsType[*graphio.Error](err); ok {
		return nil, errors.New(refusal.Worded(func(field, value string) string {
			return strings.TrimSuffix(fmt.Sprintf("density.%s = %q", strings.ToLower(field), value), ` = ""`)
		}))
	} else if err != nil {
		return nil, err
	}
	return model.NewLevels(energies.Values, nil)
}

// uses tells whether the density depends on a parameter.
func (l *law) uses(name string) bool {
	return l != nil && l.levels == nil && slices.Contains(slices.Concat(l.shape.Uses, l.from.Uses, l.to.Uses), name)
}

// at returns the density of a point. Points that agree in all that it uses share one.
func (l *law) at(p Point) (model.Density, error) {
	if l.levels != nil {
		return l.levels, nil
	}
	var key [3]float64
	for i, name := range [...]string{"mu", "T", "nodes"} {
		if l.uses(name) {
			key[i] = parameter(name)(p)
		}
	}
	build, known := l.curves.Load(key)
	if !known {
		if build, known = l.curves.LoadOrStore(key, sync.OnceValues(func() (*model.Curve, error) { return l.build(p) })); !known && l.count.Add(1) > maxDensities {
			return nil, fmt.Errorf("model.density changes from point to point, and a grid may hold at most %d different ones", maxDensities)
		}
	}
	return build.(func() (*model.Curve, error))()
}

func (l *law) build(p Point) (*model.Curve, error) {
	shape := formula.Bind(l.shape, func(name string) func(float64) float64 {
		if name == "energy" {
			return func(energy float64) float64 { return energy }
		}
		value := parameter(name)(p)
		return func(float64) float64 { return value }
	})
	curve, err := model.NewCurve(shape, formula.Bind(l.from, parameter)(p), formula.Bind(l.to, parameter)(p))
	if err != nil {
		return nil, fmt.Errorf("model.density, at %v: %w", p, err)
	}
	return curve, nil
}
