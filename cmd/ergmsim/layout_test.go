package main

import (
	"go/build"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

// The library's packages import only those before them.
func TestImportsPointOneWay(t *testing.T) {
	order := []string{"model", "hypergeom", "budget", "graph", "graph/graphio", "integrate", "sample", "metrics", "metrics/community", "observable", "fit", "plots"}
	for i, name := range order {
		pkg := testkit.Must(build.ImportDir(filepath.Join(root, name), 0))
		if pkg.Doc == "" {
			t.Errorf("%s has no doc comment", name)
		}
		top, _, _ := strings.Cut(name, "/")
		for _, path := range pkg.Imports {
			if own, ok := strings.CutPrefix(path, "github.com/ergmsim/ergmsim/"); ok && !slices.Contains(order[:i], own) && !strings.HasPrefix(own, top+"/internal/") {
				t.Errorf("%s imports %s", name, own)
			}
		}
	}
}
