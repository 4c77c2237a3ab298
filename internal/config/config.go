// Package config reads the TOML file that describes a sweep, a check or a figure.
package config

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/plots"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The defaults of γ and Tc are those of the paper's figures.
const (
	DefaultGamma = 2.1
	DefaultTc    = 1
)

const (
	maxBytes         = 4 << 20
	maxNesting       = 64
	maxGraphs        = 1e9
	maxSampledPoints = 1_000_000
)

// Config is a whole file.
type Config struct {
	Name     string // of the file, for messages
	Text     string
	Model    Model
	Sampling Sampling
	Plots    []Plot
	Formats  []plots.Format
	CheckT   float64 // the temperature of a check's plots against N, ε and k; NaN for the first
}

// Model holds the axes of the grid. Of Mu and MeanDegree one is set, and of the two energy axes at most one.
type Model struct {
	Gamma, Tc, Mu, MeanDegree, T, Nodes, Energy, EnergyFraction Axis
}

// Sampling says which graphs to draw at each point.
type Sampling struct {
	Graphs     int
	Seed       *uint64 // nil to pick one
	Scores     []community.Score
	Resolution float64
}

// Load reads a config file.
func Load(path string) (*Config, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return nil, err
	}
	return Parse(path, string(text))
}

// Parse reads the text of a config.
func Parse(name, text string) (*Config, error) {
	c := &Config{Name: name, Text: text}
	if err := c.parse(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

func (c *Config) parse() (fault error) {
	if len(c.Text) > maxBytes {
		return fmt.Errorf("a config holds at most %d bytes; use ranges for long lists", maxBytes)
	}
	if nesting(c.Text) > maxNesting {
		return fmt.Errorf("lists, tables and dotted keys nest at most %d deep", maxNesting)
	}
	var tree map[string]any
	if _, err := toml.Decode(c.Text, &tree); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	root := value{raw: tree, fault: &fault}
	for _, key := range root.keys() {
		if slices.Contains(modelKeys, key) {
			root.at(key).fail("it belongs under the heading [model]")
		}
	}
	root.allow("model", "sampling", "plot", "output", "check")
	c.readModel(root.at("model"), root.at("sampling"))
	c.readSampling(root.at("sampling"))
	c.readOutput(root.at("output"), root.at("check"))
	c.readPlots(root)
	return fault
}

// quotedOrComment matches the parts of TOML in which brackets and dots mean nothing.
const quotedOrComment = `"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*`

// nesting bounds the depth of the tree, since the decoder's cost grows with its square.
func nesting(text string) (deepest int) {
	if strings.Count(text, "[")+strings.Count(text, "{")+strings.Count(text, ".") <= maxNesting {
		return 0
	}
	depth, dots := 0, 0
	for _, char := range regexp.MustCompile(quotedOrComment).ReplaceAllString(text, "") {
		switch char {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		case '.':
			dots++
		case ',', '\n':
			dots = 0
		}
		deepest = max(deepest, depth+dots)
	}
	return deepest
}

var modelKeys = []string{"gamma", "Tc", "mu", "mean_degree", "T", "nodes", "energy", "energy_fraction"}

func (c *Config) readModel(v, sampling value) {
	v.allow(modelKeys...)
	sampling.allow("nodes", "graphs", "seed", "scores", "resolution")
	either := func(one, other value) value {
		if one.given() && other.given() {
			one.fail("give either it or " + other.path + ", not both")
		}
		if one.given() {
			return one
		}
		return other
	}
	if !either(v.at("mu"), v.at("mean_degree")).given() {
		v.need("mu", "10")
	}
	either(v.at("energy"), v.at("energy_fraction"))
	nodes := either(v.at("nodes"), sampling.at("nodes"))
	m := Model{
		Gamma: readAxis(v.at("gamma")), Tc: readAxis(v.at("Tc")), Mu: readAxis(v.at("mu")), MeanDegree: readAxis(v.at("mean_degree")),
		T: readAxis(v.need("T", "0.1")), Nodes: readAxis(nodes), Energy: readAxis(v.at("energy")), EnergyFraction: readAxis(v.at("energy_fraction")),
	}
	if m.Gamma == nil {
		m.Gamma = Numbers(DefaultGamma)
	}
	if m.Tc == nil {
		m.Tc = Numbers(DefaultTc)
	}
	if sampling.given() && !nodes.given() {
		sampling.need("nodes", "1000")
	}
	if m.MeanDegree != nil && !nodes.given() {
		v.need("nodes", "1000")
	}
	for _, s := range m.Nodes {
		for _, end := range []float64{s.from, s.to} {
			if !(end >= 1 && end < 1<<63) || end != math.Floor(end) {
				nodes.fail(fmt.Sprintf("%v is not a number of nodes: it must be whole, from 1 to 9e18", end))
			}
		}
	}
	if rows := m.Points() * m.Energy.size() * m.EnergyFraction.size(); rows > MaxRows {
		v.fail(fmt.Sprintf("the grid has %.4g points, and may have at most %d", rows, MaxRows))
	}
	c.Model = m
}

// Points is the size of the grid without its energies.
func (m Model) Points() float64 {
	return m.Gamma.size() * m.Tc.size() * m.Mu.size() * m.MeanDegree.size() * m.T.size() * m.Nodes.size()
}

func (c *Config) readSampling(v value) {
	if !v.given() {
		return
	}
	graphs := v.at("graphs").count(100)
	if total := float64(graphs) * c.Model.Points(); total > maxGraphs {
		v.at("graphs").fail(fmt.Sprintf("the grid asks for %.4g graphs, and may have at most %g", total, maxGraphs))
	}
	if graphs > 0 && c.Model.Points() > maxSampledPoints {
		v.fail(fmt.Sprintf("the grid has %.0f points, and may have at most %d where graphs are drawn", c.Model.Points(), maxSampledPoints))
	}
	s := Sampling{Graphs: int(graphs), Resolution: v.at("resolution").number(1)}
	if v.at("seed").given() {
		s.Seed = new(uint64(v.at("seed").count(0)))
	}
	v.at("resolution").check(community.LeidenOptions{Resolution: s.Resolution}.Validate())
	var names []string
	for _, item := range v.at("scores").items() {
		names = append(names, item.text())
	}
	var err error
	if s.Scores, err = ParseScores(names); err != nil {
		v.at("scores").fail(err.Error())
	}
	if i := slices.IndexFunc(s.Scores, community.Score.NeedsLabels); i >= 0 {
		v.at("scores").fail(fmt.Sprintf("%s needs nodes with labels, which drawn graphs lack", s.Scores[i]))
	}
	c.Sampling = s
}

// Computation is the same for two configs if they compute the same numbers from the same seed.
// Run folders store its hash, so its text must never change.
func (c *Config) Computation() string {
	m, s := c.Model, c.Sampling
	text := fmt.Sprintf("gamma%v Tc%v mu%v mean_degree%v T%v nodes%v energy%v energy_fraction%v graphs(%d)",
		m.Gamma, m.Tc, m.Mu, m.MeanDegree, m.T, m.Nodes, m.Energy, m.EnergyFraction, s.Graphs)
	if len(s.Scores) > 0 {
		text += fmt.Sprintf(" scores%v resolution(%v)", s.Scores, s.Resolution)
	}
	return text
}
