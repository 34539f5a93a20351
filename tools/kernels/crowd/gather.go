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

// listLeaves lists the leaves whose boxes meet the window, and returns where the list ends.
func (g *gen) listLeaves(tree reg.Register, full operand.LabelRef) reg.Register {
	window, count := rect{g.broadcastVec(g.shared("window")), g.broadcastVec(g.shared("window").Offset(8))}, zero()
	g.eachNumber("nearTwigs", g.skip(g.shared("nearTwigs"), "twigCount", 4), func(twig reg.Register) {
		g.listLeavesOf(tree, twig, window, count, full)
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
	sight, spots := g.broadcast(g.shared("sightSquared")), spotsOf(tree)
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
		list := times(lane, listSize)
		asm.ADDQ(g.batch, list)
		centre, self, first := vec{g.broadcast(own("centreX")), g.broadcast(own("centreY"))}, g.broadcast(own("self")), g.spread(visit)
		for i, number := range numbers {
			x, y := spots.at(visit, i*g.width)
			inside := g.below(g.square(g.minus(centre, vec{x, y})), sight)
			g.appendWhere(g.unless(inside, g.equal(g.addWords(first, number), self)), first, i*g.width, field(list, "batch_nearby"), count)
		}
		asm.MOVL(count.As32(), own("nearbyCount"))
	})
}
