#include "textflag.h"

#define SPLAT(value, x, y) MOVL value, AX; VMOVD AX, x; VPBROADCASTD x, y

// One mask of the bytes that are no digits serves four rows, so that no row waits for the one before.
//
// func pairsAVX2(edges []graph.Edge, text []byte, shapes *[256]rowShape, separator, other byte, lowest, highest uint32) (taken, bytes int)
TEXT ·pairsAVX2(SB), NOSPLIT, $0-88
	MOVQ edges_base+0(FP), DI
	MOVQ edges_len+8(FP), R8
	LEAQ -32(DI)(R8*8), R8       // the last place with room for four edges
	MOVQ text_base+24(FP), SI    // the start of the row
	MOVQ text_len+32(FP), R9
	LEAQ -64(SI)(R9*1), R9       // the last place with 64 bytes ahead
	MOVQ shapes+48(FP), R10
	SPLAT($0x30303030, X8, Y8)   // '0'
	SPLAT($0x76767676, X9, Y9)   // sets the top bit of a byte above 9
	SPLAT($0x010a010a, X10, X10) // 10, 1
	SPLAT($0x00010064, X11, X11) // 100, 1
	SPLAT($0x00012710, X12, X12) // 10000, 1
	SPLAT(lowest+60(FP), X13, X13)
	SPLAT(highest+64(FP), X14, X14)

block:
	CMPQ      SI, R9
	JGT       done
	CMPQ      DI, R8
	JGT       done
	VPXOR     (SI), Y8, Y0
	VPXOR     32(SI), Y8, Y1
	VPADDUSB  Y9, Y0, Y0
	VPADDUSB  Y9, Y1, Y1
	VPMOVMSKB Y0, DX
	VPMOVMSKB Y1, AX
	SHLQ      $32, AX
	ORQ       AX, DX
	MOVQ      SI, R11         // the start of the block
	LEAQ      32(DI), R12

row:
	TZCNTQ DX, AX
	BLSRQ  DX, DX
	TZCNTQ DX, BX
	BLSRQ  DX, DX
	MOVQ   R11, CX
	SUBQ   SI, CX
	ADDQ   CX, AX             // the separator's place in the row
	ADDQ   CX, BX             // the LF's
	CMPQ   BX, $15
	JHI    done
	CMPB   (SI)(BX*1), $10
	JNE    done
	MOVBLZX (SI)(AX*1), CX
	CMPB   CX, separator+56(FP)
	JEQ    convert
	CMPB   CX, other+57(FP)
	JNE    done

convert:
	MOVQ       BX, CX
	SHLQ       $4, CX
	ADDQ       AX, CX
	SHLQ       $5, CX
	VPXOR      (SI), X8, X0
	VPSHUFB    (R10)(CX*1), X0, X0
	VPMADDUBSW X10, X0, X0
	VPMADDWD   X11, X0, X0
	VPACKUSDW  X0, X0, X0
	VPMADDWD   X12, X0, X0
	VPMAXSD    16(R10)(CX*1), X13, X1
	VPCMPGTD   X0, X1, X1     // too low
	VPCMPGTD   X14, X0, X2    // too high
	VPOR       X1, X2, X1
	VMOVQ      X1, AX
	TESTQ      AX, AX
	JNE        done
	VPSUBD     X13, X0, X0
	VMOVQ      X0, (DI)
	ADDQ       $8, DI
	LEAQ       1(SI)(BX*1), SI
	CMPQ       DI, R12
	JNE        row
	JMP        block

done:
	SUBQ edges_base+0(FP), DI
	SHRQ $3, DI
	MOVQ DI, taken+72(FP)
	SUBQ text_base+24(FP), SI
	MOVQ SI, bytes+80(FP)
	VZEROUPPER
	RET
