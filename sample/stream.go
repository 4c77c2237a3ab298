package sample

import (
	"encoding/binary"
	"math"
	"math/bits"

	"golang.org/x/exp/rand" //nolint:staticcheck // its PCG is a concrete type that inlines, and its stream is frozen
)

// seedBits keeps derived seeds to 15 digits, which JSON readers and spreadsheets hold exactly.
const seedBits = 49

// Derive returns the seed of one part of a run, such as (grid point, graph
// number). Different paths give unrelated seeds, all below 2^49.
func Derive(seed uint64, path ...uint64) uint64 {
	hash := mix(seed)
	for _, step := range path {
		hash = mix(mix(hash) + step)
	}
	return hash >> (64 - seedBits)
}

// mix is SplitMix64's bijection of 64 bits.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// stream is a 128-bit PCG generator.
type stream struct{ rand.PCGSource }

// seed sets all 128 bits of the state, to a different value for each (seed, block).
func (s *stream) seed(seed, block uint64) {
	low := mix(mix(seed) + block)
	var state [16]byte
	binary.BigEndian.PutUint64(state[:8], mix(low^seed))
	binary.BigEndian.PutUint64(state[8:], low)
	_ = s.UnmarshalBinary(state[:]) // fails only on fewer than 16 bytes
}

// float returns a uniform number in [0, 1).
func (s *stream) float() float64 { return unit(s.Uint64()) }

// unit maps the top 53 bits of a word to [0, 1).
func unit(word uint64) float64 { return float64(int64(word>>11)) * 0x1p-53 }

// below returns a uniform integer in [0, n), by Lemire's method.
func (s *stream) below(n uint64) uint64 {
	high, low := bits.Mul64(s.Uint64(), n)
	for low < n && low < -n%n {
		high, low = bits.Mul64(s.Uint64(), n)
	}
	return high
}

// zigguratEdge is where the tail of a 256-layer ziggurat under exp(−x) begins (Marsaglia and Tsang).
const zigguratEdge = 7.69711747013104972

// layerWidth lists the widths of the layers, all of one area, from the base up.
var layerWidth = func() (width [257]float64) {
	area := (zigguratEdge + 1) * math.Exp(-zigguratEdge)
	width[0], width[1] = zigguratEdge+1, zigguratEdge
	for i := 1; i < 255; i++ {
		width[i+1] = -math.Log(area/width[i] + math.Exp(-width[i]))
	}
	return width
}()

// exponential returns a variate of mean 1 with 53 random bits. The standard
// library's has 32, too few for skips over 1e12 pairs.
func (s *stream) exponential() float64 {
	return s.exponentialFrom(s.Uint64())
}

// underLayer returns the point that a word picks in a layer, and whether it is surely under the curve, as 98% are.
func underLayer(word uint64) (float64, bool) {
	x := unit(word) * layerWidth[word&255]
	return x, x < layerWidth[word&255+1]
}

// exponentialFrom is exponential after its first word.
func (s *stream) exponentialFrom(word uint64) float64 {
	for offset := 0.0; ; word = s.Uint64() {
		x, sure := underLayer(word)
		if sure {
			return offset + x
		}
		layer := word & 255
		if layer == 0 {
			offset += zigguratEdge // the tail is memoryless
			continue
		}
		floor, ceiling := math.Exp(-layerWidth[layer]), math.Exp(-layerWidth[layer+1])
		if floor+s.float()*(ceiling-floor) < math.Exp(-x) {
			return offset + x
		}
	}
}
