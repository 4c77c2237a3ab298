package plots_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/ergmsim/ergmsim/plots"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

func Example() {
	figure := plots.Figure{Panel: plots.Panel{
		X:      plots.Axis{Label: "T/T_c", Log: true},
		Y:      plots.Axis{Label: "⟨k⟩", Min: new(0.0)},
		Series: []plots.Series{{Label: "μ = 5", Mark: plots.LinePoints, X: []float64{0.1, 1, 10}, Y: []float64{2, 7, 40}}},
		Rules:  []plots.Rule{{Label: "T → ∞", Value: 50}},
	}}
	var file bytes.Buffer
	if err := figure.Write(&file, plots.PDF); err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(file.Bytes()[:4]))
	// Output: %PDF
}

func ExampleLiteral() {
	fmt.Println("C_2 of " + plots.Literal("power_grid"))
	// Output: C_2 of power\_grid
}

func ExampleFigure_Plot() {
	figure := plots.Figure{
		Panel: plots.Panel{X: plots.Axis{Label: `$T/T_\mathrm{c}$`}, Series: []plots.Series{{Label: "mine", X: []float64{0, 2}, Y: []float64{0, 4}}}},
		Page:  plots.Page{Width: 86 * vg.Millimeter, FontSize: 8},
	}
	p, err := figure.Plot()
	if err != nil {
		log.Fatal(err)
	}
	square := plotter.NewFunction(func(x float64) float64 { return x * x })
	p.Add(square)
	p.Legend.Add("$x^2$", square)
	var file bytes.Buffer
	if err := figure.Page.Write(&file, plots.PDF, p.Draw); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Contains(file.Bytes(), []byte("/MediaBox [0 0 243.78 ")))
	// Output: true
}
