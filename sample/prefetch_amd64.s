#include "go_asm.h"
#include "textflag.h"

// func prefetchTwins(ends, slots []swapEnd)
TEXT ·prefetchTwins(SB), NOSPLIT, $0-48
	MOVQ ends_base+0(FP), AX
	MOVQ slots_base+24(FP), BX
	MOVQ slots_len+32(FP), CX
	JMP  test

next:
	MOVL       swapEnd_twin(BX), DX
	PREFETCHT0 (AX)(DX*swapEnd__size)
	ADDQ       $swapEnd__size, BX

test:
	DECQ CX
	JGE  next
	RET
