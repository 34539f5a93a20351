package main

import (
	"math"
	"sync"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A window is a rectangle, held in two forms.
type window struct {
	lo, hi vec
	edges  reg.VecVirtual // hi.x, hi.y, -lo.x, -lo.y
}

func (g *gen) newWindow() window {
	return window{vec{g.fresh(), g.fresh()}, vec{g.fresh(), g.fresh()}, asm.XMM()}
}

// fitWindow fits the window round each lane's circle through its furthest neighbour.
func (s *searcher) fitWindow() {
	bound := s.rank(operand.Mem{Base: s.end, Disp: -rowSize})
	// The margin covers rounding. A lane that nothing can improve takes no room.
	radius := s.add(s.mul(s.sqrt(bound), number(1.0001)), number(1e-18))
	radius = s.pick(s.equal(bound, word(0)), number(-math.MaxFloat32), radius)
	x, y := s.row("x"), s.row("y")
	t := s.transpose([4]op{s.add(radius, x), s.add(radius, y), s.sub(radius, x), s.sub(radius, y)})

	scratch, edges := s.shared("other"), s.window.edges
	s.set(scratch, s.greater(s.greater(t[0], t[1]), s.greater(t[2], t[3])))
	asm.VMOVUPS(scratch, edges)
	for block := 1; block < s.width/4; block++ {
		asm.VMAXPS(scratch.Offset(16*block), edges, edges)
	}
	asm.VMOVUPS(edges, scratch)
	s.setVec(s.window.hi, vec{s.broadcast(scratch), s.broadcast(scratch.Offset(4))})
	s.setVec(s.window.lo, vec{s.negate(s.broadcast(scratch.Offset(8))), s.negate(s.broadcast(scratch.Offset(12)))})
}

// jumpIfOutside tests a box's rectangle.
func (s *searcher) jumpIfOutside(rect operand.Mem, to operand.LabelRef) {
	r, beyond := asm.XMM(), asm.GP32()
	asm.VMOVUPS(rect, r)
	asm.VXORPS(table("highSigns", func(lane int) uint32 { return uint32(lane/2%2) << 31 }), r, r)
	asm.VCMPPS(operand.U8(predicateAbove), s.window.edges, r, r)
	asm.VMOVMSKPS(r, beyond)
	asm.TESTL(beyond, beyond)
	asm.JNZ(to)
}

// list appends the bodies of a leaf that are in the window, without a branch to mispredict.
func (s *searcher) list(node reg.Register) {
	asm.CMPQ(s.listed, operand.U32(maxCandidates-lanes-1))
	asm.JA(s.full)
	leaf := clone(node)
	asm.SUBQ(field(s.tree, "tree_firstLeaf"), leaf)
	first := s.spread(times(leaf, lanes))
	spots := times(leaf, 2*rowSize)
	asm.ADDQ(field(s.tree, "tree_spots"), spots)
	for lane := 0; lane < lanes; lane += s.width {
		x, y := s.held(field(spots, "spots_x").Offset(4*lane)), s.held(field(spots, "spots_y").Offset(4*lane))
		w := s.window
		inside := s.and(s.and(s.atMost(w.lo.x, x), s.atMost(x, w.hi.x)), s.and(s.atMost(w.lo.y, y), s.atMost(y, w.hi.y)))
		chosen, count := s.compress(inside)
		if lane > 0 {
			chosen = s.addWords(chosen, word(uint32(lane)))
		}
		s.set(s.shared("candidate").Idx(s.listed, 4), s.addWords(chosen, first))
		asm.ADDQ(count, s.listed)
	}
}

// compress returns the numbers of the lanes where m is true, and how many there are.
func (g *gen) compress(m mask) (numbers op, count reg.Register) {
	bits := g.bits(m)
	if g.wide() {
		numbers = g.variable(laneNumbers())
		asm.VPCOMPRESSD(g.held(laneNumbers()), m.Register, numbers)
	} else {
		numbers = g.fresh()
		asm.VPMOVZXBD(operand.Mem{Base: address(setBits()), Index: bits, Scale: 8}, numbers)
	}
	asm.POPCNTQ(bits, bits)
	return numbers, bits
}

// setBits writes a table of the places of the set bits in each byte, a byte for each.
var setBits = sync.OnceValue(func() operand.Mem {
	table := asm.StaticGlobal("setBits")
	asm.DataAttributes(attr.RODATA | attr.NOPTR)
	for bits := range 256 {
		var places uint64
		for bit := 7; bit >= 0; bit-- {
			if bits>>bit&1 != 0 {
				places = places<<8 | uint64(bit)
			}
		}
		asm.AppendDatum(operand.U64(places))
	}
	return table
})
