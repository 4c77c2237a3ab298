package sweep

import (
	"testing"

	"github.com/ergmsim/ergmsim/internal/batch"
	"github.com/ergmsim/ergmsim/internal/config"
	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

// Small graphs are the worst case for the cost of saving.
func BenchmarkSaving(b *testing.B) {
	c := testkit.Must(config.Parse("", "model = { mu = 5, T = 1 }\nsampling = { nodes = 200, graphs = 10000 }"))
	study := testkit.Must(New(c, Tally{}, 0))
	for _, mode := range []string{"unsaved", "saved"} {
		b.Run(mode, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				run := testkit.Must(batch.NewRun(study, batch.Shard{}))
				if mode == "saved" {
					if err := run.Resume(testkit.Must(store.Open(b.TempDir(), store.Claim{}))); err != nil {
						b.Fatal(err)
					}
				}
				if err := run.Compute(b.Context(), 0, func(int64, int64) {}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
