package check

import (
	"github.com/ergmsim/ergmsim/internal/sweep"
	"github.com/ergmsim/ergmsim/metrics"
)

// quantity numbers the rows of a point: four for the whole graph, then c(ε) in each band.
type quantity int

const (
	kappa quantity = iota
	c1
	c1Deg2
	c2
	firstBand

	bands      = 8 // even, so that μ/2, where c reaches 1 at T = 0, is an edge
	quantities = firstBand + bands
)

var pooled = [firstBand]sweep.Pooled{sweep.Kappa, sweep.C1, sweep.C1Deg2, sweep.C2}

func (q quantity) String() string {
	if q >= firstBand {
		return "c"
	}
	return pooled[q].Name
}

func (q quantity) band() int { return int(q - firstBand) }

func bandsOf(p sweep.Point) metrics.Bands { return metrics.Bands{To: p.Mu, Count: bands} }

type method string

const (
	plain    method = "plain"
	weighted method = "weighted"
)
