package integrate_test

import (
	"fmt"
	"log"
	"math"

	"github.com/ergmsim/ergmsim/integrate"
	"github.com/ergmsim/ergmsim/model"
)

func Example() {
	c, err := integrate.Solve(model.Params{Gamma: 2.1, Tc: 1, Mu: 10, T: 0.1})
	if err != nil {
		log.Fatal(err)
	}
	finite, err := c.Finite(1000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("C1 = %.6f, C2 = %.6f, edges = %.1f\n", c.C1, c.C2, finite.Edges)
	// Output: C1 = 0.998092, C2 = 0.015699, edges = 85.2
}

func ExampleSolveModel() {
	gaussian, err := model.NewCurve(func(energy float64) float64 { return math.Exp(-(energy - 5) * (energy - 5) / 2) }, 0, 10)
	if err != nil {
		log.Fatal(err)
	}
	c, err := integrate.SolveModel(model.Model{Density: gaussian, Linking: model.Linking{Mu: 4, T: 1}})
	if err != nil {
		log.Fatal(err)
	}
	giant, err := c.Giant(1000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("C1 = %.6f, giant = %.6f\n", c.C1, giant)
	// Output: C1 = 0.039098, giant = 0.901430
}
