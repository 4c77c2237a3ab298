// Package svgtest reads a plot's SVG file as a person would, for tests: it finds
// labels by the shapes of their letters, and takes each scale from its labelled ticks.
package svgtest

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"image"
	"image/png"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
	"github.com/ergmsim/ergmsim/plots"
)

// Point is a place on the page, in points from its lower left corner.
type Point struct{ X, Y float64 }

// Rect is a part of the page.
type Rect struct{ Min, Max Point }

// Centre returns the middle.
func (r Rect) Centre() Point { return Point{(r.Min.X + r.Max.X) / 2, (r.Min.Y + r.Max.Y) / 2} }

// Holds tells whether p is within r, or no further out than slack.
func (r Rect) Holds(p Point, slack float64) bool {
	return p.X >= r.Min.X-slack && p.X <= r.Max.X+slack && p.Y >= r.Min.Y-slack && p.Y <= r.Max.Y+slack
}

func (r Rect) union(s Rect) Rect {
	return Rect{Point{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)}, Point{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)}}
}

// Shape is one unbroken outline.
type Shape struct {
	Rect
	Points []Point
	Color  string  // as #RRGGBB
	Width  float64 // of the line; 0 if the shape is filled
	steps  string  // the letters of its path's commands
}

// Picture is an embedded image.
type Picture struct {
	Rect
	image image.Image
}

// Page is a parsed file.
type Page struct {
	Width, Height float64
	Shapes        []Shape
	Pictures      []Picture
	t             testing.TB
}

// Read parses a file.
func Read(t testing.TB, path string) *Page { return Parse(t, testkit.Must(os.ReadFile(path))) }

// Draw writes and parses a figure.
func Draw(t testing.TB, f *plots.Figure) *Page {
	t.Helper()
	var file bytes.Buffer
	if err := f.Write(&file, plots.SVG); err != nil {
		t.Fatal(err)
	}
	return Parse(t, file.Bytes())
}

var (
	command  = regexp.MustCompile(`[MLQCZ][^MLQCZ]*`)
	property = regexp.MustCompile(`(fill|stroke|stroke-width):([^;n][^;]*)`)
)

func number(text string) float64 {
	return testkit.Must(strconv.ParseFloat(strings.TrimSuffix(text, "pt"), 64))
}

// Parse reads a file's content.
func Parse(t testing.TB, file []byte) *Page {
	var svg struct {
		Width  string `xml:"width,attr"`
		Height string `xml:"height,attr"`
		Paths  []struct {
			Data  string `xml:"d,attr"`
			Style string `xml:"style,attr"`
		} `xml:"g>path"`
		Images []struct {
			X      float64 `xml:"x,attr"`
			Y      float64 `xml:"y,attr"`
			Width  float64 `xml:"width,attr"`
			Height float64 `xml:"height,attr"`
			Data   string  `xml:"href,attr"`
		} `xml:"g>image"`
	}
	if err := xml.Unmarshal(file, &svg); err != nil {
		t.Fatal(err)
	}
	p := &Page{Width: number(svg.Width), Height: number(svg.Height), t: t}
	for _, path := range svg.Paths {
		p.addPath(path.Data, path.Style)
	}
	for _, i := range svg.Images {
		data := testkit.Must(base64.StdEncoding.DecodeString(strings.TrimPrefix(i.Data, "data:image/png;base64,")))
		p.Pictures = append(p.Pictures, Picture{Rect{Point{i.X, -i.Y - i.Height}, Point{i.X + i.Width, -i.Y}}, testkit.Must(png.Decode(bytes.NewReader(data)))})
	}
	return p
}

func (p *Page) addPath(data, style string) {
	blank := Shape{Color: "#000000"}
	for _, match := range property.FindAllStringSubmatch(style, -1) {
		switch match[1] {
		case "stroke-width":
			blank.Width = number(match[2])
		case "stroke":
			blank.Color, blank.Width = match[2], 1
		default:
			blank.Color = match[2]
		}
	}
	for _, step := range command.FindAllString(data, -1) {
		if step[0] == 'M' {
			p.Shapes = append(p.Shapes, blank)
		}
		s := &p.Shapes[len(p.Shapes)-1]
		s.steps += step[:1]
		if fields := strings.Split(step[1:], ","); len(fields) > 1 {
			end := Point{number(fields[len(fields)-2]), number(fields[len(fields)-1])}
			if s.Points = append(s.Points, end); len(s.Points) == 1 {
				s.Rect = Rect{end, end}
			}
			s.Rect = s.union(Rect{end, end})
		}
	}
}

// Select returns the shapes of a colour that are stroked with that width, or filled if it is 0.
func (p *Page) Select(color string, width float64) []Shape {
	return slices.DeleteFunc(slices.Clone(p.Shapes), func(s Shape) bool { return s.Color != color || math.Abs(s.Width-width) > 0.005 })
}

// Frames returns the black rectangles, in the order drawn.
func (p *Page) Frames() (frames []Rect) {
	for _, s := range p.Shapes {
		if s.Color == "#000000" && s.Width > 0 && s.steps == "MLLLZ" && s.Max.Y-s.Min.Y > 20 {
			frames = append(frames, s.Rect)
		}
	}
	return frames
}

// Find returns where the page shows a label, other than as part of a longer word or number.
func (p *Page) Find(markup string) (places []Rect) {
	letters := func(p *Page) []Shape {
		return slices.DeleteFunc(slices.Clone(p.Shapes), func(s Shape) bool { return s.Width > 0 })
	}
	same := func(a, b Shape) bool { return a.steps == b.steps }
	// The label's shapes are those that it adds to an empty figure, as its title.
	wanted := letters(Draw(p.t, &plots.Figure{Title: markup}))
	wanted = wanted[len(letters(Draw(p.t, &plots.Figure{}))):]
	all := letters(p)
	for i := 1; i+len(wanted) <= len(all); i++ { // shape 0 is the paper
		if !slices.EqualFunc(all[i:i+len(wanted)], wanted, same) {
			continue
		}
		box := all[i].Rect
		for _, s := range all[i : i+len(wanted)] {
			box = box.union(s.Rect)
		}
		touches := func(k int) bool {
			gap := 0.35 * (box.Max.Y - box.Min.Y)
			return k > 0 && k < len(all) && all[k].Color == all[i].Color && all[k].Min.X < box.Max.X+gap && all[k].Max.X > box.Min.X-gap &&
				all[k].Min.Y < box.Max.Y && all[k].Max.Y > box.Min.Y
		}
		if !touches(i-1) && !touches(i+len(wanted)) {
			places = append(places, box)
		}
	}
	return places
}
