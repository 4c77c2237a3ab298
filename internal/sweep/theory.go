package sweep

import (
	"cmp"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/table"
	"github.com/ergmsim/ergmsim/model"
)

// The values of a point are these, in this order: the continuum's, the limits, the
// finite ones if the grid has nodes, and κ(ε) and c(ε) for each energy.
var (
	continuumNames = []string{"kappa", "C1", "one_minus_C1", "C2"}
	limitNames     = []string{"limit_kappa", "limit_C1", "limit_one_minus_C1", "limit_C2", "paper_C1", "paper_one_minus_C1", "paper_C2"}
	finiteNames    = []string{"expected_degree", "expected_edges", "expected_triangles", "expected_wedges", "expected_C1", "expected_C1_deg2"}
	localNames     = []string{"local_kappa", "c"}
)

// fixedWidth is the number of values before those of the energies.
func (g *Grid) fixedWidth() int {
	if g.Sizes == nil {
		return len(continuumNames) + len(limitNames)
	}
	return len(continuumNames) + len(limitNames) + len(finiteNames)
}

func (g *Grid) theorySeries() batch.Series {
	seconds := 2e-5 + 2e-7*float64(len(g.energies))
	if g.Sizes != nil {
		seconds += 1e-4
	}
	return batch.Series{Items: g.Points(), Width: g.fixedWidth() + len(localNames)*len(g.energies), Seconds: seconds}
}

// theorist computes points, and keeps the limits, which neighbours in T share.
type theorist struct {
	continuum    integrate.Continuum
	cold         model.Params
	limit, paper integrate.Coefficients
}

func (t *theorist) compute(g *Grid, point int, values []float64) error {
	p, c := g.Point(point), &t.continuum
	if err := c.Solve(p.Params); err != nil {
		return err
	}
	if p.T = 0; p.Params != t.cold {
		var failures [2]error
		t.cold = p.Params
		t.limit, failures[0] = integrate.Limit(t.cold)
		t.paper, failures[1] = integrate.Paper(t.cold)
		if err := cmp.Or(failures[:]...); err != nil {
			return err
		}
	}
	values = append(values[:0], c.Kappa, c.C1, c.OneMinusC1, c.C2,
		t.limit.Kappa, t.limit.C1, t.limit.OneMinusC1, t.limit.C2, t.paper.C1, t.paper.OneMinusC1, t.paper.C2)
	if g.Sizes != nil {
		f, err := c.Finite(p.Nodes)
		if err != nil {
			return err
		}
		values = append(values, f.MeanDegree, f.Edges, f.Triangles, f.Wedges, f.C1, f.C1Deg2)
	}
	for k := range g.energies {
		energy, _ := g.energy(k, p.Mu)
		local, err := c.Local(energy)
		if err != nil {
			return err
		}
		values = append(values, local.Kappa, local.C)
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
func (g *Grid) theoryColumns(values []float64) (continuum, finite []table.Column) {
	width, offset := g.theorySeries().Width, 0
	read := func(names []string) (columns []table.Column) {
		for _, name := range names {
			place := offset
			columns = append(columns, table.Floats(name, func(i int) float64 { return values[i*width+place] }))
			offset++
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
func (g *Grid) energyColumns(values []float64) []table.Column {
	count, width := len(g.energies), g.theorySeries().Width
	if count == 0 {
		return nil
	}
	at := func(row int) (energy, fraction float64) { return g.energy(row%count, g.Point(row/count).Mu) }
	columns := []table.Column{
		table.Floats("energy", func(row int) float64 { energy, _ := at(row); return energy }),
		table.Floats("energy_fraction", func(row int) float64 { _, fraction := at(row); return fraction }),
	}
	for k, name := range localNames {
		columns = append(columns, table.Floats(name, func(row int) float64 {
			return values[row/count*width+g.fixedWidth()+row%count*len(localNames)+k]
		}))
	}
	return columns
}
