//go:build !purego

#include "textflag.h"

// func prefetch(start unsafe.Pointer, size int)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ size+8(FP), CX
	ADDQ AX, CX
	ANDQ $-64, AX

line:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, CX
	JB         line
	RET

// func prefetchEach(first *Address, count int)
TEXT ·prefetchEach(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), AX
	MOVQ count+8(FP), CX

address:
	MOVQ       (AX), BX
	PREFETCHT0 (BX)
	ADDQ       $8, AX
	DECQ       CX
	JG         address
	RET

// func prefetchAt(values unsafe.Pointer, valueSize int, keys unsafe.Pointer, keySize, count int)
TEXT ·prefetchAt(SB), NOSPLIT, $0-40
	MOVQ values+0(FP), DI
	MOVQ valueSize+8(FP), DX
	MOVQ keys+16(FP), AX
	MOVQ keySize+24(FP), SI
	MOVQ count+32(FP), CX

key:
	MOVLQSX    (AX), BX
	IMULQ      DX, BX
	PREFETCHT0 (DI)(BX*1)
	ADDQ       SI, AX
	DECQ       CX
	JG         key
	RET
