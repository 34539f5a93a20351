package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/throng-sim/throng/tools/kernels/internal/common"
)

const prefetchAhead = 384 // bytes

// A sweep is the loop of a kernel that takes every row of a run, a vector at a time.
type sweep struct {
	columns, row reg.Register
	// cursors are those of the present vector, and ahead those to prefetch for.
	cursors, ahead reg.Register
}

func beginSweep() sweep {
	s := sweep{load("columns"), build.GP64(), load("cursors"), load("ahead")}
	build.XORQ(s.row, s.row)
	return s
}

// finish closes the loop that began at the label "loop", and returns.
func (s *sweep) finish() {
	build.PREFETCHT0(operand.Mem{Base: s.ahead, Disp: 1024})
	build.PREFETCHT0(operand.Mem{Base: s.ahead, Disp: 1024 + 64})
	build.ADDQ(operand.U32(lanes*itemSize), s.cursors)
	build.ADDQ(operand.U32(lanes*itemSize), s.ahead)
	build.ADDQ(operand.U8(lanes), s.row)
	build.CMPQ(s.row, common.Argument("rows"))
	build.JL(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}

// report appends a mask to a list, as a byte.
func report(list reg.Register, mask vector) {
	bits := build.GP32()
	build.VMOVMSKPS(mask, bits)
	build.MOVB(bits.As8(), operand.Mem{Base: list})
	build.INCQ(list)
}

func (s *sweep) at(column int) operand.Mem {
	return operand.Mem{Base: columnOf(s.columns, column), Index: s.row, Scale: 4}
}

func (s *sweep) load(column int) vector {
	v := build.YMM()
	build.VMOVUPS(s.at(column), v)
	return v
}

// store writes the lanes that a mask has, and keeps the others.
func (s *sweep) store(column int, mask, value vector) {
	at, blended := s.at(column), build.YMM()
	build.PREFETCHT0(at.Offset(prefetchAhead))
	build.VMOVUPS(at, blended)
	build.VBLENDVPS(mask, value, blended, blended)
	build.VMOVUPS(blended, at)
}
