package popcount

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestKernelsAgainstSingleBits(t *testing.T) {
	t.Logf("this CPU runs %d of the 3 kernels", len(kernels()))
	random := rand.New(rand.NewPCG(1, 0))
	for trial := range 200 {
		words := BlockWords * (1 + random.IntN(70))
		stride := words + BlockWords*random.IntN(3)
		matrix, rows := make([]uint64, 6*stride), make([]uint32, random.IntN(7))
		for i := range matrix {
			matrix[i] = random.Uint64() | -uint64(trial%2) // all ones would overflow a narrow counter
		}
		for i := range rows {
			rows[i] = random.Uint32N(5)
		}
		mask := matrix[5*stride:][:words]
		for k, count := range kernels() {
			counts := make([]uint32, len(rows)+1)
			count(counts[:len(rows)], rows, matrix, stride, mask)
			for i, row := range rows {
				for bit := range 64 * words {
					counts[i] -= uint32(matrix[int(row)*stride+bit/64] & mask[bit/64] >> (bit % 64) & 1)
				}
			}
			for i, left := range counts {
				if left != 0 {
					t.Fatalf("kernel %d, %d words: count %d is off by %d", k, words, i, int32(left))
				}
			}
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	const stride, words = 64, 48
	for _, size := range []int{64, 4096} {
		matrix, rows := make([]uint64, size*stride), make([]uint32, 1024)
		for i := range matrix {
			matrix[i] = rand.Uint64()
		}
		for i := range rows {
			rows[i] = uint32((3*i + rand.IntN(3)) % size)
		}
		for k, count := range kernels() {
			b.Run(fmt.Sprintf("rows=%d/kernel=%d", size, k), func(b *testing.B) {
				counts := make([]uint32, len(rows))
				b.SetBytes(8 * words * int64(len(rows)))
				for b.Loop() {
					count(counts, rows, matrix, stride, matrix[:words])
				}
			})
		}
	}
}
