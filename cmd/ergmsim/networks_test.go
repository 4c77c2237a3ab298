package main

import (
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestRealNetworks(t *testing.T) {
	for _, want := range testkit.ReadCSV(t, "testdata/networks.csv") {
		path := testkit.NetworkPath(t, want["file"])
		got := csvOf(t, "measure", path)[0]
		for name := range got {
			testkit.Close(t, want["file"]+" "+name, got.Float(name), want.Float(name), 1e-11)
		}
		for _, row := range csvOf(t, "fit", path, "--graphs", "0") {
			if name := "null_" + row["quantity"]; row["null"] == "fitted" && (name == "null_triangles" || name == "null_wedges") {
				testkit.Close(t, want["file"]+" "+name, row.Float("exact"), want.Float(name), 1e-10)
			}
		}
	}
}
