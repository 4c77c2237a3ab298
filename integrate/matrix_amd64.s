#include "textflag.h"

// Products are rounded before they are added, so the bits are the portable twin's.
#define ROWS(offset, sums) VMULPD offset(AX), Y6, Y7; VADDPD Y7, sums, sums

// func addTimesAVX(m *matrix, v, out *panelValues)
TEXT ·addTimesAVX(SB), NOSPLIT, $0-24
	MOVQ    m+0(FP), AX
	MOVQ    v+8(FP), BX
	MOVQ    out+16(FP), DX
	VMOVUPD 0(DX), Y0
	VMOVUPD 32(DX), Y1
	VMOVUPD 64(DX), Y2
	VMOVUPD 96(DX), Y3
	VMOVUPD 128(DX), Y4
	VMOVUPD 160(DX), Y5
	XORQ    CX, CX

column:
	VBROADCASTSD (BX)(CX*8), Y6
	ROWS(0, Y0)
	ROWS(32, Y1)
	ROWS(64, Y2)
	ROWS(96, Y3)
	ROWS(128, Y4)
	ROWS(160, Y5)
	ADDQ         $192, AX
	INCQ         CX
	CMPQ         CX, $24
	JLT          column

	VMOVUPD Y0, 0(DX)
	VMOVUPD Y1, 32(DX)
	VMOVUPD Y2, 64(DX)
	VMOVUPD Y3, 96(DX)
	VMOVUPD Y4, 128(DX)
	VMOVUPD Y5, 160(DX)
	VZEROUPPER
	RET
