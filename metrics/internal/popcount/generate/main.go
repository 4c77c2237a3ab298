// Command generate writes the vector kernels of package popcount. It is a
// module of its own, so that building ergmsim does not need avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowsAhead is how early a row is fetched: a matrix seldom fits the near caches.
const rowsAhead = 4

// counter counts the bits of one row in vector registers.
type counter interface {
	prepare()
	clear()
	addBlock(row, mask operand.Mem)
	lanes() reg.VecVirtual // four 64-bit partial counts
}

func main() {
	nibbles := &nibbleCounter{}
	kernel("sharedAVX2", nibbles)
	kernel("sharedAVX512", &wordCounter{})
	unite(nibbles)
	build.Generate()
}

// kernel emits the loops that both instruction sets share.
func kernel(name string, c counter) {
	build.TEXT(name, build.NOSPLIT, "func(counts, rows []uint32, matrix []uint64, stride int, mask []uint64)")
	build.Pragma("noescape")
	counts := build.Load(build.Param("counts").Base(), build.GP64())
	rows := build.Load(build.Param("rows").Base(), build.GP64())
	total := build.Load(build.Param("rows").Len(), build.GP64())
	matrix := build.Load(build.Param("matrix").Base(), build.GP64())
	stride := build.Load(build.Param("stride"), build.GP64())
	mask := build.Load(build.Param("mask").Base(), build.GP64())
	words := build.Load(build.Param("mask").Len(), build.GP64())
	i, word, row, ahead := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	c.prepare()
	build.XORQ(i, i)
	build.JMP(operand.LabelRef("test"))

	build.Label("row")
	locate := func(index reg.Register, address reg.GPVirtual) {
		build.MOVL(operand.Mem{Base: rows, Index: index, Scale: 4}, address.As32())
		build.IMULQ(stride, address)
		build.LEAQ(operand.Mem{Base: matrix, Index: address, Scale: 8}, address)
	}
	locate(i, row)
	build.LEAQ(operand.Mem{Base: i, Disp: rowsAhead}, ahead)
	build.CMPQ(ahead, total)
	build.CMOVQGE(i, ahead)
	locate(ahead, ahead)
	build.XORQ(word, word)
	c.clear()

	build.Label("block")
	build.PREFETCHT0(operand.Mem{Base: ahead, Index: word, Scale: 8})
	c.addBlock(operand.Mem{Base: row, Index: word, Scale: 8}, operand.Mem{Base: mask, Index: word, Scale: 8})
	build.ADDQ(operand.U8(8), word)
	build.CMPQ(word, words)
	build.JL(operand.LabelRef("block"))

	sum, half := c.lanes(), build.XMM()
	build.VEXTRACTI128(operand.U8(1), sum, half)
	build.VPADDQ(half, sum.AsX(), sum.AsX())
	build.VPSHUFD(operand.U8(0xee), sum.AsX(), half)
	build.VPADDQ(half, sum.AsX(), sum.AsX())
	build.VMOVD(sum.AsX(), operand.Mem{Base: counts, Index: i, Scale: 4})
	build.INCQ(i)

	build.Label("test")
	build.CMPQ(i, total)
	build.JL(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()
}

// nibbleCounter looks up the count of each four bits with a byte shuffle (Muła, Kurz and Lemire).
type nibbleCounter struct {
	data                      operand.Mem
	table, lowBits, zero, sum reg.VecVirtual
}

func (c *nibbleCounter) prepare() {
	if c.table == nil {
		c.data = build.GLOBL("nibbles", build.RODATA|build.NOPTR)
		build.DATA(0, operand.U64(0x0302020102010100))
		build.DATA(8, operand.U64(0x0403030203020201))
		build.DATA(16, operand.U64(0x0f0f0f0f0f0f0f0f))
	}
	c.table, c.lowBits, c.zero, c.sum = build.YMM(), build.YMM(), build.YMM(), build.YMM()
	build.VBROADCASTI128(c.data, c.table)
	build.VPBROADCASTQ(c.data.Offset(16), c.lowBits)
	build.VPXOR(c.zero, c.zero, c.zero)
}

func (c *nibbleCounter) clear() { build.VPXOR(c.sum, c.sum, c.sum) }

func (c *nibbleCounter) addBlock(row, mask operand.Mem) {
	var bytes [2]reg.VecVirtual
	for k := range bytes {
		bytes[k] = build.YMM()
		build.VMOVDQU(row.Offset(32*k), bytes[k])
		build.VPAND(mask.Offset(32*k), bytes[k], bytes[k])
		c.countBytes(bytes[k])
	}
	build.VPADDB(bytes[1], bytes[0], bytes[0])
	build.VPSADBW(c.zero, bytes[0], bytes[0])
	build.VPADDQ(bytes[0], c.sum, c.sum)
}

// countBytes replaces each byte by the count of its bits.
func (c *nibbleCounter) countBytes(low reg.VecVirtual) {
	high := build.YMM()
	build.VPSRLW(operand.U8(4), low, high)
	for _, nibbles := range []reg.VecVirtual{low, high} {
		build.VPAND(c.lowBits, nibbles, nibbles)
		build.VPSHUFB(nibbles, c.table, nibbles)
	}
	build.VPADDB(high, low, low)
}

func (c *nibbleCounter) lanes() reg.VecVirtual { return c.sum }

// wordCounter uses VPOPCNTQ.
type wordCounter struct{ sum reg.VecVirtual }

func (c *wordCounter) prepare() { c.sum = build.ZMM() }

func (c *wordCounter) clear() { build.VPXORQ(c.sum, c.sum, c.sum) }

func (c *wordCounter) addBlock(row, mask operand.Mem) {
	both := build.ZMM()
	build.VMOVDQU64(row, both)
	build.VPANDQ(mask, both, both)
	build.VPOPCNTQ(both, both)
	build.VPADDQ(both, c.sum, c.sum)
}

func (c *wordCounter) lanes() reg.VecVirtual {
	upper := build.YMM()
	build.VEXTRACTI64X4(operand.U8(1), c.sum, upper)
	build.VPADDQ(c.sum.AsY(), upper, upper)
	return upper
}
