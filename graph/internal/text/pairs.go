package text

import (
	"encoding/binary"
	"math/bits"

	"github.com/ergmsim/ergmsim/graph"
)

// The functions here look at eight bytes at once.
const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// skipOrdinary moves i towards the next separator or control character, and never past it.
func skipOrdinary(text []byte, i int, separator byte) int {
	for ; i+8 <= len(text); i += 8 {
		w := binary.LittleEndian.Uint64(text[i:])
		x := w ^ uint64(separator)*eachByte
		if found := ((x-eachByte)&^x | (w-' '*eachByte)&^w) & highBits; found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	return i
}

// leadingDigits returns the value and the count of the digits that the bytes of w start with.
func leadingDigits(w uint64) (value uint64, count int) {
	w ^= '0' * eachByte
	count = bits.TrailingZeros64((w+0x76*eachByte|w)&highBits) >> 3
	w <<= uint(-8*count) & 63
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return w * (10000<<32 + 1) >> 32, count
}

// Pairs describes the rows that ScanPairs takes.
type Pairs struct {
	Width        int    // cells in a row
	Lowest, Span uint64 // a node's number lies in [Lowest, Lowest+Span), and Lowest is taken off
	Weight       int    // the cell that must be above 0, if it is past the nodes,
	Signed       bool   // or else below 0
}

// ScanPairs is the fast path for the usual row: two plain numbers of up to eight
// digits, then any further numbers. It appends such rows to edges, and stops before any other.
func (s *Scanner) ScanPairs(edges []graph.Edge, rows Pairs) []graph.Edge {
	text, pos, before := s.Text, s.Pos, len(edges)
	separator, other := s.Separator, s.Separator
	if separator == Blanks {
		other = '\t'
	}
	for slow := 0; pos+32 <= len(text); slow++ {
		if rows.Width == 2 && slow&15 == 1 {
			taken, bytes := vectorPairs(edges[len(edges):cap(edges)], text[pos:], separator, other, uint32(rows.Lowest), uint32(min(rows.Span, 1e8)))
			if edges, pos = edges[:len(edges)+taken], pos+bytes; pos+32 > len(text) {
				break
			}
		}
		line := (*[32]byte)(text[pos:])
		u, n := leadingDigits(binary.LittleEndian.Uint64(line[:]))
		n &= 15
		v, m := leadingDigits(binary.LittleEndian.Uint64(line[n+1:]))
		m &= 15
		if n == 0 || m == 0 || line[n] != separator && line[n] != other ||
			line[0] == '0' && n > 1 || line[n+1] == '0' && m > 1 || u-rows.Lowest >= rows.Span || v-rows.Lowest >= rows.Span {
			break
		}
		end := pos + n + 1 + m
		if rows.Width != 2 || text[end] != '\n' {
			if end = rowEnd(text, end, separator, other, &rows); end < 0 {
				break
			}
		}
		edges, pos = append(edges, graph.Edge{U: graph.Node(u - rows.Lowest), V: graph.Node(v - rows.Lowest)}), end+1
	}
	s.Pos, s.NextLine = pos, s.NextLine+len(edges)-before
	return edges
}

// rowEnd returns the position of the LF after the further numbers that
// follow text[:i], or −1 if something else follows.
func rowEnd(text []byte, i int, separator, other byte, rows *Pairs) int {
	for cell := 2; cell < rows.Width; cell++ {
		if text[i] != separator && text[i] != other {
			return -1
		}
		i++
		from, nonZero := i, cell != rows.Weight
		for ; text[i]-'-' <= '9'-'-'; i++ {
			nonZero = nonZero || text[i] > '0'
		}
		if !nonZero || i == from || text[from] == '-' && cell == rows.Weight && !rows.Signed {
			return -1
		}
		if text[i]|0x20 == 'e' {
			for i++; text[i] == '+' || text[i] == '-' || IsDigit(text[i]); {
				i++
			}
		}
	}
	if text[i] == ' ' {
		i++
	}
	if text[i] == '{' && text[i-1] == ' ' && separator == Blanks && text[i+1] == '}' { // NetworkX's empty attributes
		i += 2
	}
	if text[i] == '\r' && i+1 < len(text) {
		i++
	}
	if text[i] != '\n' {
		return -1
	}
	return i
}

// EightDigits returns the digits of n, which is below 10⁸, as the first count bytes of a word.
func EightDigits(n uint64) (digits uint64, count int) {
	w := n/10000 | n%10000<<32
	hundreds := w * 10486 >> 20 & 0x0000007f0000007f
	w = hundreds | (w-100*hundreds)<<16
	tens := w * 103 >> 10 & 0x000f000f000f000f
	w = tens | (w-10*tens)<<8
	zeros := bits.TrailingZeros64(w|1<<56) & 56
	return (w + '0'*eachByte) >> zeros, 8 - zeros>>3
}
