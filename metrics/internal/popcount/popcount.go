// Package popcount counts the bits that rows of a bit matrix share with a mask, or that
// sets gain from their neighbours, with the widest vector instructions that the CPU has.
package popcount

//go:generate go -C generate run . -out ../popcount_amd64.s -stubs ../stubs_amd64.go -pkg popcount

// BlockWords is the unit of length of rows and masks: 512 bits.
const BlockWords = 8

// kernel sets counts[i] to the number of bits set in both the mask and the start
// of row rows[i] of the matrix, whose rows are stride words apart.
type kernel func(counts, rows []uint32, matrix []uint64, stride int, mask []uint64)

// Shared runs the fastest kernel. The mask is a positive number of blocks long
// and no longer than a row, and counts is as long as rows; nothing is checked.
func Shared(counts, rows []uint32, matrix []uint64, stride int, mask []uint64) {
	fastest(counts, rows, matrix, stride, mask)
}

var fastest = kernels()[0]
