// Command solver generates the two kernels with which a flood scans a batch of nodes. Together
// they do what scanner.scanNodes does, in solver/scan.go. solver/scan_amd64.go explains them.
package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/throng-sim/throng/tools/kernels/internal/common"
)

const (
	lanes     = 8
	maxOffers = 2048 // as in package solver

	inArcBytes, weightOffset   = 8, 4
	entryBytes, stateOffset    = 16, 8
	exportBytes                = 24
	hopOffset, exportedToState = 8, 16

	lessOrEqual = operand.U8(0x12)
)

// The order of the addresses in the table that each kernel is given.
const (
	firsts = iota
	inArcs
	twins
	costs
	hops
	batch
	offers
	lowered
	exports
)

func main() {
	build.ConstraintExpr("!purego")
	listOffers()
	acceptOffers()
	build.Generate()
}

// begin starts a function, and returns a way to load addresses from its table.
func begin(name, signature string) func(which int) reg.Register {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
	table := build.Load(build.Param("addresses"), build.GP64())
	return func(which int) reg.Register {
		address := build.GP64()
		build.MOVQ(operand.Mem{Base: table, Disp: 8 * which}, address)
		return address
	}
}

func item(table, index reg.Register, size uint8) operand.Mem {
	return operand.Mem{Base: table, Index: index, Scale: size}
}

// load32 widens a number that is not negative.
func load32(from operand.Mem) reg.GPVirtual {
	r := build.GP64()
	build.MOVL(from, r.As32())
	return r
}

func constant(name string, values ...uint32) reg.VecVirtual {
	data, v := build.GLOBL(name, build.RODATA|build.NOPTR), build.YMM()
	for i := range lanes {
		build.DATA(4*i, operand.U32(values[i%len(values)]))
	}
	build.VMOVDQU(data, v)
	return v
}

func listOffers() {
	address := begin("listOffersAVX2", "func(addresses *[9]uintptr, entries int) (done, count int)")
	first, in, cost, entry, out := address(firsts), address(inArcs), address(costs), address(batch), address(offers)
	lists, weights, step := build.GP64(), constant("weightLanes", 1, 3, 5, 7), constant("entryBytes", entryBytes)
	build.LEAQ(common.SetBits(), lists)
	done, count, offset := build.GP64(), build.GP64(), build.YMM()
	build.XORL(done.As32(), done.As32())
	build.XORL(count.As32(), count.As32())
	build.VPXOR(offset, offset, offset)

	build.Label("entry")
	node, key := load32(operand.Mem{Base: entry, Disp: stateOffset}), build.YMM()
	arc, left, most := load32(item(first, node, 4)), load32(item(first, node, 4).Offset(4)), build.GP64()
	build.SUBQ(arc, left)
	build.LEAQ(item(count, left, 1), most)
	build.CMPQ(most, operand.U32(maxOffers-lanes))
	build.JG(operand.LabelRef("full"))
	build.VBROADCASTSD(operand.Mem{Base: entry}, key)

	build.Label("arcs")
	set, high := promising(item(in, arc, inArcBytes), cost, key, weights), promising(item(in, arc, inArcBytes).Offset(4*inArcBytes), cost, key, weights)
	build.SHLL(operand.U8(4), high.As32())
	build.ORL(high.As32(), set.As32())
	build.MOVL(operand.U32(lanes), high.As32())
	build.CMPQ(left, high)
	build.CMOVQLT(left, high)
	build.BZHIQ(high, set, set)
	chosen, base := build.YMM(), build.YMM()
	build.VPMOVZXBD(item(lists, set, 8), chosen)
	build.VMOVD(arc.As32(), base.AsX())
	build.VPBROADCASTD(base.AsX(), base)
	build.VPADDD(base, chosen, chosen)
	build.VMOVDQU(chosen, item(out, count, 4))
	build.VMOVDQU(offset, item(out, count, 4).Offset(4*maxOffers))
	build.POPCNTQ(set, set)
	build.ADDQ(set, count)
	build.ADDQ(operand.U8(lanes), arc)
	build.SUBQ(operand.U8(lanes), left)
	build.JG(operand.LabelRef("arcs"))

	build.VPADDD(step, offset, offset)
	build.ADDQ(operand.U8(entryBytes), entry)
	build.INCQ(done)
	build.CMPQ(done, common.Argument("entries"))
	build.JL(operand.LabelRef("entry"))
	build.Label("full")
	build.Store(done, build.Return("done"))
	build.Store(count, build.Return("count"))
	build.VZEROUPPER()
	build.RET()
}

