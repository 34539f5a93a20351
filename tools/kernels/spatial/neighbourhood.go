package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets and sizes, which follow the Go types. The offsets are in bytes.
const (
	maxNeighbours = 64
	maxRanks      = 80

	groupFarthest = vectorBytes
	groupOthers   = groupFarthest + rowBytes
	groupSquares  = groupOthers + maxNeighbours*vectorBytes
	groupCount    = groupSquares + maxNeighbours*rowBytes
	groupRanks    = groupCount + 8

	rankingKeys      = vectorBytes
	rankingRadiusKey = rankingKeys + maxRanks*vectorBytes
	rankingSlack     = rankingRadiusKey + 4
)

// eachRank runs body with the address of each rank's others and squares. There may be none.
func eachRank(group reg.Register, body func(others, squares reg.Register)) {
	ranks, others, squares := build.GP64(), build.GP64(), build.GP64()
	build.MOVQ(at(group, groupRanks), ranks)
	build.LEAQ(at(group, groupOthers), others)
	build.LEAQ(at(group, groupSquares), squares)
	build.TESTQ(ranks, ranks)
	build.JZ(operand.LabelRef("ranked"))
	repeat("rank", ranks, func() {
		body(others, squares)
		build.ADDQ(operand.I8(vectorBytes), others)
		build.ADDQ(operand.I8(rowBytes), squares)
	})
	build.Label("ranked")
}

// atMost marks the lanes in which a is no more than b, both unsigned.
func atMost(a operand.Op, b reg.VecVirtual) reg.VecVirtual {
	v := build.YMM()
	build.VPMAXUD(a, b, v)
	build.VPCMPEQD(b, v, v)
	return v
}

func signs(v reg.VecVirtual) reg.GPVirtual {
	bits := build.GP32()
	build.VMOVMSKPS(v, bits)
	return bits
}

// pick gathers a rank's nodes for all lanes at once.
func pick() {
	function("pickAVX2", "func(group *byte, ranking *byte, k int, candidates *int32) (closeCalls uint8)")
	group, ranking, kth, candidates := argument("group"), argument("ranking"), argument("k"), argument("candidates")
	build.SHLQ(operand.U8(5), kth)
	build.ADDQ(ranking, kth)
	index, nodes, cutoff, margin := splat(1<<indexBits-1), load(at(group, 0)), build.YMM(), build.YMM()
	build.VPOR(at(kth, rankingKeys), index, cutoff)
	build.VPMINUD(splat(math.Float32bits(math.MaxFloat32)), cutoff, cutoff)
	build.VADDPS(splat(math.Float32bits(1)), cutoff, margin)
	build.VMULPS(broadcast(at(ranking, rankingSlack)), margin, margin)
	build.VADDPS(margin, cutoff, cutoff)
	build.VPOR(index, cutoff, cutoff)
	build.VPMINUD(broadcast(at(ranking, rankingRadiusKey)), cutoff, cutoff)
	build.VMOVDQU(cutoff, at(ranking, 0))

	// named overwrites the marked lanes of dst by the nodes of the keys' candidates.
	named := func(keys operand.Mem, marked, dst reg.VecVirtual) {
		places := build.YMM()
		build.VPAND(keys, index, places)
		build.VPGATHERDD(marked, element(candidates, places, 0), dst)
	}
	nearest := splat(0)
	named(at(ranking, rankingKeys), splat(math.MaxUint32), nearest)
	build.VPCMPEQD(nodes, nearest, nearest)
	closeCalls := signs(nearest)
	build.NOTL(closeCalls)
	build.ORL(signs(atMost(at(kth, rankingKeys+vectorBytes), cutoff)), closeCalls)
	build.Store(closeCalls.As8(), build.Return("closeCalls"))

	eachRank(group, func(others, _ reg.Register) {
		build.ADDQ(operand.I8(vectorBytes), ranking)
		picked := load(at(group, 0))
		named(at(ranking, rankingKeys), atMost(at(ranking, rankingKeys), cutoff), picked)
		build.VMOVDQU(picked, at(others, 0))
	})
	finish()
}

