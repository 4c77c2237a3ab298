package graphio_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/ergmsim/ergmsim/graph/graphio"
)

func Example() {
	const table = "Source;Target;Weight\nAda;Ben;1,5\nBen;Cy;2\nCy;Ben;2\nDee;;\n"
	n, err := graphio.Read(strings.NewReader(table), "friends.csv", graphio.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Join(n.Notes, "\n"))
	if err := graphio.Write(os.Stdout, graphio.EdgeList, n.Graph.Nodes(), n.Labels, n.Graph.Rows()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// dropped the weight of 3 edges
	// dropped 1 repeated edge, in either direction
	// Ada Ben
	// Ben Cy
	// # ergmsim-nodes: Dee
}
