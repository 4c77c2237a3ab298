package plots_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/ergmsim/ergmsim/plots"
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