// measure keeps the group's own positions in registers.
func measure() {
	function("measureAVX2", "func(group *byte, points *[3]float64)")
	group, points := argument("group"), argument("points")
	half := func(nodes reg.Register, half int) [3]reg.VecVirtual {
		return loadPoints(points, func(lane int, node reg.Register) { build.MOVL(at(nodes, 16*half+4*lane), node) })
	}
	own, farthest := [2][3]reg.VecVirtual{half(group, 0), half(group, 1)}, row{splat(0), splat(0)}
	eachRank(group, func(others, squares reg.Register) {
		for i := range own {
			square := exactSquare(half(others, i), own[i])
			build.VMOVUPD(square, at(squares, i*vectorBytes))
			build.VMAXPD(square, farthest[i], farthest[i])
		}
	})
	farthest.store(group, groupFarthest)
	finish()
}

// listPairs makes a pair of every lane, and packs those that it keeps.
func listPairs() {
	function("listPairsAVX2", "func(dst *uint64, group *byte, first int32, size int32, unlisted *uint64) (count int, awkward uint8)")
	dst, group, unlisted := argument("dst"), argument("group"), argument("unlisted")
	spread := func(name string) reg.VecVirtual {
		v := build.YMM()
		build.VMOVD(build.Load(build.Param(name), build.GP32()), v.AsX())
		build.VPBROADCASTD(v.AsX(), v)
		return v
	}
	first, last, own, one := spread("first"), spread("size"), load(at(group, 0)), splat(1)
	build.VPSUBD(one, last, last)
	build.VPSUBD(first, own, own)
	live := broadcast(at(group, groupCount))
	build.VPCMPGTD(laneNumbers(), live, live)
	count, awkward, packer := build.GP64(), build.GP32(), newPacker()
	build.XORQ(count, count)
	build.XORL(awkward, awkward)
	eachRank(group, func(others, squares reg.Register) {
		other, index, inside, earlier, later := load(at(others, 0)), build.YMM(), build.YMM(), build.YMM(), build.YMM()
		build.VPSUBD(first, other, other)
		build.VPMINUD(last, other, index)
		build.VPCMPEQD(other, index, inside)
		build.VPCMPGTD(other, own, earlier)
		build.VPCMPGTD(own, other, later)
		square, beyond, equal := loadRow(squares, 0), row{build.YMM(), build.YMM()}, row{build.YMM(), build.YMM()}
		for half := range square {
			limit, all := build.YMM(), build.YMM()
			if half == 1 {
				build.VEXTRACTI128(operand.U8(1), index, index.AsX())
			}
			build.VPCMPEQD(one, one, all)
			build.VPXOR(one, one, limit)
			build.VPGATHERDQ(all, operand.Mem{Base: unlisted, Index: index.AsX(), Scale: 8}, limit)
			build.VPCMPGTQ(limit, square[half], beyond[half])
			build.VPCMPEQQ(limit, square[half], equal[half])
		}
		odd := equal.words(low)
		build.VPAND(earlier, odd, odd)
		build.VPANDN(inside, odd, odd)
		build.VPANDN(live, odd, odd)
		build.ORL(signs(odd), awkward)
		keep := beyond.words(low)
		build.VPAND(earlier, keep, keep)
		build.VPOR(later, keep, keep)
		build.VPAND(inside, keep, keep)
		build.VPAND(live, keep, keep)

		short, lost := square.words(high), square.words(low)
		build.VPMINUD(one, lost, lost)
		build.VPOR(lost, short, short)
		build.VPSLLD(operand.U8(16), other, other)
		build.VPOR(own, other, other)
		kept := packer.pack(keep, short, other)
		build.VPERMQ(operand.U8(0xd8), short, short)
		build.VPERMQ(operand.U8(0xd8), other, other)
		build.VPUNPCKLDQ(short, other, lost)
		build.VPUNPCKHDQ(short, other, other)
		build.VMOVDQU(lost, operand.Mem{Base: dst, Index: count, Scale: 8})
		build.VMOVDQU(other, operand.Mem{Base: dst, Index: count, Scale: 8, Disp: vectorBytes})
		build.ADDQ(kept, count)
	})
	build.Store(count, build.Return("count"))
	build.Store(awkward.As8(), build.Return("awkward"))
	finish()
}
