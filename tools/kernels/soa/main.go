// Command soa generates the kernels of package soa.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/throng-sim/throng/tools/kernels/internal/common"
)

const lessOrEqual = operand.U8(0x12) // the comparison that NaN fails quietly

const prefetchAhead = 384 // bytes

func main() {
	build.ConstraintExpr("!purego")
	advanceAVX2()
	advanceAVX512()
	build.Generate()
}

// A loop is the part of an advance kernel that both instruction sets share.
type loop struct {
	vector                func() reg.VecVirtual
	row, corners          reg.Register
	columns               []reg.Register
	odometer, limit, zero reg.VecVirtual
}

// The order of the columns in the table that a kernel is given.
const (
	position = 0
	end      = 3
	stride   = 6
	due      = 9
)

// begin declares a kernel and loads its arguments.
func begin(name string, vector func() reg.VecVirtual) *loop {
	build.TEXT(name, build.NOSPLIT,
		"func(columns *[10]*float32, rows int, first int32, odometer, limit float32, corners *int32) int")
	build.Pragma("noescape")
	l := &loop{vector: vector, row: build.GP64()}
	table := build.Load(build.Param("columns"), build.GP64())
	for i := range due + 1 {
		column := build.GP64()
		build.MOVQ(operand.Mem{Base: table, Disp: 8 * i}, column)
		l.columns = append(l.columns, column)
	}
	l.corners = build.Load(build.Param("corners"), build.GP64())
	l.odometer, l.limit, l.zero = l.broadcast("odometer"), l.broadcast("limit"), vector()
	build.VXORPS(l.zero, l.zero, l.zero)
	build.XORQ(l.row, l.row)
	return l
}

func (l *loop) broadcast(name string) reg.VecVirtual {
	v := l.vector()
	build.VBROADCASTSS(common.Argument(name), v)
	return v
}

func (l *loop) at(column int) operand.Mem {
	return operand.Mem{Base: l.columns[column], Index: l.row, Scale: 4}
}

// move writes a vector of positions, and returns the vector of Due.
func (l *loop) move() reg.VecVirtual {
	dueAt, left := l.vector(), l.vector()
	build.VMOVUPS(l.at(due), dueAt)
	build.VSUBPS(l.odometer, dueAt, left)
	build.Comment("NaN, a parked particle, gives zero.")
	build.VMAXPS(l.zero, left, left)
	for axis := range 3 {
		back, at := l.vector(), l.vector()
		build.VMULPS(l.at(stride+axis), left, back)
		build.VMOVUPS(l.at(end+axis), at)
		build.VSUBPS(back, at, at)
		build.VMOVUPS(at, l.at(position+axis))
	}
	return dueAt
}

// list stores a vector of rows, of which as many count as mask has bits.
func (l *loop) list(rows reg.VecVirtual, mask reg.GPVirtual) {
	build.VMOVUPS(rows, operand.Mem{Base: l.corners})
	build.POPCNTL(mask.As32(), mask.As32())
	build.LEAQ(operand.Mem{Base: l.corners, Index: mask, Scale: 4}, l.corners)
}

// finish closes the loop and returns the number of corners.
func (l *loop) finish(lanes int) {
	build.ADDQ(operand.U8(lanes), l.row)
	build.CMPQ(l.row, common.Argument("rows"))
	build.JL(operand.LabelRef("loop"))
	build.SUBQ(common.Argument("corners"), l.corners)
	build.SHRQ(operand.U8(2), l.corners)
	build.Store(l.corners, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func splat(v reg.VecVirtual, value int) {
	scalar, low := build.GP32(), build.XMM()
	build.MOVL(operand.U32(value), scalar)
	build.VMOVD(scalar, low)
	build.VPBROADCASTD(low, v)
}

func advanceAVX512() {
	lanes := build.GLOBL("lanes", build.RODATA|build.NOPTR)
	for i := range 16 {
		build.DATA(4*i, operand.U32(i))
	}
	l := begin("advanceAVX512", build.ZMM)
	rows, step := l.broadcast("first"), build.ZMM()
	build.VPADDD(lanes, rows, rows)
	splat(step, 16)

	build.Label("loop")
	build.Comment("The processor's own prefetcher falls behind on ten columns.")
	for column := range l.columns {
		build.PREFETCHT0(l.at(column).Offset(prefetchAhead))
	}
	reached, mask, packed := build.K(), build.GP64(), build.ZMM()
	build.VCMPPS(lessOrEqual, l.limit, l.move(), reached)
	build.VPCOMPRESSD(rows, reached, packed)
	build.KMOVW(reached, mask.As32())
	l.list(packed, mask)
	build.VPADDD(step, rows, rows)
	l.finish(16)
}

func advanceAVX2() {
	setBits := common.SetBits()
	l := begin("advanceAVX2", build.YMM)
	first, step := l.broadcast("first"), build.YMM()
	splat(step, 8)

	build.Label("loop")
	reached, mask, table, packed := build.YMM(), build.GP64(), build.GP64(), build.YMM()
	build.VCMPPS(lessOrEqual, l.limit, l.move(), reached)
	build.VMOVMSKPS(reached, mask.As32())
	build.LEAQ(setBits, table)
	build.VPMOVZXBD(operand.Mem{Base: table, Index: mask, Scale: 8}, packed)
	build.VPADDD(first, packed, packed)
	l.list(packed, mask)
	build.VPADDD(step, first, first)
	l.finish(8)
}
