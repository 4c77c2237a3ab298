package integrate_test

import (
	"fmt"
	"log"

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
