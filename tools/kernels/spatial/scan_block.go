package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lookAhead  = 8 // queries
	longestRun = 64
)

// scanBlock scans 8 slots at a time. While it does, it prefetches the slots of a
// later query, and the cells of one later still.
func scanBlock() {
	function("scanBlockAVX2", "func(dst *[4]float32, queries *[4]float32, count int, start *int32, slots *[4]float32, lines *int32, lineCount int)")
	dst, queries, count := argument("dst"), argument("queries"), argument("count")
	start, slots := argument("start"), argument("slots")
	infinite := splat(math.Float32bits(float32(math.Inf(1))))
	repeat("query", count, func() {
		q := [3]operand.Op{broadcast(at(queries, 0)), broadcast(at(queries, 4)), broadcast(at(queries, 8))}
		best, second, node := build.YMM(), build.YMM(), build.YMM()
		build.VMOVAPS(infinite, best)
		build.VMOVAPS(infinite, second)
		build.VPCMPEQD(infinite, infinite, node)
		lines, lineCount := argument("lines"), argument("lineCount")
		// starts returns the address of the start of the cell of a query so far ahead.
		starts := func(ahead int) reg.GPVirtual {
			cell := build.GP64()
			build.MOVL(at(queries, ahead*slotBytes+12), cell.As32())
			build.LEAQ(element(start, cell, 0), cell)
			return cell
		}
		now, soon, later := starts(0), starts(lookAhead), starts(2*lookAhead)
		repeat("line", lineCount, func() {
			line, next, left := build.GP64(), build.GP64(), build.GP64()
			build.MOVL(at(lines, 0), line.As32())
			build.PREFETCHT0(element(later, line, 0))
			build.PREFETCHT0(element(later, line, 3*4))
			build.MOVL(element(soon, line, 0), next.As32())
			build.SHLQ(operand.U8(4), next)
			for _, offset := range []int{0, 64, 8*slotBytes - 1} {
				build.PREFETCHT0(operand.Mem{Base: slots, Index: next, Scale: 1, Disp: offset})
			}
			build.MOVL(element(now, line, 0), next.As32())
			build.MOVL(element(now, line, 3*4), left.As32())
			build.SUBL(next.As32(), left.As32())
			build.CMPL(left.As32(), operand.I8(longestRun))
			build.JHI(operand.LabelRef("crowded"))
			build.SHLQ(operand.U8(4), next)
			build.ADDQ(slots, next)
			build.Label("slots")
			position, nodes := transpose(next)
			square, closer, loser := squareDistance(position, q), build.YMM(), build.YMM()
			build.VCMPPS(operand.U8(1), best, square, closer)
			build.VBLENDVPS(closer, nodes, node, node)
			build.VMAXPS(square, best, loser)
			build.VMINPS(second, loser, second)
			build.VMINPS(best, square, best)
			build.ADDQ(operand.I32(8*slotBytes), next)
			build.SUBL(operand.I8(8), left.As32())
			build.JGT(operand.LabelRef("slots"))
			build.ADDQ(operand.I8(4), lines)
		})
		reduce(dst, best, second, node)
		build.Label("done")
		build.ADDQ(operand.I8(slotBytes), queries)
		build.ADDQ(operand.I8(slotBytes), dst)
	})
	finish()
	build.Label("crowded")
	build.VMOVLPS(infinite.AsX(), at(dst, 0))
	build.MOVL(operand.I32(-1), at(dst, 12))
	build.JMP(operand.LabelRef("done"))
}

// transpose loads 8 slots as columns, the even slots first.
func transpose(slots reg.Register) (position [3]reg.VecVirtual, nodes reg.VecVirtual) {
	var rows [4]reg.VecVirtual
	for i := range rows {
		rows[i] = load(at(slots, i*vectorBytes))
	}
	columns := columnsOf(rows)
	return [3]reg.VecVirtual(columns[:3]), columns[3]
}

// columnsOf transposes each half of 4 vectors, overwriting them.
func columnsOf(rows [4]reg.VecVirtual) [4]reg.VecVirtual {
	var xy, zn [2]reg.VecVirtual
	for i := range xy {
		xy[i], zn[i] = build.YMM(), rows[2*i]
		build.VUNPCKLPS(rows[2*i+1], zn[i], xy[i])
		build.VUNPCKHPS(rows[2*i+1], zn[i], zn[i])
	}
	x, z := build.YMM(), build.YMM()
	build.VUNPCKLPD(xy[1], xy[0], x)
	build.VUNPCKHPD(xy[1], xy[0], xy[0])
	build.VUNPCKLPD(zn[1], zn[0], z)
	build.VUNPCKHPD(zn[1], zn[0], zn[0])
	return [4]reg.VecVirtual{x, xy[0], z, zn[0]}
}

// reduce stores the two lowest squares of all lanes, and the node of the lowest.
func reduce(dst reg.Register, best, second, node reg.VecVirtual) {
	for _, swap := range []operand.U8{0, 0x4e, 0xb1} {
		other := func(v reg.VecVirtual) reg.VecVirtual {
			o := build.XMM()
			if swap == 0 {
				build.VEXTRACTF128(operand.U8(1), v, o)
			} else {
				build.VPSHUFD(swap, v.AsX(), o)
			}
			return o
		}
		rival, closer, loser := other(best), build.XMM(), build.XMM()
		build.VCMPPS(operand.U8(1), best.AsX(), rival, closer)
		build.VBLENDVPS(closer, other(node), node.AsX(), node.AsX())
		build.VMAXPS(rival, best.AsX(), loser)
		build.VMINPS(other(second), second.AsX(), second.AsX())
		build.VMINPS(loser, second.AsX(), second.AsX())
		build.VMINPS(rival, best.AsX(), best.AsX())
	}
	build.VMOVSS(best.AsX(), at(dst, 0))
	build.VMOVSS(second.AsX(), at(dst, 4))
	build.VMOVSS(node.AsX(), at(dst, 12))
}
