package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// locate takes one point at a time, with an axis in each lane.
func locate() {
	function("locateAVX2", "func(dst *[4]float32, points *[3]float64, count int, frame *[5][4]float64)")
	dst, points, count, frame := argument("dst"), argument("points"), argument("count"), argument("frame")
	origin, scale, back := load(at(frame, 0)), load(at(frame, vectorBytes)), load(at(frame, 2*vectorBytes))
	last, stride, zero := load(at(frame, 3*vectorBytes)), load(at(frame, 4*vectorBytes)), splat(0)
	strides := build.XMM()
	build.VCVTTPD2DQY(stride, strides)
	repeat("point", count, func() {
		p, rough, cell := loadPoint(points), build.XMM(), build.XMM()
		build.VSUBPD(origin, p, p)
		build.VMULPD(scale, p, p)
		build.VCVTPD2PSY(p, rough)
		build.VSUBPD(back, p, p)
		build.VMAXPD(zero, p, p) // NaN gives zero
		build.VMINPD(last, p, p)
		build.VCVTTPD2DQY(p, cell)
		build.VPMULLD(strides, cell, cell)
		for _, swap := range []operand.U8{0x4e, 0xb1} {
			other := build.XMM()
			build.VPSHUFD(swap, cell, other)
			build.VPADDD(other, cell, cell)
		}
		build.VBLENDPS(operand.U8(8), cell, rough, rough)
		build.VMOVUPS(rough, at(dst, 0))
		build.ADDQ(operand.I8(pointBytes), points)
		build.ADDQ(operand.I8(slotBytes), dst)
	})
	finish()
}
