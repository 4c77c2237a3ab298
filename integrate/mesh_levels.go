package integrate

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/ergmsim/ergmsim/budget"
	"github.com/ergmsim/ergmsim/model"
)

// crowded is the number of levels that cost more than a panel does.
const crowded = 32

// levelMesh is the mesh of separate levels. Where they crowd within a narrow
// panel, its nodes stand for them; elsewhere each is a node.
type levelMesh struct {
	mesh
	energies, shares []float64 // the model's, with some levels of no weight
	cellOf           []int32
	lows             int      // the levels on the low side
	latest           [2]int32 // the level of each side that was last given a cell, or −1
}

// site is a value of y with the level, or −1, that lies there on each side. Two are a tie.
type site struct {
	y      float64
	levels [2]int32
}

// newLevelMesh makes room for the probes as well, which are energies without weight.
func newLevelMesh(l model.Linking, levels *model.Levels, g grading, probes ...float64) (*levelMesh, error) {
	foot, top := levels.Range()
	m := &levelMesh{mesh: mesh{frame: newFrame(l, foot, top, false), kernels: map[float64]*kernel{}}, energies: levels.Energies(), shares: levels.Shares()}
	for _, energy := range probes {
		if i, known := slices.BinarySearch(m.energies, energy); !known {
			m.energies, m.shares = slices.Insert(slices.Clip(m.energies), i, energy), slices.Insert(slices.Clip(m.shares), i, 0)
		}
	}
	sites, edge := m.sites(), m.energy(foot)-g.reach*m.T
	remote := slices.IndexFunc(sites, func(s site) bool { return s.levels[low] >= 0 || m.T > 0 && s.y >= edge })
	if remote < 0 {
		remote = len(sites) - 1
	}
	if remote > 0 && sites[remote].y > edge { // the remote levels take their c from a node at the edge
		sites = slices.Insert(sites, remote, site{edge, [2]int32{-1, -1}})
	}
	m.cellOf, m.latest = make([]int32, len(m.energies)), [2]int32{-1, -1}
	width := g.fineness * narrow * m.T
	for i, end := 0, 0; i < len(sites); {
		from := sites[i].y
		to := min(from+width, sites[len(sites)-1].y)
		for end = max(end, i); end < len(sites) && sites[end].y <= to; {
			end++
		}
		next := end
		if end-i < crowded || to <= from {
			next, to = i+1, from
		}
		if err := m.addSites(sites[i:next], from, to); err != nil {
			return nil, err
		}
		if i <= remote {
			m.remote[high] = len(m.cells) - 1
		}
		i = next
	}
	m.middle = m.inT(max(m.Mu-2*m.cells[len(m.cells)-1].to, 0))
	if m.T == 0 {
		if m.middle = math.Inf(1); m.tied(m.latest[low], m.latest[low]) {
			m.middle = 0
		}
	}
	return m, nil
}

// excess returns z for two levels, rounded as the samplers round it.
func (m *levelMesh) excess(i, j int) float64 {
	return m.Exponent(m.energy(m.energies[i]), m.energy(m.energies[j]))
}

// tied tells whether two levels, if both exist, link with p = 1/2.
func (m *levelMesh) tied(i, j int32) bool { return i >= 0 && j >= 0 && m.excess(int(i), int(j)) == 0 }

// sites folds the levels.
func (m *levelMesh) sites() []site {
	m.lows = sort.Search(len(m.energies), func(i int) bool { return m.excess(i, i) > 0 })
	sites := make([]site, 0, len(m.energies)+1)
	for i, j := 0, len(m.energies)-1; i < m.lows || j >= m.lows; {
		s := site{levels: [2]int32{-1, -1}}
		both := i < m.lows && j >= m.lows
		takeLow, takeHigh := j < m.lows || both && m.excess(i, j) <= 0, i == m.lows || both && m.excess(i, j) >= 0
		if takeHigh {
			s.y, s.levels[high] = m.Mu-m.energy(m.energies[j]), int32(j)
			j--
		}
		if takeLow {
			s.y, s.levels[low] = m.energy(m.energies[i]), int32(i)
			i++
		}
		sites = append(sites, s)
	}
	return sites
}

// addSites appends the cell that holds them.
func (m *levelMesh) addSites(sites []site, from, to float64) error {
	gap := math.Inf(1)
	if last := len(m.cells) - 1; last >= 0 && m.T > 0 {
		gap = m.inT(max(from-m.cells[last].to, 0))
	} else if own := sites[0].levels; m.tied(own[low], m.latest[high]) || m.tied(own[high], m.latest[low]) || m.tied(own[low], m.latest[low]) {
		gap = 0 // levels that differ only by rounding share their ties
	}
	if m.add(from, to, gap); len(m.cells)%(1<<14) == 0 {
		const bytesPerNode = 700
		job := fmt.Sprintf("the theory of %d distinct energies at this temperature", len(m.energies))
		if err := budget.CheckMemory(job, bytesPerNode*float64(len(m.weights[low]))); err != nil {
			return err
		}
	}
	for _, s := range sites {
		for side, level := range s.levels {
			if level >= 0 {
				m.cellOf[level], m.latest[side] = int32(len(m.cells)-1), level
				m.deposit(m.placeOf(int(level)), m.shares[level])
			}
		}
	}
	return nil
}

func (m *levelMesh) placeOf(level int) place {
	at, y := place{cell: int(m.cellOf[level])}, m.energy(m.energies[level])
	if level >= m.lows {
		at.side, y = high, m.Mu-y
	}
	at.x = m.cells[at.cell].part(y)
	return at
}
