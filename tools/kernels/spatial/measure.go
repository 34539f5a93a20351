package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const linkBytes = 8

func measure() {
	function("measureAVX2", "func(dst *uint64, links *[2]int32, count int, points *[3]float64)")
	overLinks(func(dst, index reg.Register, squares reg.VecVirtual) {
		build.VMOVUPD(squares, operand.Mem{Base: dst, Index: index, Scale: 8})
	})
}

func measureLengths() {
	function("measureLengthsAVX2", "func(dst *float32, links *[2]int32, count int, points *[3]float64)")
	overLinks(func(dst, index reg.Register, squares reg.VecVirtual) {
		build.VSQRTPD(squares, squares)
		build.VCVTPD2PSY(squares, squares.AsX())
		build.VMOVUPS(squares.AsX(), element(dst, index, 0))
	})
}

// overLinks passes store the squared lengths of 4 links at a time. There must be 4 or more:
// the last step overlaps the one before.
func overLinks(store func(dst, index reg.Register, squares reg.VecVirtual)) {
	dst, links, last, points := argument("dst"), argument("links"), argument("count"), argument("points")
	index := build.GP64()
	build.SUBQ(operand.I8(4), last)
	build.XORQ(index, index)
	build.Label("links")
	build.CMPQ(index, last)
	build.CMOVQGT(last, index)
	// ends returns x and y, and y and z, of one end of a link and of the link two further on.
	ends := func(link, end int) (halves [2]reg.VecVirtual) {
		var offsets [2]reg.GPVirtual
		for i := range offsets {
			offsets[i] = build.GP64()
			build.MOVL(operand.Mem{Base: links, Index: index, Scale: linkBytes, Disp: (link+2*i)*linkBytes + 4*end}, offsets[i].As32())
			build.LEAQ(operand.Mem{Base: offsets[i], Index: offsets[i], Scale: 2}, offsets[i])
		}
		for axis := range halves {
			halves[axis] = build.YMM()
			build.VMOVUPD(operand.Mem{Base: points, Index: offsets[0], Scale: 8, Disp: 8 * axis}, halves[axis].AsX())
			build.VINSERTF128(operand.U8(1), operand.Mem{Base: points, Index: offsets[1], Scale: 8, Disp: 8 * axis}, halves[axis], halves[axis])
		}
		return halves
	}
	var gaps [2][2]reg.VecVirtual
	for link := range gaps {
		gaps[link] = ends(link, 0)
		for axis, to := range ends(link, 1) {
			build.VSUBPD(to, gaps[link][axis], gaps[link][axis])
		}
	}
	x, y, z := build.YMM(), build.YMM(), build.YMM()
	build.VUNPCKLPD(gaps[1][0], gaps[0][0], x)
	build.VUNPCKHPD(gaps[1][0], gaps[0][0], y)
	build.VUNPCKHPD(gaps[1][1], gaps[0][1], z)
	for _, v := range []reg.VecVirtual{x, y, z} {
		build.VMULPD(v, v, v)
	}
	build.VADDPD(y, x, x)
	build.VADDPD(z, x, x)
	store(dst, index, x)
	build.CMPQ(index, last)
	build.LEAQ(at(index, 4), index)
	build.JLT(operand.LabelRef("links"))
	finish()
}
