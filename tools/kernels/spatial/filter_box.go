package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// filterBox copies every slot, and steps past only those that it keeps.
func filterBox() {
	function("filterBoxAVX2", "func(dst *[4]float32, slots *[4]float32, count int, corners *[2][4]float32) (kept int)")
	dst, slots, count, corners := argument("dst"), argument("slots"), argument("count"), argument("corners")
	lo, hi, next := build.XMM(), build.XMM(), argument("dst")
	build.VMOVUPS(at(corners, 0), lo)
	build.VMOVUPS(at(corners, slotBytes), hi)
	repeat("slot", count, func() {
		s, below, above, outside, after := build.XMM(), build.XMM(), build.XMM(), build.GP32(), build.GP64()
		build.VMOVUPS(at(slots, 0), s)
		build.VMOVUPS(s, at(next, 0))
		build.VCMPPS(operand.U8(1), lo, s, below)
		build.VCMPPS(operand.U8(1), s, hi, above)
		build.VORPS(below, above, above)
		build.VMOVMSKPS(above, outside)
		build.LEAQ(at(next, slotBytes), after)
		build.TESTL(operand.U32(0b111), outside)
		build.CMOVQEQ(after, next)
		build.ADDQ(operand.I8(slotBytes), slots)
	})
	build.SUBQ(dst, next)
	build.SHRQ(operand.U8(4), next)
	build.Store(next, build.Return("kept"))
	build.RET()
}
