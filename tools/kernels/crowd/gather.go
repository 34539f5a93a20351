package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A gatherer lists the bodies that are in range of any lane. Unlike the other
// kernels it takes the whole batch at once, since the lanes share one list.
type gatherer struct {
	*gen
	tree  reg.Register
	spots []vec // the lanes' positions, in one vector or two
	reach op    // squared
}

func (g *gen) gather() {
	g.function("gather", "func(b, t *byte, leaf int) (full bool)", func() {
		s := gatherer{gen: g, tree: asm.Load(asm.Param("t"), asm.GP64())}
		leaf := asm.Load(asm.Param("leaf"), asm.GP64())
		g.eachPart(func() { g.loadLeaf(s.tree, leaf) })
		for at := 0; at < rowSize; at += 4 * g.width {
			s.spots = append(s.spots, vec{g.held(g.shared("x").Offset(at)), g.held(g.shared("y").Offset(at))})
		}
		s.reach = g.broadcast(g.shared("rangeSquared"))

		full, done := g.label("full"), g.label("done")
		first, end := s.openBoxes(full)
		s.listBodies(first, end, full)
		report(0)
		asm.JMP(done)
		place(full)
		report(1)
		place(done)
	})
}

// openBoxes goes down the tree, and returns the part of the queue that holds the leaves in range.
func (s *gatherer) openBoxes(full operand.LabelRef) (first, end reg.Register) {
	boxes, firstLeaf := treeWord(s.tree, "boxes"), treeWord(s.tree, "firstLeaf")
	next, end, node := address(s.shared("queue")), address(s.shared("queue").Offset(4)), asm.GP64()
	limit := address(s.shared("queue").Offset(4 * maxOpened))
	asm.MOVL(operand.U32(1), operand.Mem{Base: next})
	open, leaves := s.label("open"), s.label("leaves")
	place(open)
	asm.CMPQ(end, limit)
	asm.JA(full)
	asm.CMPQ(next, end)
	asm.JAE(leaves)
	asm.MOVL(operand.Mem{Base: next}, node.As32())
	asm.CMPQ(node, firstLeaf)
	asm.JAE(leaves)
	asm.ADDQ(operand.U8(4), next)
	half := shifted(node, 1).(reg.GP)
	asm.MOVL(half.As32(), operand.Mem{Base: end})
	asm.INCL(half.As32())
	asm.MOVL(half.As32(), operand.Mem{Base: end, Disp: 4})
	s.advanceIfAny(s.inRange(boxes, node), end, 8)
	asm.JMP(open)

	place(leaves)
	first, kept := clone(next), clone(next)
	s.each(next, end, 4, func(operand.LabelRef) {
		asm.MOVL(operand.Mem{Base: next}, node.As32())
		near := s.inRange(boxes, node)
		asm.SUBQ(firstLeaf, node)
		asm.MOVL(node.As32(), operand.Mem{Base: kept})
		s.advanceIfAny(near, kept, 4)
	})
	return first, kept
}

// inRange returns the lanes that are in range of a box, with the halves of a batch merged.
func (s *gatherer) inRange(boxes, node reg.Register) mask {
	rect := field(boxes, "box_rect").Idx(shifted(node, boxShift), 1)
	lo, hi := s.broadcastVec(rect), s.broadcastVec(rect.Offset(8))
	var least op
	for _, p := range s.spots {
		before, beyond := s.minus(lo, p), s.minus(p, hi)
		square := s.square(vec{s.greater(s.greater(before.x, beyond.x), number(0)), s.greater(s.greater(before.y, beyond.y), number(0))})
		least = s.least(least, square)
	}
	return s.below(least, s.reach)
}

// least is lesser, for a first value that may be absent.
func (g *gen) least(sofar, value op) op {
	if sofar == nil {
		return value
	}
	return g.lesser(sofar, value)
}

// listBodies tests each leaf's spots against every lane in turn.
func (s *gatherer) listBodies(at, end reg.Register, full operand.LabelRef) {
	count := asm.GP64()
	asm.XORQ(count, count)
	s.each(at, end, 4, func(operand.LabelRef) {
		asm.CMPQ(count, operand.U32(maxNearby-lanes))
		asm.JA(full)
		leaf := asm.GP64()
		asm.MOVL(operand.Mem{Base: at}, leaf.As32())
		first, spots := s.spread(times(leaf, lanes)), times(leaf, 2*rowSize)
		asm.ADDQ(field(s.tree, "tree_spots"), spots)
		for part := 0; part < lanes; part += s.width {
			theirs := vec{s.held(field(spots, "spots_x").Offset(4 * part)), s.held(field(spots, "spots_y").Offset(4 * part))}
			var least [2]op // two chains, so that neither waits long for itself
			for lane := range lanes {
				own := vec{s.broadcast(s.shared("x").Offset(4 * lane)), s.broadcast(s.shared("y").Offset(4 * lane))}
				least[lane%2] = s.least(least[lane%2], s.square(s.minus(theirs, own)))
			}
			chosen, added := s.compress(s.below(s.lesser(least[0], least[1]), s.reach))
			if part > 0 {
				chosen = s.addWords(chosen, word(uint32(part)))
			}
			s.set(s.shared("nearby").Idx(count, 4), s.addWords(chosen, first))
			asm.ADDQ(added, count)
		}
	})
	asm.MOVQ(count, s.shared("nearbyCount"))
}
