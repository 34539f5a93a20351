// Command arcs generates the kernel with which package motion finds the particles that are on
// some arcs. internal/motion/onarcs.go has its twin.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes       = 8
	cursorBytes = 16
	readAhead   = 2048 // bytes

	// The orders of VSHUFPS that take, from each half of two vectors:
	seconds = operand.U8(0b01_01_01_01) // the second lane, which is a cursor's arc, twice
	evens   = operand.U8(0b10_00_10_00) // the first and the third
)

func main() {
	build.ConstraintExpr("!purego")
	// Shuffles work within each half of a vector. This order undoes that.
	order := build.GLOBL("rowOrder", build.RODATA|build.NOPTR)
	for i, lane := range []operand.U32{0, 4, 1, 5, 2, 6, 3, 7} {
		build.DATA(4*i, lane)
	}

	build.TEXT("onArcsAVX2", build.NOSPLIT, "func(found, arcs *uint64, cursors *int32, vectors int)")
	build.Pragma("noescape")
	load := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	found, set, cursors, vectors := load("found"), load("arcs"), operand.Mem{Base: load("cursors")}, load("vectors")
	unshuffle, none, low := build.YMM(), build.YMM(), build.YMM()
	build.VMOVUPS(order, unshuffle)
	build.VPCMPEQD(none, none, none)
	build.VPSRLD(operand.U8(32-5), none, low)

	build.Label("loop")
	var halves [2]reg.VecVirtual
	for i := range halves {
		halves[i] = build.YMM()
		build.PREFETCHT0(cursors.Offset(64*i + readAhead))
		build.VMOVUPS(cursors.Offset(64*i), halves[i])
		build.VSHUFPS(seconds, cursors.Offset(64*i+32), halves[i], halves[i])
	}
	arcs, valid, index, words, mask := build.YMM(), build.YMM(), build.YMM(), build.YMM(), build.GP32()
	build.VSHUFPS(evens, halves[1], halves[0], arcs)
	build.VPERMD(arcs, unshuffle, arcs)
	build.VPCMPGTD(none, arcs, valid)
	build.VPSRLD(operand.U8(5), arcs, index)
	build.VPXOR(words, words, words)
	build.VPGATHERDD(valid, operand.Mem{Base: set, Index: index, Scale: 4}, words)
	build.VPANDN(low, arcs, arcs) // how far its bit is from the sign
	build.VPSLLVD(arcs, words, words)
	build.VMOVMSKPS(words, mask)
	build.MOVB(mask.As8(), operand.Mem{Base: found})
	build.INCQ(found)
	build.ADDQ(operand.U32(lanes*cursorBytes), cursors.Base)
	build.DECQ(vectors)
	build.JNZ(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
