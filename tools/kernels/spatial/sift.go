package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets in a shell, in bytes.
const (
	shellInner = 12
	shellOuter = 16
)

// sift tests 8 slots at a time, and packs the nodes that pass with a table of permutations.
func sift() {
	packings, laneSlots := packingTable(), build.GLOBL("laneSlots", build.RODATA|build.NOPTR)
	for lane, slot := range transposed {
		build.DATA(4*lane, operand.U32(slot))
	}
	function("siftAVX2", "func(dst *int32, slots *[4]float32, runs *[2]int32, count int, shell *[5]float32) (kept int)")
	dst, slots, runs, count, shell := argument("dst"), argument("slots"), argument("runs"), argument("count"), argument("shell")
	centre := [3]operand.Op{broadcast(at(shell, 0)), broadcast(at(shell, 4)), broadcast(at(shell, 8))}
	inner, outer, order, eight := broadcast(at(shell, shellInner)), broadcast(at(shell, shellOuter)), load(laneSlots), splat(8)
	kept, table := build.GP64(), build.GP64()
	build.XORQ(kept, kept)
	build.LEAQ(packings, table)
	repeat("run", count, func() {
		next, end, index, limit := build.GP64(), build.GP64(), broadcast(at(runs, 0)), broadcast(at(runs, 4))
		for i, address := range []reg.GPVirtual{next, end} {
			build.MOVL(at(runs, 4*i), address.As32())
			build.SHLQ(operand.U8(4), address)
			build.ADDQ(slots, address)
		}
		build.VPADDD(order, index, index)
		build.Label("slots")
		position, nodes := transpose(next)
		square, below, above, passes, mask := squareDistance(position, centre), build.YMM(), build.YMM(), build.YMM(), build.GP64()
		build.VCMPPS(operand.U8(1), inner, square, below)
		build.VCMPPS(operand.U8(1), square, outer, above)
		build.VORPS(below, above, above)
		build.VPCMPGTD(index, limit, passes)
		build.VANDNPS(passes, above, passes)
		build.VMOVMSKPS(passes, mask.As32())
		build.VPMOVZXBD(operand.Mem{Base: table, Index: mask, Scale: 8}, passes)
		build.VPERMD(nodes, passes, nodes)
		build.VMOVDQU(nodes, element(dst, kept, 0))
		build.POPCNTQ(mask, mask)
		build.ADDQ(mask, kept)
		build.VPADDD(eight, index, index)
		build.ADDQ(operand.I32(8*slotBytes), next)
		build.CMPQ(next, end)
		build.JCS(operand.LabelRef("slots"))
		build.ADDQ(operand.I8(8), runs)
	})
	build.Store(kept, build.Return("kept"))
	finish()
}

// transposed is the slot that transpose puts in each lane.
var transposed = [8]int{0, 2, 4, 6, 1, 3, 5, 7}

// packingTable lists, for each mask, the lanes that it has set, a byte each and in the
// order of their slots.
func packingTable() operand.Mem {
	table := build.GLOBL("packings", build.RODATA|build.NOPTR)
	for mask := range 256 {
		var lanes uint64
		for slot := 7; slot >= 0; slot-- {
			if lane := slices.Index(transposed[:], slot); mask>>lane&1 != 0 {
				lanes = lanes<<8 | uint64(lane)
			}
		}
		build.DATA(8*mask, operand.U64(lanes))
	}
	return table
}
