package plots

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// describe writes italics between stars, and scripts in brackets.
func describe(letters []letter) string {
	var out string
	for _, l := range letters {
		switch {
		case l.under != nil:
			out += "[" + describe(l.group) + "]/[" + describe(l.under) + "]"
		case l.group != nil:
			out += string(l.char) + "[" + describe(l.group) + "]"
		case l.italic:
			out += "*" + string(l.char) + "*"
		default:
			out += string(l.char)
		}
	}
	return out
}

func TestMarkup(t *testing.T) {
	for markup, want := range map[string]string{
		"1 − C_1":              "1 − *C*_[1]",
		"C_{1,k≥2}":            "*C*_[1,*k*≥2]",
		"10^{-3}":              "10^[−3]",
		"10⁻³":                 "10^[−]^[3]",
		"e^{-x^2}":             "*e*^[−*x*^[2]]",
		"T_c = -2, log-normal": "*T*_[*c*] = −2, log-normal",
		"⟨k⟩ at μ, Δ":          "⟨*k*⟩ at *μ*, Δ",
		"a paper's 1e6, e.g.":  "a paper's 1e6, e.g.",
		"a = 1":                "*a* = 1",
		`1\_2_{3 4^`:           "1_2_{3 4^",
		"1_{}2":                "12",
		`\k, \N_{\c}, C:\data`: "k, N_[c], *C*:data",
		"$5 to $10":            "$5 to $10",
		"US$ and AU$":          "US$ and AU$",
		`\kappa \$1\$`:         "*κ* $1$",

		`$C_2/\kappa$`:                        "*C*_[2]/*κ*",
		`$ T $ at $\mu=-1, N\to\infty$`:       "*T* at *μ* = −1, *N* → ∞",
		`$1-C_{1, k\geq 2}$`:                  "1 − *C*_[1,*k*≥2]",
		`$\sim$10, $2\times10^{-3}$`:          "∼10, 2 × 10^[−3]",
		`$k_\mathrm{nn} k_{\rm max}^2$`:       "*k*_[nn]*k*_[max]^[2]",
		`$\left\langle k\right\rangle$`:       "⟨*k*⟩",
		`$\frac{N\ln N}{2} \text{ per node}$`: "[*N*\u2009ln\u2061\u2009*N*]/[2] per node",
		`$\sqrt{x'} \overline{kT}\bar k_1$`:   "√‾[*x*′]‾[*k**T*]*k*\u0304_[1]",
		`$\Omega\mathcal{L}\mathbb E\%$`:      "Ωℒ𝔼%",
		"$\beta\tau\nu\rho$\n$x$":             "*β**τ**ν**ρ*\n*x*",
	} {
		if got, err := parse(markup); describe(got) != want || err != nil {
			t.Errorf("%q: got %q and %v, want %q", markup, describe(got), err, want)
		}
	}
}

func TestBadLaTeXIsAnError(t *testing.T) {
	for markup, want := range map[string]string{
		`$\kapa$`: `\kapa is unknown`, `x_{$\foo$}`: `\foo`, `$x_{1$`: "never closed", `$x}$`: "closes no", `$x^$`: "nothing follows ^", `$\frac{1}$`: `follows \frac`,
	} {
		if err := CheckMarkup(markup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", markup, err, want)
		}
	}
}

func TestAnyLaTeXIsSetOrRefused(t *testing.T) {
	parts := strings.Split(`$ $ $ { } _ ^ \ x 1 - , \frac \sqrt \bar \hat \rm \text \left . \ln \mu \,`+" \t", " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var markup string
		for range random.IntN(10) {
			markup += parts[random.IntN(len(parts))]
		}
		if got := (typesetter{width: 30}).set(markup, 10); !finite(float64(got.width + got.ascent + got.descent)) {
			t.Fatalf("%q has the size %v", markup, got)
		}
	}
}

func TestLiteralTextIsShownAsItIs(t *testing.T) {
	alphabet := []rune(`\_^{}- abμ1<&'.$pm`)
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		chars := make([]rune, random.IntN(9))
		for i := range chars {
			chars[i] = alphabet[random.IntN(len(alphabet))]
		}
		if got, _ := parse(Literal(string(chars))); describe(got) != string(chars) {
			t.Fatalf("%q is shown as %q", string(chars), describe(got))
		}
	}
}

func TestSymbolsHaveGlyphs(t *testing.T) {
	chars := slices.Concat([]rune("őЖ√𝐀𝐳"+thinSpace), capitals[scriptFace], capitals[openFace], slices.Collect(maps.Values(symbols)), slices.Collect(maps.Values(accents)))
	for _, c := range chars {
		if glyphOf(c, true) == glyphOf('□', false) {
			t.Errorf("%c is drawn as a box", c)
		}
	}
	if len(glyphOf('中', false).outline) == 0 {
		t.Error("a character with no glyph leaves no trace")
	}
}

func TestLongTextIsBounded(t *testing.T) {
	for _, unit := range []string{"word ", "W", "^{", "x\n", "¹", "\u0304", "^{WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW}"} {
		got := typesetter{width: 100}.set(strings.Repeat(unit, 10000), 10)
		if height := got.ascent + got.descent; got.width > 115 || height > 15*maxTextLines {
			t.Errorf("%q repeated takes %.0f × %.0f points", unit, got.width, height)
		}
	}
}
