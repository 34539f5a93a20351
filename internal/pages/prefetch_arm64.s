//go:build !purego

#include "textflag.h"

// func prefetch(start unsafe.Pointer, size int)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R0
	MOVD size+8(FP), R1
	ADD  R0, R1
	AND  $-64, R0

line:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	CMP  R1, R0
	BLO  line
	RET

// func prefetchEach(first *Address, count int)
TEXT ·prefetchEach(SB), NOSPLIT, $0-16
	MOVD first+0(FP), R0
	MOVD count+8(FP), R1

address:
	MOVD.P 8(R0), R2
	PRFM   (R2), PLDL1KEEP
	SUBS   $1, R1
	BGT    address
	RET

// func prefetchAt(values unsafe.Pointer, valueSize int, keys unsafe.Pointer, keySize, count int)
TEXT ·prefetchAt(SB), NOSPLIT, $0-40
	MOVD values+0(FP), R3
	MOVD valueSize+8(FP), R4
	MOVD keys+16(FP), R0
	MOVD keySize+24(FP), R5
	MOVD count+32(FP), R1

key:
	MOVW (R0), R2
	MUL  R4, R2
	ADD  R3, R2
	PRFM (R2), PLDL1KEEP
	ADD  R5, R0
	SUBS $1, R1
	BGT  key
	RET
