//go:build !purego

// These are not generated, since avo has no arm64. Their Go twins in kernels.go explain them.

#include "textflag.h"

// LOWER lowers four vectors to the next 16 lanes at R6 plus the weight in V20.
#define LOWER(a, b, c, d) \
	VLD1.P 64(R6), [V16.S4, V17.S4, V18.S4, V19.S4] \
	VADD   V20.S4, V16.S4, V16.S4                   \
	VADD   V20.S4, V17.S4, V17.S4                   \
	VADD   V20.S4, V18.S4, V18.S4                   \
	VADD   V20.S4, V19.S4, V19.S4                   \
	VUMIN  V16.S4, a.S4, a.S4                       \
	VUMIN  V17.S4, b.S4, b.S4                       \
	VUMIN  V18.S4, c.S4, c.S4                       \
	VUMIN  V19.S4, d.S4, d.S4

// func relaxNEON(dst, from, rows *row, index *int32, weights *uint32, count int)
TEXT ·relaxNEON(SB), NOSPLIT, $0-48
	MOVD   dst+0(FP), R0
	MOVD   from+8(FP), R1
	MOVD   rows+16(FP), R2
	MOVD   index+24(FP), R3
	MOVD   weights+32(FP), R4
	MOVD   count+40(FP), R5
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R1), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P 64(R1), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1   (R1), [V12.S4, V13.S4, V14.S4, V15.S4]

next:
	MOVW.P  4(R3), R6
	ADD     R6<<8, R2, R6
	VLD1R.P 4(R4), [V20.S4]
	LOWER(V0, V1, V2, V3)
	LOWER(V4, V5, V6, V7)
	LOWER(V8, V9, V10, V11)
	LOWER(V12, V13, V14, V15)
	SUBS    $1, R5
	BGT     next

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R0)
	VST1   [V12.S4, V13.S4, V14.S4, V15.S4], (R0)
	RET

// TIGHT sets each lane of head to ones if it plus the weight in V20 equals tail's.
#define TIGHT(tail, head) \
	VADD  V20.S4, head.S4, head.S4 \
	VCMEQ tail.S4, head.S4, head.S4

// func tightenNEON(hops *hopRow, tail, head *row, weight, choice uint32)
TEXT ·tightenNEON(SB), NOSPLIT, $0-32
	MOVD  hops+0(FP), R0
	MOVD  tail+8(FP), R1
	MOVD  head+16(FP), R2
	MOVWU weight+24(FP), R3
	MOVWU choice+28(FP), R4
	VDUP  R3, V20.S4
	VDUP  R4, V21.B16
	MOVD  $4, R5

quarter:
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R2), [V4.S4, V5.S4, V6.S4, V7.S4]
	TIGHT(V0, V4)
	TIGHT(V1, V5)
	TIGHT(V2, V6)
	TIGHT(V3, V7)
	VUZP1  V5.H8, V4.H8, V4.H8
	VUZP1  V7.H8, V6.H8, V6.H8
	VUZP1  V6.B16, V4.B16, V4.B16
	VLD1   (R0), [V0.B16]
	VUMIN  V21.B16, V0.B16, V1.B16
	VBIT   V4.B16, V1.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	SUBS   $1, R5
	BGT    quarter
	RET
