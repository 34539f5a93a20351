package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// gather lists the bodies in each lane's circle. Unlike the other kernels it takes
// the whole batch at once, since the lanes share one list of leaves.
func (g *gen) gather() {
	g.function("gather", "func(b, t *byte, leaf int) (full bool)", func() {
		tree, leaf := asm.Load(asm.Param("t"), asm.GP64()), asm.Load(asm.Param("leaf"), asm.GP64())
		g.eachPart(func() {
			g.loadLeaf(tree, leaf)
			preferred := g.rows("preferredX", "preferredY")
			ahead := g.div(g.broadcast(g.shared("ahead")), g.greater(g.sqrt(g.square(preferred)), number(1e-15)))
			g.setVec(g.rows("centreX", "centreY"), g.plus(g.scale(preferred, ahead), g.rows("x", "y")))
			g.set(g.row("nearbyCount"), word(0))
		})
		full, done := g.label("full"), g.label("done")
		g.listBodies(tree, g.listVisits(tree, g.listLeaves(tree, full)), full)
		report(0)
		asm.JMP(done)
		place(full)
		report(1)
		place(done)
	})
}

// appendWhere appends to a list the numbers of the lanes where m is true, counted from first.
func (g *gen) appendWhere(m mask, first op, part int, list operand.Mem, count reg.Register) {
	chosen, added := g.compress(m)
	if part > 0 {
		chosen = g.addWords(chosen, word(uint32(part)))
	}
	g.set(list.Idx(count, 4), g.addWords(chosen, first))
	asm.ADDQ(added, count)
}

// eachNumber runs body for each word of a list.
func (g *gen) eachNumber(list string, end reg.Register, body func(number reg.Register)) {
	at := address(g.shared(list))
	g.each(at, end, 4, func(operand.LabelRef) {
		number := asm.GP64()
		asm.MOVL(operand.Mem{Base: at}, number.As32())
		body(number)
	})
}

// listLeaves lists the leaves whose boxes meet the window, and returns where the list ends.
func (g *gen) listLeaves(tree reg.Register, full operand.LabelRef) reg.Register {
	lo, hi := g.broadcastVec(g.shared("window")), g.broadcastVec(g.shared("window").Offset(8))
	count := zero()
	g.eachNumber("nearTwigs", g.skip(g.shared("nearTwigs"), "twigCount", 4), func(number reg.Register) {
		asm.CMPQ(count, operand.U32(maxNearLeaves))
		asm.JA(full)
		first, twig := g.spread(times(number, lanes)), times(number, 4*rowSize)
		asm.ADDQ(field(tree, "tree_twigs"), twig)
		for part := 0; part < lanes; part += g.width {
			edge := func(name string) op { return field(twig, "twig_"+name).Offset(4 * part) }
			inX := g.and(g.atMost(edge("loX"), hi.x), g.atMost(lo.x, edge("hiX")))
			inY := g.and(g.atMost(edge("loY"), hi.y), g.atMost(lo.y, edge("hiY")))
			g.appendWhere(g.and(inX, inY), first, part, g.shared("nearLeaves"), count)
		}
	})
	return address(g.shared("nearLeaves").Idx(count, 4))
}

// listVisits lists each leaf with each lane whose circle meets its box, as the leaf's first body plus the lane.
func (g *gen) listVisits(tree, end reg.Register) reg.Register {
	count, sight := zero(), g.broadcast(g.shared("sightSquared"))
	boxes := shifted(treeWord(tree, "firstLeaf"), boxShift)
	asm.ADDQ(field(tree, "tree_boxes"), boxes)
	g.eachNumber("nearLeaves", end, func(leaf reg.Register) {
		rect := field(boxes, "box_rect").Idx(shifted(leaf, boxShift), 1)
		first, lo, hi := g.spread(times(leaf, lanes)), g.broadcastVec(rect), g.broadcastVec(rect.Offset(8))
		for part := 0; part < lanes; part += g.width {
			centre := vec{g.held(g.shared("centreX").Offset(4 * part)), g.held(g.shared("centreY").Offset(4 * part))}
			nearest := vec{g.clamp(centre.x, lo.x, hi.x), g.clamp(centre.y, lo.y, hi.y)}
			g.appendWhere(g.below(g.square(g.minus(nearest, centre)), sight), first, part, g.shared("visits"), count)
		}
	})
	return address(g.shared("visits").Idx(count, 4))
}

func (g *gen) listBodies(tree, end reg.Register, full operand.LabelRef) {
	sight, allSpots := g.broadcast(g.shared("sightSquared")), treeWord(tree, "spots")
	var numbers []op
	for part := 0; part < lanes; part += g.width {
		numbers = append(numbers, g.addWords(laneNumbers(), word(uint32(part))))
	}
	g.eachNumber("visits", end, func(visit reg.Register) {
		lane, count := clone(visit), asm.GP64()
		asm.ANDQ(operand.U8(lanes-1), lane)
		asm.SUBQ(lane, visit)
		own := func(name string) operand.Mem { return g.shared(name).Idx(lane, 4) }
		asm.MOVL(own("nearbyCount"), count.As32())
		asm.CMPQ(count, operand.U8(neighbourLimit-lanes))
		asm.JA(full)
		list, spots := times(lane, listSize), address(operand.Mem{Base: allSpots, Index: visit, Scale: 8})
		asm.ADDQ(g.batch, list)
		centre, self, first := vec{g.broadcast(own("centreX")), g.broadcast(own("centreY"))}, g.broadcast(own("self")), g.spread(visit)
		for i, number := range numbers {
			theirs := vec{field(spots, "spots_x").Offset(4 * i * g.width), field(spots, "spots_y").Offset(4 * i * g.width)}
			inside := g.below(g.square(g.minus(centre, theirs)), sight)
			g.appendWhere(g.unless(inside, g.equal(g.addWords(first, number), self)), first, i*g.width, field(list, "batch_nearby"), count)
		}
		asm.MOVL(count.As32(), own("nearbyCount"))
	})
}

func zero() reg.Register {
	r := asm.GP64()
	asm.XORQ(r, r)
	return r
}
