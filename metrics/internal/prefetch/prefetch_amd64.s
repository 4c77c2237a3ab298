#include "textflag.h"

// func items(base unsafe.Pointer, size uintptr, indices []uint32)
TEXT ·items(SB), NOSPLIT, $0-40
	MOVQ base+0(FP), DI
	MOVQ size+8(FP), R8
	MOVQ indices_base+16(FP), SI
	MOVQ indices_len+24(FP), CX
	XORQ BX, BX
	JMP  test

next:
	MOVL       (SI)(BX*4), AX
	IMULQ      R8, AX
	PREFETCHT0 (DI)(AX*1)
	INCQ       BX

test:
	CMPQ BX, CX
	JLT  next
	RET

// func rows(values []uint32, starts []int64)
TEXT ·rows(SB), NOSPLIT, $0-48
	MOVQ values_base+0(FP), DI
	MOVQ starts_base+24(FP), SI
	MOVQ starts_len+32(FP), CX
	XORQ BX, BX
	JMP  test

next:
	MOVQ       (SI)(BX*8), AX
	PREFETCHT0 (DI)(AX*4)
	PREFETCHT0 60(DI)(AX*4)
	INCQ       BX

test:
	CMPQ BX, CX
	JLT  next
	RET
