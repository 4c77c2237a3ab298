package plots

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// symbols holds the commands of LaTeX that stand for one character.
var symbols = func() map[string]rune {
	named := map[string]rune{}
	for entry := range strings.FieldsSeq(`αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa
		λlambda μmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega
		ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
		±pm ∓mp ×times ·cdot ÷div ∗ast ⋆star ∘circ •bullet ∩cap ∪cup ⊗otimes ⊕oplus †dagger
		≤le ≤leq ⩽leqslant ≥ge ≥geq ⩾geqslant ≠ne ≠neq ≈approx ∼sim ≃simeq ≅cong ≡equiv ∝propto ≪ll ≫gg ≲lesssim ≳gtrsim
		∈in ∉notin ⊂subset ⊆subseteq ⊥perp ∥parallel ∣mid →to →rightarrow ←leftarrow ↔leftrightarrow ⇒Rightarrow ↑uparrow ↓downarrow
		∞infty ∂partial ∇nabla ∑sum ∏prod ∫int ℓell ℏhbar ′prime °degree ∅emptyset …ldots …dots ⋯cdots
		⟨langle ⟩rangle |vert |lvert |rvert ‖Vert ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil`) {
		chars := []rune(entry)
		named[string(chars[1:])] = chars[0]
	}
	return named
}()

var (
	functions = strings.Fields("log ln lg exp sin cos tan cot sinh cosh tanh coth arcsin arccos arctan min max lim sup inf det arg deg Pr")
	// ignored are the commands that only choose sizes.
	ignored = strings.Fields("left right big Big bigl bigr Bigl Bigr displaystyle textstyle !")
	accents = map[string]rune{"bar": '\u0304', "hat": '\u0302', "widehat": '\u0302', "tilde": '\u0303', "widetilde": '\u0303', "dot": '\u0307', "ddot": '\u0308', "vec": '\u20d7'}
	spaces  = map[string]string{",": thinSpace, ":": " ", ";": " ", " ": " ", "quad": "    ", "qquad": "        "}
	faces   = map[string]face{
		"mathrm": uprightFace, "operatorname": uprightFace, "text": textFace, "textrm": textFace, "mbox": textFace,
		"mathit": mathFace, "mathbf": boldFace, "mathcal": scriptFace, "mathbb": openFace,
	}
	faceSwitches = map[string]face{"rm": uprightFace, "it": mathFace, "bf": boldFace, "cal": scriptFace}
)

const (
	thinSpace    = "\u2009"
	functionSign = '\u2061' // invisible, after a function's name
	relations    = "=<>≤⩽≥⩾≠≈∼≃≅≡∝≪≫≲≳∈∉⊂⊆⊥∥∣→←↔⇒"
	operators    = "+−±∓×·÷∩∪⊗⊕"
)

// face is a kind of letters.
type face int

const (
	mathFace face = iota
	uprightFace
	textFace // upright, and spaces count
	boldFace
	scriptFace
	openFace
)

// capitals holds those of the faces that Unicode has scattered.
var capitals = map[face][]rune{scriptFace: []rune("𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵"), openFace: []rune("𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ")}

func (f face) letter(c rune) letter {
	switch capital := c >= 'A' && c <= 'Z'; {
	case capital && capitals[f] != nil:
		return letter{char: capitals[f][c-'A']}
	case capital && f == boldFace:
		return letter{char: '𝐀' + c - 'A'}
	case c >= 'a' && c <= 'z' && f == boldFace:
		return letter{char: '𝐚' + c - 'a'}
	}
	return letter{char: c, italic: f == mathFace && (unicode.Is(unicode.Latin, c) || unicode.IsLower(c))}
}

var (
	prose = regexp.MustCompile(`^[^\\_^]*(\pL{3} | \pL{3})[^\\_^]*$`)
	// Double quotes in TOML and Go turn the start of \beta, \frac, \nu, \rho, \tau or \epsilon into a control character.
	control      = regexp.MustCompile(`[\x08\f\n\r\t\x1b][a-z]`)
	controlNames = strings.NewReplacer("\b", `\b`, "\f", `\f`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x1b", `\e`)
)

// formulaLength returns the length of the formula after a dollar sign. It is 0 if there
// is no closing sign, or the two are prices, as in "$5 to $10" and "US$ and AU$".
func formulaLength(chars []rune) int {
	for i := 0; i < len(chars); i++ {
		switch chars[i] {
		case '\\':
			i++
		case '$':
			body := control.ReplaceAllStringFunc(string(chars[:i]), controlNames.Replace)
			if prose.MatchString(body) || unicode.IsDigit(charAt(chars, i+1)) && !strings.ContainsAny(body, `\_^`) {
				return 0
			}
			return i
		}
	}
	return 0
}

// commandName returns the letters that chars begins with.
func commandName(chars []rune) string {
	n := 0
	for n < len(chars) && chars[n] <= unicode.MaxASCII && unicode.IsLetter(chars[n]) {
		n++
	}
	return string(chars[:n])
}

func (p *parser) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *parser) formula(chars []rune, depth int) []letter {
	p.rest = []rune(control.ReplaceAllStringFunc(string(chars), controlNames.Replace))
	letters := p.list(mathFace, depth)
	if len(p.rest) > 0 {
		p.fail(errors.New("the LaTeX has a } that closes no {"))
	}
	return letters
}