// promising returns a bit for each of four arcs whose offer is no dearer than the label that it is
// for. It loads the labels one by one, which is quicker than a gather.
func promising(arcs operand.Mem, costs reg.Register, key, weights reg.VecVirtual) reg.GPVirtual {
	offer, old, set := build.YMM(), [2]reg.VecVirtual{build.YMM(), build.YMM()}, build.GP64()
	build.VPERMPS(arcs, weights, offer)
	build.VCVTPS2PD(offer.AsX(), offer)
	build.VADDPD(key, offer, offer)
	for i, pair := range old {
		build.VMOVSD(item(costs, load32(arcs.Offset(2*i*inArcBytes)), 8), pair.AsX())
		build.VMOVHPD(item(costs, load32(arcs.Offset((2*i+1)*inArcBytes)), 8), pair.AsX(), pair.AsX())
	}
	build.VINSERTF128(operand.U8(1), old[1].AsX(), old[0], old[0])
	build.VCMPPD(lessOrEqual, old[0], offer, offer)
	build.VMOVMSKPD(offer, set.As32())
	return set
}

func acceptOffers() {
	address := begin("acceptOffersAVX2", "func(addresses *[9]uintptr, count int, lo, size uint32) (lowered, exported int)")
	// There are too few registers for every table, so the rest are loaded where they are needed.
	in, cost, hop, offer, out := address(inArcs), address(costs), address(hops), address(offers), address(lowered)
	exported, end, zero := build.AllocLocal(8), build.AllocLocal(8), build.XMM()
	count := build.Load(build.Param("count"), build.GP64())
	build.LEAQ(item(offer, count, 4), count)
	build.MOVQ(count, end)
	build.MOVQ(operand.U32(0), exported)
	build.VXORPD(zero, zero, zero)

	build.Label("offer")
	arc, entry := load32(operand.Mem{Base: offer}), address(batch)
	build.ADDQ(load32(operand.Mem{Base: offer, Disp: 4 * maxOffers}), entry)
	node, sum, now := load32(item(in, arc, inArcBytes)), build.XMM(), build.GP64()
	build.VCVTSS2SD(item(in, arc, inArcBytes).Offset(weightOffset), zero, sum)
	build.VADDSD(operand.Mem{Base: entry}, sum, sum)
	build.VMOVQ(sum, now) // costs compare as their bits do
	build.CMPQ(now, operand.Mem{Base: entry})
	build.JEQ(operand.LabelRef("free"))
	build.Label("priced")
	twin, next := load32(item(address(twins), arc, 4)), load32(operand.Mem{Base: entry, Disp: stateOffset})
	build.SHLQ(operand.U8(32), next)
	build.ORQ(twin, next)
	index := build.GP32()
	build.MOVL(node.As32(), index)
	build.SUBL(common.Argument("lo"), index)
	build.CMPL(index, common.Argument("size"))
	build.JCC(operand.LabelRef("export"))

	// An earlier arc wins a tie, so for it the old cost counts as one more.
	old, kept, bar := build.GP64(), build.GP64(), build.GP64()
	build.MOVQ(item(cost, node, 8), old)
	build.MOVQ(item(hop, node, 8), kept)
	build.XORL(bar.As32(), bar.As32())
	build.CMPL(next.As32(), kept.As32())
	build.SETLT(bar.As8())
	build.ADDQ(old, bar)
	build.CMPQ(now, bar)
	build.CMOVQCS(next, kept)
	build.MOVQ(kept, item(hop, node, 8))
	build.MOVQ(now, operand.Mem{Base: out})
	build.MOVQ(node, operand.Mem{Base: out, Disp: stateOffset})
	build.LEAQ(operand.Mem{Base: out, Disp: entryBytes}, bar)
	build.CMPQ(now, old)
	build.CMOVQCS(bar, out)
	build.CMOVQCS(now, old)
	build.MOVQ(old, item(cost, node, 8))

	// The node will soon be scanned.
	its := load32(item(address(firsts), node, 4))
	build.PREFETCHT0(item(in, its, inArcBytes))
	build.PREFETCHT0(item(in, its, inArcBytes).Offset(lanes*inArcBytes - 1))
	build.PREFETCHT0(item(address(twins), its, 4).Offset(8))

	build.Label("next")
	build.ADDQ(operand.U8(4), offer)
	build.CMPQ(offer, end)
	build.JCS(operand.LabelRef("offer"))
	build.SUBQ(address(lowered), out)
	build.SHRQ(operand.U8(bits.TrailingZeros(entryBytes)), out)
	build.Store(out, build.Return("lowered"))
	total := build.GP64()
	build.MOVQ(exported, total)
	build.Store(total, build.Return("exported"))
	build.RET()

	build.Label("free") // see strictlyAbove
	build.INCQ(now)
	build.JMP(operand.LabelRef("priced"))

	build.Label("export")
	slot := build.GP64()
	build.IMUL3Q(operand.U8(exportBytes), exported, slot)
	build.ADDQ(address(exports), slot)
	build.MOVQ(now, operand.Mem{Base: slot})
	build.MOVQ(next, operand.Mem{Base: slot, Disp: hopOffset})
	build.MOVL(node.As32(), operand.Mem{Base: slot, Disp: exportedToState})
	build.PREFETCHT0(item(hop, node, 8))
	build.INCQ(exported)
	build.JMP(operand.LabelRef("next"))
}
