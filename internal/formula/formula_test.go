package formula

import (
	"math"
	"strings"
	"testing"

	"github.com/ergmsim/ergmsim/internal/testkit"
)

func TestValues(t *testing.T) {
	for text, want := range map[string]float64{
		"-x^2": -9, "1/2": 0.5, "2^-x*3": 0.375, "2^x^2": 512, "x**2": 9, "1000000000000 * 1000000000000": 1e24, "010 + 1_000 + .5e1": 1015,
		"log(exp(x)) + cos(pi)": 2, "max(x, 4) - abs(-x)": 1, "x > 2 and x < 4 ? 1 : 7": 1, "1 < x < 2": 0, "1/inf": 0, "exp(x * 1e-30) - 1": 3e-30,
	} {
		value := Bind(testkit.Must(Parse(text)), func(string) func(float64) float64 { return func(x float64) float64 { return x } })
		testkit.Close(t, text, value(3), want, 1e-15)
		if strings.Contains(text, "x") && !math.IsNaN(value(math.NaN())) {
			t.Errorf("%s is defined where x is not", text)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"4 exp(x)": "is written as in", "exq(x)": `did you mean "exp"`, "x // 2": "divide with /", "x % 2": "unknown function", "not x > 1": "unknown function", "'a'": "not arithmetic",
		"[1, 2]": "not arithmetic", "x.y": "not arithmetic", "log(x, 2)": "one argument", "": "is written as in", "kapa": `did you mean "kappa"`,
		"1" + strings.Repeat("+1", 5000): "at most 2000", strings.Repeat("(", 1e6): "at most 2000", "map(1..9, #)": "",
	} {
		f, err := Parse(text)
		if err == nil {
			err = f.Check("x", "kappa")
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v, want %q", text, err, want)
		}
	}
}
