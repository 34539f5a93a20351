package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets and sizes in bytes, which follow the Go types.
const (
	shellHigh  = 12
	shellInner = 24
	shellOuter = 28

	columnBytes = 4<<indexBits + vectorBytes // of candidates
)

// sift tests 8 slots at a time, and packs those that pass.
func sift() {
	function("siftAVX2", "func(dst *float32, slots *[4]float32, runs *[2]int32, count int, shell *[8]float32) (kept int)")
	dst, slots, runs, count, shell := argument("dst"), argument("slots"), argument("runs"), argument("count"), argument("shell")
	kept, packer := build.GP64(), newPacker()
	build.XORQ(kept, kept)
	var lo, hi [3]reg.VecVirtual
	for axis := range lo {
		lo[axis], hi[axis] = broadcast(at(shell, 4*axis)), broadcast(at(shell, shellHigh+4*axis))
	}
	repeat("run", count, func() {
		next, left := build.GP64(), build.GP32()
		build.MOVL(at(runs, 0), next.As32())
		build.MOVL(at(runs, 4), left)
		build.SUBL(next.As32(), left)
		build.SHLQ(operand.U8(4), next)
		build.ADDQ(slots, next)
		build.Label("slots")
		columns := transposeInOrder(next)
		var square reg.VecVirtual
		for axis, x := range columns[:3] {
			gap := build.YMM()
			build.VMAXPS(lo[axis], x, gap)
			build.VMINPS(hi[axis], gap, gap)
			build.VSUBPS(gap, x, gap)
			build.VMULPS(gap, gap, gap)
			if axis > 0 {
				build.VADDPS(gap, square, gap)
			}
			square = gap
		}
		below, above, passes, spread := broadcast(at(shell, shellInner)), broadcast(at(shell, shellOuter)), build.YMM(), build.XMM()
		build.VCMPPS(operand.U8(1), below, square, below)
		build.VCMPPS(operand.U8(1), square, above, above)
		build.VORPS(below, above, above)
		build.VMOVD(left, spread)
		build.VPBROADCASTD(spread, passes)
		build.VPCMPGTD(counting, passes, passes)
		build.VANDNPS(passes, above, passes)
		passed := packer.pack(passes, columns[:]...)
		for i, column := range columns {
			build.VMOVUPS(column, element(dst, kept, i*columnBytes))
		}
		build.ADDQ(passed, kept)
		build.ADDQ(operand.I32(8*slotBytes), next)
		build.SUBL(operand.I8(8), left)
		build.JGT(operand.LabelRef("slots"))
		build.ADDQ(operand.I8(8), runs)
	})
	build.Store(kept, build.Return("kept"))
	finish()
}

// transposeInOrder is transpose with each slot in the lane of its number.
func transposeInOrder(slots reg.Register) [4]reg.VecVirtual {
	var rows [4]reg.VecVirtual
	for i := range rows {
		rows[i] = build.YMM()
		build.VBROADCASTF128(at(slots, i*slotBytes), rows[i])
		build.VINSERTF128(operand.U8(1), at(slots, (i+4)*slotBytes), rows[i], rows[i])
	}
	return columnsOf(rows)
}
