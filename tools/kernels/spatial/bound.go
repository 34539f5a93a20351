package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// bound keeps an axis in each lane.
func bound() {
	function("boundAVX2", "func(corners *[2][4]float64, points *[3]float64, count int)")
	corners, points, count := argument("corners"), argument("points"), argument("count")
	lo, hi, nan := loadPoint(points), loadPoint(points), splat(0)
	repeat("point", count, func() {
		p := loadPoint(points)
		build.VMINPD(lo, p, lo)
		build.VMAXPD(hi, p, hi)
		build.VCMPPD(operand.U8(3), p, p, p) // unordered
		build.VORPD(p, nan, nan)
		build.ADDQ(operand.I8(pointBytes), points)
	})
	build.VORPD(nan, hi, hi)
	build.VMOVUPD(lo, at(corners, 0))
	build.VMOVUPD(hi, at(corners, vectorBytes))
	finish()
}

// loadPoint returns x, y, z and 0, and reads no further.
func loadPoint(from reg.Register) reg.VecVirtual {
	p, z := build.YMM(), build.XMM()
	build.VMOVUPD(at(from, 0), p.AsX())
	build.VMOVSD(at(from, 16), z)
	build.VINSERTF128(operand.U8(1), z, p, p)
	return p
}
