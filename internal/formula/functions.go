package formula

import "math"

var constants = map[string]float64{"pi": math.Pi, "inf": math.Inf(1)}

var unary = map[string]func(float64) float64{
	"+": func(x float64) float64 { return x }, "-": func(x float64) float64 { return -x },
	"abs": math.Abs, "sqrt": math.Sqrt, "cbrt": math.Cbrt, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round,
	"exp": math.Exp, "expm1": math.Expm1, "log": math.Log, "ln": math.Log, "log1p": math.Log1p, "log2": math.Log2, "log10": math.Log10,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	"coth": func(x float64) float64 { return 1 / math.Tanh(x) },
	"erf":  math.Erf, "erfc": math.Erfc, "gamma": math.Gamma,
	"lgamma": func(x float64) float64 { value, _ := math.Lgamma(x); return value },
}

var binary = map[string]func(x, y float64) float64{
	"+": func(x, y float64) float64 { return x + y }, "-": func(x, y float64) float64 { return x - y },
	"*": func(x, y float64) float64 { return x * y }, "/": func(x, y float64) float64 { return x / y },
	"^": power, "**": power, "pow": power, "min": math.Min, "max": math.Max,
	"<": condition(func(x, y float64) bool { return x < y }), "<=": condition(func(x, y float64) bool { return x <= y }),
	">": condition(func(x, y float64) bool { return x > y }), ">=": condition(func(x, y float64) bool { return x >= y }),
	"==": condition(func(x, y float64) bool { return x == y }), "!=": condition(func(x, y float64) bool { return x != y }),
	"and": both, "&&": both, "or": either, "||": either,
}

var (
	both   = condition(func(x, y float64) bool { return x != 0 && y != 0 })
	either = condition(func(x, y float64) bool { return x != 0 || y != 0 })
)

// power is math.Pow, without its cost for the commonest exponent.
func power(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	return math.Pow(x, y)
}

func condition(holds func(x, y float64) bool) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x) || math.IsNaN(y):
			return math.NaN()
		case holds(x, y):
			return 1
		}
		return 0
	}
}
