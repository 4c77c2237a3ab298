package integrate

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/ergmsim/ergmsim/model"
)

// maxRoughness is the largest estimated relative error that the general solver accepts.
const maxRoughness = 1e-9

// general is a model of any density, solved on a mesh.
type general struct {
	*field
	model   model.Model
	curve   *curveMesh // one of these two is set
	levels  *levelMesh
	means   node // in the frame, over all nodes
	centres node // and over the centres of wedges
	lost    bool // whether links come only from shares that underflow, so that c is unknown

	// atoms returns the nodes that are not on stretches. Levels come by rising energy.
	atoms func() []atom
	// bounds returns what bounds a binomial on each stretch.
	bounds func() []stretchBounds
}

// atom is a share of the nodes that have one energy.
type atom struct {
	energy, share float64
	node
}

// resolved returns m with a density that the solver knows.
func resolved(m model.Model) (model.Model, error) {
	if err := m.Validate(); err != nil {
		return m, err
	}
	switch m.Density.(type) {
	case model.Exponential, *model.Curve, *model.Levels:
		return m, nil
	}
	from, to := m.Range()
	curve, err := model.NewCurve(m.At, from, to)
	return model.Model{Density: curve, Linking: m.Linking}, err
}

// layMesh returns a solver that has its mesh, and no values yet.
func layMesh(m model.Model, g grading, probes ...float64) (s *general, err error) {
	s = &general{model: m}
	from, to := m.Range()
	switch d := m.Density.(type) {
	case model.Exponential:
		s.curve, err = newCurveMesh(m.Linking, exponentialSegments(d), from, to, g)
	case *model.Curve:
		s.curve, err = newCurveMesh(m.Linking, curveSegments(d), from, to, g)
	case *model.Levels:
		s.levels, err = newLevelMesh(m.Linking, d, g, probes...)
	}
	switch {
	case err != nil:
		return nil, err
	case s.curve != nil:
		s.field = &field{mesh: &s.curve.mesh}
	default:
		s.field = &field{mesh: &s.levels.mesh}
	}
	return s, nil
}

// solveGeneral refines the mesh until κ(ε) and c(ε) are smooth on each panel.
func solveGeneral(m model.Model, probes ...float64) (*general, error) {
	for g := usualGrading; g.fineness > 0.2; g.fineness /= 2 {
		s, err := layMesh(m, g, probes...)
		if err != nil {
			return nil, err
		}
		s.field = newField(s.mesh)
		s.means, s.centres = s.averages()
		s.lost = !(s.means.Kappa > 1e-280) || s.curve != nil && s.curve.faint && s.restore(s.means).Kappa < 1e-280
		if s.lost || max(s.roughness(s.kappa), s.roughness(s.closed), s.roughness(s.open)) <= maxRoughness {
			s.atoms, s.bounds = sync.OnceValue(s.listAtoms), sync.OnceValue(s.listBounds)
			return s, nil
		}
	}
	return nil, fmt.Errorf("the integrals at %v did not reach a relative error of %g", m, maxRoughness)
}

// totals returns the model's coefficients, and ∫ρκ(ε)².
func (s *general) totals() (c Coefficients, wedges float64) {
	means := s.restore(s.means)
	if unknown := math.NaN(); s.lost {
		return Coefficients{means.Kappa, unknown, unknown, unknown}, 0
	}
	kappa, _ := s.degrees()
	return Coefficients{means.Kappa, means.C, means.OneMinusC, s.restore(s.centres).C}, min(s.dot(kappa, kappa), 1)
}

// local returns the values at an energy in the density's range.
func (s *general) local(energy float64) (Local, error) {
	at, ok := s.locate(s.energy(energy))
	if s.levels != nil {
		if level, known := slices.BinarySearch(s.levels.energies, energy); known {
			at = s.levels.placeOf(level)
		} else if !ok {
			probed, err := solveGeneral(s.model, energy)
			if err != nil {
				return Local{}, err
			}
			return probed.local(energy)
		}
	}
	local := s.node(at).Local
	if s.lost {
		local.C, local.OneMinusC = math.NaN(), math.NaN()
	} else if !s.smooth(at) {
		return Local{}, fmt.Errorf("the values at energy %v and %v did not reach a relative error of %g", energy, s.model, maxRoughness)
	}
	if s.curve != nil && s.T == 0 && s.energy(energy) >= s.Mu {
		local.Kappa = 0
	}
	return local, nil
}

func (s *general) listAtoms() (atoms []atom) {
	if s.curve != nil {
		for _, p := range s.curve.points {
			atoms = append(atoms, atom{p.energy, p.share, s.node(p.place)})
		}
		return atoms
	}
	atoms = make([]atom, len(s.levels.energies))
	for i, energy := range s.levels.energies {
		atoms[i] = atom{energy, s.levels.shares[i], s.node(s.levels.placeOf(i))}
	}
	return atoms
}

// domain returns the nodes that a quadrature covers.
func (s *general) domain(q quadrature) (spans []span, atoms []atom) {
	from, to := s.model.Range()
	atoms = s.atoms()
	if q.from >= from || q.to < to || q.uniform {
		atoms = slices.DeleteFunc(slices.Clone(atoms), func(a atom) bool {
			return a.energy <= q.from && (s.curve == nil || q.from > from) || a.energy > q.to || q.uniform && s.curve != nil
		})
		for i := 0; q.uniform && i < len(atoms); i++ {
			atoms[i].share = 1
		}
	}
	if s.curve == nil {
		return nil, atoms
	}
	for i := range s.curve.stretches {
		st := &s.curve.stretches[i]
		start, end, first, last := st.energy(0), st.energy(1), 0.0, 1.0
		if max(start, end) < q.from || min(start, end) > q.to {
			continue
		}
		if start != end && (q.from > from || q.to < to) {
			a, b := (q.from-start)/(end-start), (q.to-start)/(end-start)
			first, last = max(min(a, b), 0), min(max(a, b), 1)
		}
		spans = append(spans, span{first, last, func(t float64) (float64, node) {
			at, density := st.at(t)
			if q.uniform {
				density = math.Abs(end-start) / (to - from)
			}
			return density, s.node(at)
		}})
	}
	return spans, atoms
}
