// Package config reads the TOML file that describes a sweep, a check or a figure.
package config

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/ergmsim/ergmsim/metrics/community"
	"github.com/ergmsim/ergmsim/observable"
	"github.com/ergmsim/ergmsim/plots"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxBytes         = 4 << 20
	maxNesting       = 64
	maxGraphs        = 1e9
	maxSampledPoints = 1_000_000
)

// Config is a whole file.
type Config struct {
	Name           string // of the file, for messages
	Text           string
	Model          Model
	Sampling       Sampling
	Observables    []*observable.Observable // those asked for beside the standard ones
	AllObservables bool                     // they are all, so those that the grid has no axis for are left out
	Formulas       []Formula
	Claims         []Claim
	Plots          []Plot
	Formats        []plots.Format
	CheckT         float64 // the temperature of a check's plots against N, ε and k; NaN for the first
}

// Sampling says which graphs to draw at each point.
type Sampling struct {
	Graphs     int
	Method     *observable.Method // of a sweep
	Seed       *uint64            // nil to pick one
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
	layout, err := toml.Decode(c.Text, &tree)
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	root := value{raw: tree, fault: &fault}
	for _, key := range root.keys() {
		if slices.Contains(modelKeys, key) {
			root.at(key).fail("it belongs under the heading [model]")
		}
	}
	root.allow("model", "sampling", "formulas", "plot", "output", "check")
	root.at("sampling").allow("nodes", "method", "graphs", "seed", "scores", "resolution")
	c.readModel(root.at("model"), root.at("sampling"))
	c.readSampling(root.at("sampling"))
	c.readOutput(root.at("output"), root.at("check"))
	c.readFormulas(root.at("formulas"), layout.Keys())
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
	var methods []string
	for _, method := range observable.Methods {
		methods = append(methods, method.Name)
	}
	s.Method = observable.Methods[max(slices.Index(methods, v.at("method").choice(methods...)), 0)]
	var err error
	if s.Scores, err = ParseScores(texts(v.at("scores"))); err != nil {
		v.at("scores").fail(err.Error())
	}
	if i := slices.IndexFunc(s.Scores, community.Score.NeedsLabels); i >= 0 {
		v.at("scores").fail(fmt.Sprintf("%s needs nodes with labels, which drawn graphs lack", s.Scores[i]))
	}
	c.Sampling = s
}

// Blame puts the config's name before an error.
func (c *Config) Blame(err error) error {
	if err == nil || c.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", c.Name, err)
}

// Files lists the files that the config reads.
func (c *Config) Files() []string {
	if d := c.Model.Density; d != nil && d.File != "" {
		return append(c.PlotFiles(), d.File)
	}
	return c.PlotFiles()
}

// beside returns the path of a file that the config names, which may be relative to its own folder.
func (c *Config) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.Name), path)
}