// list reads up to a closing brace, and spaces relations and operators, except in scripts.
func (p *parser) list(f face, depth int) (letters []letter) {
	operand := false // what came last
	for len(p.rest) > 0 && p.rest[0] != '}' {
		if name := commandName(p.rest[1:]); p.rest[0] == '\\' {
			if next, ok := faceSwitches[name]; ok {
				f, p.rest = next, p.rest[1+len(name):]
				continue
			}
		}
		grouped := p.rest[0] == '{'
		atom := p.atom(f, depth)
		if len(atom) == 0 {
			continue
		}
		c := atom[len(atom)-1].char
		afterFunction := len(letters) > 0 && letters[len(letters)-1].char == functionSign
		if afterFunction && atom[0].group == nil && !strings.ContainsRune("([ ", atom[0].char) || operand && c == functionSign {
			letters = append(letters, upright(thinSpace)...) // as in "N ln N"
		}
		switch plain := len(atom) > 1 || grouped || depth > 0 || f == textFace; {
		case !plain && (strings.ContainsRune(relations, c) && len(letters) > 0 || operand && strings.ContainsRune(operators, c)):
			atom = []letter{{char: ' '}, atom[0], {char: ' '}}
		case !plain && c == ',':
			atom = append(atom, letter{char: ' '})
		}
		letters, operand = append(letters, atom...), !strings.ContainsRune(relations+operators+"([{⟨, ", c)
	}
	return letters
}

// argument reads the next atom, which must be there.
func (p *parser) argument(of string, f face, depth int) []letter {
	for len(p.rest) > 0 && p.rest[0] == ' ' {
		p.rest = p.rest[1:]
	}
	if len(p.rest) == 0 || p.rest[0] == '}' {
		p.fail(fmt.Errorf("in the LaTeX, nothing follows %s", of))
		return []letter{}
	}
	return append([]letter{}, p.atom(f, depth)...) // an empty group is still a group
}

// atom reads a character, a group, a script or a command.
func (p *parser) atom(f face, depth int) []letter {
	c := p.rest[0]
	p.rest = p.rest[1:]
	switch {
	case c == '{':
		letters := p.list(f, depth)
		if len(p.rest) == 0 {
			p.fail(errors.New("the LaTeX has a { that is never closed"))
		}
		p.rest = p.rest[min(1, len(p.rest)):]
		return letters
	case c == '\\':
		name := cmp.Or(commandName(p.rest), string(p.rest[:min(1, len(p.rest))]))
		p.rest = p.rest[len([]rune(name)):]
		return p.command(name, f, depth)
	case c == '~':
		return []letter{{char: ' '}}
	case f == textFace:
	case c == '_' || c == '^':
		return []letter{{char: c, group: p.argument(string(c), f, depth+1)}}
	case unicode.IsSpace(c):
		return nil
	case c == '-':
		c = '−'
	case c == '\'':
		c = '′'
	}
	return []letter{f.letter(c)}
}

func (p *parser) command(name string, f face, depth int) []letter {
	next := func(f face) []letter { return p.argument(`\`+name, f, depth) }
	if other, ok := faces[name]; ok {
		return next(other)
	}
	switch {
	case symbols[name] != 0:
		return []letter{mathFace.letter(symbols[name])}
	case slices.Contains(functions, name):
		return upright(name + string(functionSign))
	case spaces[name] != "":
		return upright(spaces[name])
	case len(name) == 1 && strings.Contains("{}%$&#_", name):
		return upright(name)
	case name == "|":
		return upright("‖")
	case slices.Contains(ignored, name):
		if charAt(p.rest, 0) == '.' {
			p.rest = p.rest[1:]
		}
		return nil
	case name == "frac" || name == "tfrac" || name == "dfrac":
		return []letter{{char: '/', group: next(f), under: next(f)}}
	case name == "overline":
		return []letter{{char: '‾', group: next(f)}}
	case name == "sqrt" && charAt(p.rest, 0) != '[':
		return []letter{{char: '√'}, {char: '‾', group: next(f)}}
	case accents[name] != 0:
		// The accent goes on the last letter before any script.
		letters := next(f)
		return slices.Insert(letters, len(slices.DeleteFunc(slices.Clone(letters), func(l letter) bool { return l.group != nil })), letter{char: accents[name]})
	}
	p.fail(fmt.Errorf(`the LaTeX command \%s is unknown; Greek letters, common symbols and functions, \frac, \sqrt, accents and \mathrm are known`, name))
	return nil
}

func upright(text string) (letters []letter) {
	for _, c := range text {
		letters = append(letters, letter{char: c})
	}
	return letters
}
