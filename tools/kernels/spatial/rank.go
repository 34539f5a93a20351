package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const indexBits = 9

// rank keeps each lane's 8 lowest keys in 8 registers, in order. A new key
// sinks through them by minimum and maximum, without a subtree.
func rank() {
	function("rankAVX2", "func(keys *[8][8]uint32, from *[8]uint32, queries *[3][8]float32, candidates *float32, count int)")
	keys, from, queries := argument("keys"), argument("from"), argument("queries")
	candidates, count := argument("candidates"), argument("count")
	ones, index, high := splat(^uint32(0)), splat(0), splat(1<<32-1<<indexBits)
	build.VPSUBD(at(from, 0), index, index) // keys below from wrap round, to the far end
	var lowest [8]reg.VecVirtual
	for i := range lowest {
		lowest[i] = build.YMM()
		build.VMOVDQA(ones, lowest[i])
	}
	repeat("candidate", count, func() {
		key := squareDistance(
			[3]reg.VecVirtual{broadcast(at(candidates, 0)), broadcast(at(candidates, columnBytes)), broadcast(at(candidates, 2*columnBytes))},
			[3]operand.Op{at(queries, 0), at(queries, vectorBytes), at(queries, 2*vectorBytes)},
		)
		build.VPAND(high, key, key)
		build.VPADDD(index, key, key)
		build.VPSUBD(ones, index, index)
		for i := len(lowest) - 1; i > 0; i-- {
			larger := build.YMM()
			build.VPMAXUD(key, lowest[i-1], larger)
			build.VPMINUD(larger, lowest[i], lowest[i])
		}
		build.VPMINUD(key, lowest[0], lowest[0])
		build.ADDQ(operand.I8(4), candidates)
	})
	for i, v := range lowest {
		build.VPADDD(at(from, 0), v, v)
		build.VMOVDQU(v, at(keys, i*vectorBytes))
	}
	finish()
}
