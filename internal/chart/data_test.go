package chart

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/plots"
)

// withFile draws a plot whose config stands beside the file my_data.csv.
func withFile(t *testing.T, content, keys string) (*plots.Figure, error) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "my_data.csv"), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	c, err := newChart(filepath.Join(dir, "c.toml"), `x = "T"; [[plot.data]]; file = "my_data.csv"; `+keys)
	if err != nil {
		return nil, err
	}
	figure, _ := c.Draw(results())
	return figure, nil
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	utf16 := "\xff\xfe"
	for _, c := range "T\tv\te\r\n1\t2.5\t0.5\r\n2\t\t\r\n3\t4\t1\r\n" {
		utf16 += string(c) + "\x00"
	}
	for _, content := range []string{
		"T,v,e\n1,2.5,0.5\n2,,\n3,4,1",
		"\ufeffT;v;e\r\n1;2,5;0,5\r\n2;;\r\n3;4;1\r\n",
		"\"\",\"T\",\"v\",\"e\"\n\"a\",1,2.5,0.5\n\"b\",2,NA,NA\n\"c\",3,4,1\n",
		"# measured\n# T,v,e\n1.0e+00,2.5e+00,5e-01\n2,nan,nan\n3,4,1\n",
		"# a note, with a comma\n\nT , v, e\n 1, 2.5 , 0.5\n2, , \n\n3, 4, 1\n",
		utf16,
	} {
		figure, err := withFile(t, content, `y = "v"; error = "e"`)
		if err != nil {
			t.Fatalf("%q: %v", content, err)
		}
		s := figure.Series[0]
		equal(t, content, slices.Concat(s.X, s.Y, s.Low, s.High), 1, 2, 3, 2.5, math.NaN(), 4, 2, math.NaN(), 3, 3, math.NaN(), 5)
		if len(figure.Series) != 1 || s.Mark != plots.Points || s.Label != `my\_data` || figure.Y.Label != "v" {
			t.Errorf("%q: got %+v", content, figure.Panel)
		}
	}
}

func TestFilesSplitIntoCurves(t *testing.T) {
	const run = "gamma,mu,T,nodes,C2,lab\n2,5.1,1,10,0.1,A\n2,7.1,1,20,0.2,A\n2,5.2,2,10,0.3,B\n2,7.2,2,20,0.4,B\n"
	for keys, want := range map[string]struct {
		labels []string
		last   []float64
	}{
		`draw = "line"`:      {[]string{"old, N = 10", "old, N = 20"}, []float64{0.2, 0.4}},
		`by = "lab"`:         {[]string{`old, \A`, `old, \B`}, []float64{0.3, 0.4}},
		`where.nodes = "10"`: {[]string{"old"}, []float64{0.1, 0.3}},
	} {
		figure, err := withFile(t, run, `y = "C2"; label = "old"; `+keys)
		if err != nil || !slices.Equal(labelsOf(figure), want.labels) {
			t.Fatalf("%s: got %v, %v", keys, figure, err)
		}
		equal(t, keys, figure.Series[len(figure.Series)-1].Y, want.last...)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	for want, content := range map[string]string{
		`my_data.csv: line 3: "0.2 K" in the column "value" is not a number`: "T,value\n1,0.1\n2,0.2 K\n",
		`no column is called "value"; did you mean "Value"?`:                 "T,Value\n1,2\n",
		`two columns are called "T"`:                                         "T,value,T\n1,2,3\n",
		"first row must name the columns":                                    "1,2\n3,4\n",
		"its first row":                                                      "",
		"it has no rows":                                                     "T,value\n",
		"line 2: wrong number of fields":                                     "T,value\n1,0,5\n",
	} {
		if _, err := withFile(t, content, `y = "value"`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := newChart("c.toml", `x = "T"; y = "f"; data = [{ file = "absent.csv" }]`); err == nil || !strings.Contains(err.Error(), "data[1]: open absent.csv") {
		t.Errorf("a missing file gives %v", err)
	}
}
