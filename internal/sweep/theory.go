package sweep

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/model"
)

// The fields of a point. The finite ones need nodes, and the local ones have a number for each energy.
var (
	continuumNames = []string{"kappa", "C1", "one_minus_C1", "C2"}
	limitNames     = []string{"limit_kappa", "limit_C1", "limit_one_minus_C1", "limit_C2", "paper_C1", "paper_one_minus_C1", "paper_C2"}
	finiteNames    = []string{"expected_degree", "expected_edges", "expected_triangles", "expected_wedges", "expected_C1", "expected_C1_deg2"}
	localNames     = []string{"local_kappa", "c"}
)

// TheoryName is what points are saved under. It names the axes of their key.
func TheoryName(meanDegree, nodes bool) string {
	switch {
	case meanDegree:
		return "theory by gamma Tc mean_degree T nodes"
	case nodes:
		return "theory by gamma Tc mu T nodes"
	}
	return "theory by gamma Tc mu T"
}

// LocalField is the field of a value at each of the energies, or of the fractions of μ.
func LocalField(name string, energies []float64, fractions bool) batch.Field {
	data, _ := binary.Append(nil, binary.LittleEndian, energies) // numbers always encode
	axis := "energy"
	if fractions {
		axis = "energy_fraction"
	}
	return batch.Field{Name: name, Of: fmt.Sprintf("%s#%.8x", axis, sha256.Sum256(data)), Version: 1, Width: len(energies)}
}

func (g *Grid) theorySeries() batch.Series {
	s := batch.Series{
		Name: TheoryName(g.solved != nil, g.Sizes != nil), Items: g.Points(), Axes: [][]float64{g.gamma, g.tc, g.third, g.Temperatures},
		Fields: batch.Scalars(1, slices.Concat(continuumNames, limitNames)...), Seconds: 2e-5 + 2e-7*float64(len(g.energies)),
	}
	if g.Sizes != nil {
		sizes := make([]float64, len(g.Sizes))
		for i, nodes := range g.Sizes {
			sizes[i] = float64(nodes)
		}
		s.Axes, s.Fields, s.Seconds = append(s.Axes, sizes), append(s.Fields, batch.Scalars(1, finiteNames...)...), s.Seconds+1e-4
	}
	for _, name := range localNames {
		if len(g.energies) > 0 {
			s.Fields = append(s.Fields, LocalField(name, g.energies, g.fractions))
		}
	}
	return s
}

// theorist computes points, and keeps the limits, which neighbours in T share.
type theorist struct {
	continuum    integrate.Continuum
	cold         model.Params
	limit, paper integrate.Coefficients
}

func (t *theorist) compute(g *Grid, item *batch.Item) error {
	p, c := g.Point(item.Number), &t.continuum
	if err := c.Solve(p.Params); err != nil {
		return err
	}
	cold, err := p.Moved(0, p.Nodes)
	if err != nil {
		return err
	}
	if cold.Params != t.cold {
		var failures [2]error
		t.cold = cold.Params
		t.limit, failures[0] = integrate.Limit(t.cold)
		t.paper, failures[1] = integrate.Paper(t.cold)
		if err := cmp.Or(failures[:]...); err != nil {
			return err
		}
	}
	item.Set("kappa", c.Kappa)
	item.Set("C1", c.C1)
	item.Set("one_minus_C1", c.OneMinusC1)
	item.Set("C2", c.C2)
	item.Set("limit_kappa", t.limit.Kappa)
	item.Set("limit_C1", t.limit.C1)
	item.Set("limit_one_minus_C1", t.limit.OneMinusC1)
	item.Set("limit_C2", t.limit.C2)
	item.Set("paper_C1", t.paper.C1)
	item.Set("paper_one_minus_C1", t.paper.OneMinusC1)
	item.Set("paper_C2", t.paper.C2)
	if g.Sizes != nil && item.Wants(finiteNames...) {
		f, err := c.Finite(p.Nodes)
		if err != nil {
			return err
		}
		item.Set("expected_degree", f.MeanDegree)
		item.Set("expected_edges", f.Edges)
		item.Set("expected_triangles", f.Triangles)
		item.Set("expected_wedges", f.Wedges)
		item.Set("expected_C1", f.C1)
		item.Set("expected_C1_deg2", f.C1Deg2)
	}
	if len(g.energies) == 0 {
		return nil
	}
	kappas, clusterings := item.Field("local_kappa"), item.Field("c") // always saved together
	for k := range kappas {
		energy, _ := g.energy(k, p.Mu)
		local, err := c.Local(energy)
		if err != nil {
			return err
		}
		kappas[k], clusterings[k] = local.Kappa, local.C
	}
	return nil
}

// PointColumns returns the columns gamma, Tc, mu and T, with a row for each point.
func (g *Grid) PointColumns() []table.Column {
	return []table.Column{
		table.Floats("gamma", func(i int) float64 { return g.Point(i).Gamma }),
		table.Floats("Tc", func(i int) float64 { return g.Point(i).Tc }),
		table.Floats("mu", func(i int) float64 { return g.Point(i).Mu }),
		table.Floats("T", func(i int) float64 { return g.Point(i).T }),
	}
}

// NodesColumn returns the column nodes, with a row for each point.
func (g *Grid) NodesColumn() table.Column {
	return table.Ints("nodes", func(i int) int64 { return g.Point(i).Nodes })
}

// theoryColumns returns the columns of the points, apart from those that depend on N, and those.
func (g *Grid) theoryColumns(values batch.Values) (continuum, finite []table.Column) {
	read := func(names []string) (columns []table.Column) {
		for _, name := range names {
			columns = append(columns, table.Floats(name, values.Field(name).At))
		}
		return columns
	}
	continuum = append(append(g.PointColumns(), read(continuumNames)...), read(limitNames)...)
	if g.Sizes != nil {
		finite = []table.Column{g.NodesColumn()}
		if g.solved != nil {
			finite = append(finite, table.Floats("mean_degree", func(i int) float64 { return g.Point(i).MeanDegree }))
		}
		finite = append(finite, read(finiteNames)...)
	}
	return continuum, finite
}

// energyColumns returns the columns that have a row for each point and energy.
func (g *Grid) energyColumns(values batch.Values) []table.Column {
	count := len(g.energies)
	if count == 0 {
		return nil
	}
	at := func(row int) (energy, fraction float64) { return g.energy(row%count, g.Point(row/count).Mu) }
	columns := []table.Column{
		table.Floats("energy", func(row int) float64 { energy, _ := at(row); return energy }),
		table.Floats("energy_fraction", func(row int) float64 { _, fraction := at(row); return fraction }),
	}
	for _, name := range localNames {
		field := values.Field(name)
		columns = append(columns, table.Floats(name, func(row int) float64 { return field.Of(row / count)[row%count] }))
	}
	return columns
}
