package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A rect is the same upright rectangle in every lane.
type rect struct{ lo, hi vec }

// A window is a rectangle, held in two forms.
type window struct {
	rect
	edges reg.VecVirtual // hi.x, hi.y, -lo.x, -lo.y
}

func (g *gen) newWindow() window {
	return window{rect{vec{g.fresh(), g.fresh()}, vec{g.fresh(), g.fresh()}}, asm.XMM()}
}

// narrow fits the window round each lane's circle through its furthest neighbour.
func (s *searcher) narrow() {
	s.fitWindow(s.rows("x", "y"), s.rank(operand.Mem{Base: s.end, Disp: -rowSize}))
}

// fitWindow fits the window round a circle for each lane, given its radius squared.
func (s *searcher) fitWindow(centre vec, bound op) {
	// The margin covers rounding. A circle that can hold nothing takes no room.
	radius := s.add(s.mul(s.sqrt(bound), number(1.0001)), number(1e-18))
	radius = s.pick(s.equal(bound, word(0)), number(-math.MaxFloat32), radius)
	x, y := centre.x, centre.y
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

// meets compares a rectangle with one for each lane.
func (g *gen) meets(r, each rect) mask {
	inX := g.and(g.atMost(each.lo.x, r.hi.x), g.atMost(r.lo.x, each.hi.x))
	return g.and(inX, g.and(g.atMost(each.lo.y, r.hi.y), g.atMost(r.lo.y, each.hi.y)))
}

// leavesMeeting says which leaves of a twig meet a rectangle, a vector's worth at a time.
func (g *gen) leavesMeeting(tree, number reg.Register, r rect) (parts []mask) {
	twig := times(number, 4*rowSize)
	asm.ADDQ(field(tree, "tree_twigs"), twig)
	for part := 0; part < lanes; part += g.width {
		edge := func(name string) op { return field(twig, "twig_"+name).Offset(4 * part) }
		parts = append(parts, g.meets(r, rect{vec{edge("loX"), edge("loY")}, vec{edge("hiX"), edge("hiY")}}))
	}
	return parts
}

// listLeavesOf appends those leaves to nearLeaves, which holds count of them.
func (g *gen) listLeavesOf(tree, twig reg.Register, r rect, count reg.Register, full operand.LabelRef) {
	asm.CMPQ(count, operand.U32(maxNearLeaves))
	asm.JA(full)
	first := g.spread(times(twig, lanes))
	for i, meets := range g.leavesMeeting(tree, twig, r) {
		g.appendWhere(meets, first, i*g.width, g.shared("nearLeaves"), count)
	}
}

// list appends the bodies of a leaf that are in the window to the candidates.
func (s *searcher) list(leaf reg.Register) {
	body := times(leaf, lanes)
	first, spots := s.spread(body), spotsOf(s.tree)
	for part := 0; part < lanes; part += s.width {
		x, y := spots.at(body, part)
		at := vec{s.held(x), s.held(y)}
		s.appendWhere(s.meets(s.window.rect, rect{at, at}), first, part, s.shared("candidate"), s.listed)
	}
}

// spots are the tree's columns of positions.
type spots struct{ x, y reg.Register }

func spotsOf(tree reg.Register) spots { return spots{treeWord(tree, "xs"), treeWord(tree, "ys")} }

// at addresses the position of the body that is some way after a numbered one.
func (s spots) at(body reg.Register, after int) (x, y operand.Mem) {
	return operand.Mem{Base: s.x, Index: body, Scale: 4, Disp: 4 * after}, operand.Mem{Base: s.y, Index: body, Scale: 4, Disp: 4 * after}
}
