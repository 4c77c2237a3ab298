package study_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ergmsim/ergmsim/study"
)

func ExampleSweep() {
	config, err := study.Parse("example", `
model = { mu = 2, T = [0, 0.5, inf] }
plot = { name = "clustering", x = "T", y = "C2" }`)
	if err != nil {
		log.Fatal(err)
	}
	result, err := study.Sweep(context.Background(), config, study.Options{})
	if err != nil {
		log.Fatal(err)
	}
	c2, err := result.Main.Numbers("C2")
	if err != nil {
		log.Fatal(err)
	}
	figure, err := result.Figure("clustering") // a *plots.Figure, to change or to write
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("C2 goes from %.4f to %.4f; the x axis is %s\n", c2[0], c2[2], figure.X.Label)
	// Output: C2 goes from 0.5108 to 0.5000; the x axis is T
}

// Shards, which may be other processes, save their work in a folder. A run without a shard finishes it.
func ExamplePrepare() {
	parent, err := os.MkdirTemp("", "ergmsim")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(parent) }()
	if err := checkInShards(context.Background(), filepath.Join(parent, "run")); err != nil {
		fmt.Println(err)
	}
	// Output:
	// complete: false
	// kappa agrees
}

func checkInShards(ctx context.Context, dir string) error {
	config, err := study.Parse("example", `
model = { mu = 2, T = 1 }
sampling = { nodes = 100, graphs = 200, seed = 1 }
output = { formats = [] }`)
	if err != nil {
		return err
	}
	if _, err := study.Check(ctx, config, study.Options{Dir: dir, Shard: study.Shard{Index: 1, Count: 2}}); err != nil {
		return err
	}
	run, err := study.Prepare(study.KindCheck, config, study.Options{Dir: dir})
	if err != nil {
		return err
	}
	status, err := run.Status()
	if err != nil {
		return err
	}
	fmt.Println("complete:", status.Complete())
	if err := run.Compute(ctx); err != nil {
		return err
	}
	result, err := run.Finish()
	if err != nil {
		return err
	}
	quantities, _ := result.Main.Texts("quantity")
	verdicts, _ := result.Main.Texts("verdict")
	fmt.Println(quantities[0], verdicts[0])
	return nil
}
