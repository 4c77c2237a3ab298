package batch

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/output"
	"github.com/ergmsim/ergmsim/internal/store"
	"github.com/ergmsim/ergmsim/internal/testkit"
)

// toy is a study whose values tell their field, its version and their item.
type toy struct {
	series   []Series
	computed map[string]int // how often each field was wanted
	values   []Values
}

func (s *toy) Series() []Series    { return s.series }
func (s *toy) FileNames() []string { return nil }

func (s *toy) value(series, item int, f Field) float64 {
	identity := float64(item)
	if axes := s.series[series].Axes; axes != nil {
		key := AppendKey(nil, axes, item)
		identity = 10*key[0] + key[1]
	}
	return 1e6*float64(f.Version) + 1e3*float64(f.Name[0]) + identity
}

func (s *toy) NewWorker(uint64) Worker {
	return func(item *Item) error {
		for f := range item.Wanted() {
			if s.computed[f.Name]++; f.Name != "odd" || item.Number%2 == 1 {
				item.Field(f.Name)[f.Width-1] += s.value(item.Series, item.Number, f)
			}
		}
		item.Set("unknown", 1)
		return nil
	}
}

func (s *toy) Finish(_ uint64, values []Values) (Outcome, error) {
	s.values = values
	return Outcome{}, nil
}

// runToy runs the series in the folder on one thread, and returns the study and the notes.
func runToy(t testing.TB, dir string, series ...Series) (*toy, string) {
	s := &toy{series: series, computed: map[string]int{}}
	folder, r := testkit.Must(store.Inspect(store.Claim{Command: "toy", Saver: output.Saver{Dir: dir}})), NewRun(s, Shard{})
	if err := r.Hold(); err != nil {
		t.Fatal(err)
	}
	notes := testkit.Must(r.Load(folder.Replay))
	if err := folder.Begin(nil); err != nil {
		t.Fatal(err)
	}
	if err := testkit.Must(r.Missing()).Compute(t.Context(), 0, folder, 1, func(int64, int64) {}); err != nil {
		t.Fatal(err)
	}
	testkit.Must(r.Finish(0))
	return s, strings.Join(notes, "\n")
}

func TestOnlyWhatIsMissingIsComputed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	all := []Field{{Name: "a", Version: 1, Width: 1}, {Name: "b", Version: 1, Width: 3}, {Name: "c", Version: 2, Width: 2}}
	axis := func() (values []float64) { // in any order, and with repeats
		for range 1 + random.IntN(5) {
			values = append(values, float64(random.IntN(6)))
		}
		return values
	}
	type cell struct {
		series string
		value  float64
	}
	for range 10 {
		dir, known := t.TempDir(), map[cell]bool{}
		for range 8 {
			axes := [][]float64{axis(), axis()}
			series := []Series{{Name: "grid", Items: len(axes[0]) * len(axes[1]), Axes: axes}, {Name: "one", Items: random.IntN(40)}, {Name: "two", Items: random.IntN(40)}}
			random.Shuffle(len(series), func(i, j int) { series[i], series[j] = series[j], series[i] })
			for i := range series {
				series[i].Seconds = 1e-6
				for _, k := range random.Perm(len(all))[random.IntN(len(all)):] {
					series[i].Fields = append(series[i].Fields, all[k])
				}
			}
			s, _ := runToy(t, dir, series...)
			var added []cell
			for i, one := range series {
				for _, f := range one.Fields {
					for item := range one.Items {
						want := append(make([]float64, f.Width-1), s.value(i, item, f))
						if got := s.values[i].Field(f.Name).Of(item); !slices.Equal(got, want) {
							t.Fatalf("%s, item %d: %s is %v, want %v", one.Name, item, f.Name, got, want)
						}
						if c := (cell{one.Name, want[f.Width-1]}); !known[c] {
							added = append(added, c)
						}
					}
				}
			}
			if got := s.computed["a"] + s.computed["b"] + s.computed["c"]; got != len(added) {
				t.Fatalf("%d values were computed, and %d were missing", got, len(added))
			}
			for _, c := range added {
				known[c] = true
			}
		}
	}
}

func TestValueThatIsNotSuppliedIsDoneAndUndefined(t *testing.T) {
	dir, series := t.TempDir(), Series{Name: "s", Items: 40, Fields: Scalars(1, "odd", "a"), Seconds: 1e-6}
	for _, want := range []int{40, 0} {
		s, _ := runToy(t, dir, series)
		for item := range series.Items {
			if math.IsNaN(s.values[0].Field("odd").At(item)) != (item%2 == 0) || s.values[0].Field("a").At(item) != s.value(0, item, series.Fields[1]) {
				t.Errorf("item %d is wrong", item)
			}
		}
		if s.computed["odd"] != want || s.values[0].Has("unknown") {
			t.Errorf("computed %v, want %d", s.computed, want)
		}
	}
}

func TestVersionsOfAMethodNeverMix(t *testing.T) {
	dir := t.TempDir()
	for _, step := range []struct {
		items, version        int
		names                 string
		wantVersion, wantWork int
		wantNote              string
	}{
		{5, 1, "p", 1, 10, ""},
		{4, 2, "p", 1, 0, "used as they are"},
		{2, 2, "p q", 2, 4, "all are computed"}, // q is new, so p may not stay either
		{2, 2, "p", 2, 0, ""},
		{5, 2, "p", 1, 0, "used as they are"},
		{2, 3, "p", 2, 0, "version 2"},
		{6, 2, "p", 2, 8, "all are computed"},
		{6, 1, "p", 1, 2, ""},
	} {
		fields := Scalars(1, "a")
		for name := range strings.FieldsSeq(step.names) {
			fields = append(fields, Field{Name: name, Method: "m", Version: step.version, Width: 1})
		}
		s, notes := runToy(t, dir, Series{Name: "one", Items: step.items, Fields: fields, Seconds: 1}, Series{Name: "two", Items: step.items, Fields: fields, Seconds: 1})
		if s.computed["p"] != step.wantWork || !strings.Contains(notes, step.wantNote) || (notes == "") != (step.wantNote == "") {
			t.Errorf("%v: computed %v; %s", step, s.computed, notes)
		}
		for i := range s.values {
			for item := range step.items {
				if got := s.values[i].Field("p").At(item); got != s.value(i, item, Field{Name: "p", Version: step.wantVersion}) {
					t.Errorf("%v: item %d is %v", step, item, got)
				}
			}
		}
	}
}
