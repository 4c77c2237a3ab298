package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are as in package popcount.
const (
	linksAhead = 32
	stride     = 32
)

// unite emits the twin of unitePortable. It waits for memory, so AVX-512 would add nothing.
func unite(counter *nibbleCounter) {
	build.TEXT("uniteAVX2", build.NOSPLIT,
		"func(next, sets [][8]uint64, nodes []uint32, start []int64, links, weight []uint32, states []uint8, gained *[8]uint64)")
	build.Pragma("noescape")
	base := func(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
	sets, nodes, links := base("sets"), base("nodes"), base("links")
	i, v, at, end, stop, offset := build.GP64(), build.GP64(), build.GP64(), build.GP64(), build.GP64(), build.GP64()
	set, sum, ones, both := [2]reg.VecVirtual{build.YMM(), build.YMM()}, [2]reg.VecVirtual{build.YMM(), build.YMM()}, build.YMM(), build.YMM()
	half := func(array reg.Register, k int) operand.Mem {
		return operand.Mem{Base: array, Index: offset, Scale: 1, Disp: 32 * k}
	}
	locate := func(node operand.Op) {
		build.MOVL(node, offset.As32())
		build.SHLQ(operand.U8(6), offset)
	}
	testFull := func() { // sets the carry flag
		build.VPAND(set[0], set[1], both)
		build.VPTEST(ones, both)
	}
	counter.prepare()
	build.VPCMPEQB(counter.zero, counter.zero, ones)
	for k := range sum {
		build.VPXOR(sum[k], sum[k], sum[k])
	}
	build.XORQ(i, i)
	build.JMP(operand.LabelRef("test"))

	build.Label("node")
	build.MOVL(operand.Mem{Base: nodes, Index: i, Scale: 4}, v.As32())
	row := operand.Mem{Base: base("start"), Index: v, Scale: 8}
	build.MOVQ(row, at)
	build.MOVQ(row.Offset(8), end)
	locate(v.As32())
	for k := range set {
		build.VMOVDQU(half(sets, k), set[k])
	}

	build.Label("stride")
	build.LEAQ(operand.Mem{Base: at, Disp: stride}, stop)
	build.CMPQ(stop, end)
	build.CMOVQGT(end, stop)

	build.Label("link")
	link := operand.Mem{Base: links, Index: at, Scale: 4}
	locate(link.Offset(4 * linksAhead))
	build.PREFETCHT0(half(sets, 0))
	locate(link)
	for k := range set {
		build.VPOR(half(sets, k), set[k], set[k])
	}
	build.INCQ(at)
	build.CMPQ(at, stop)
	build.JL(operand.LabelRef("link"))
	build.CMPQ(at, end)
	build.JGE(operand.LabelRef("store"))
	testFull()
	build.JCC(operand.LabelRef("stride"))

	build.Label("store")
	locate(v.As32())
	next, news, weight := base("next"), [2]reg.VecVirtual{build.YMM(), build.YMM()}, build.YMM()
	for k := range set {
		build.VPXOR(half(sets, k), set[k], news[k])
		build.VMOVDQU(set[k], half(next, k))
	}
	build.XORL(at.As32(), at.As32())
	build.VPOR(news[0], news[1], both)
	build.VPTEST(both, both)
	build.SETNE(at.As8())
	testFull()
	build.ADCL(at.As32(), at.As32())
	build.MOVB(at.As8(), operand.Mem{Base: base("states"), Index: i, Scale: 1})
	build.VPBROADCASTD(operand.Mem{Base: base("weight"), Index: v, Scale: 4}, weight)
	for k := range news {
		counter.countBytes(news[k])
		build.VPSADBW(counter.zero, news[k], news[k])
		build.VPMULUDQ(weight, news[k], news[k])
		build.VPADDQ(news[k], sum[k], sum[k])
	}
	build.INCQ(i)

	build.Label("test")
	build.CMPQ(i, build.Load(build.Param("nodes").Len(), build.GP64()))
	build.JL(operand.LabelRef("node"))
	gained := operand.Mem{Base: build.Load(build.Param("gained"), build.GP64())}
	for k := range sum {
		build.VMOVDQU(sum[k], gained.Offset(32*k))
	}
	build.VZEROUPPER()
	build.RET()
}
