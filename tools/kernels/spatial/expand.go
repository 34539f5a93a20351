package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const tileArcBytes = 8

// expand takes 4 arcs at a time. There must be 4 or more: the last step overlaps the one before.
func expand() {
	function("expandAVX2", "func(heads *int32, twins *int32, lengths *float32, arcs *[2]int32, count int, points *[3]float64, first int32)")
	heads, twins, lengths := argument("heads"), argument("twins"), argument("lengths")
	arcs, last, points := argument("arcs"), argument("count"), argument("points")
	first, next := build.XMM(), build.GP64()
	build.VMOVD(build.Load(build.Param("first"), build.GP32()), first)
	build.VPBROADCASTD(first, first)
	build.SUBQ(operand.I8(4), last)
	build.XORQ(next, next)
	build.Label("arcs")
	build.CMPQ(next, last)
	build.CMOVQGT(last, next)
	arc := func(lane, offset int) operand.Mem {
		return operand.Mem{Base: arcs, Index: next, Scale: tileArcBytes, Disp: lane*tileArcBytes + offset}
	}
	end := func(offset int) [3]reg.VecVirtual {
		return loadPoints(points, func(lane int, node reg.Register) { build.MOVWLZX(arc(lane, offset), node) })
	}
	length := exactSquare(end(0), end(2))
	build.VSQRTPD(length, length)
	build.VCVTPD2PSY(length, length.AsX())
	build.VMOVUPS(length.AsX(), element(lengths, next, 0))
	head, twin := build.XMM(), build.XMM()
	build.VMOVUPS(arc(0, 0), twin)
	build.VSHUFPS(low, arc(2, 0), twin, head)
	build.VSHUFPS(high, arc(2, 0), twin, twin)
	build.VPSRLD(operand.U8(16), head, head)
	build.VPADDD(first, head, head)
	build.VMOVUPS(head, element(heads, next, 0))
	build.VMOVUPS(twin, element(twins, next, 0))
	build.CMPQ(next, last)
	build.LEAQ(at(next, 4), next)
	build.JLT(operand.LabelRef("arcs"))
	finish()
}
