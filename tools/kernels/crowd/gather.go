package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// gather lists the bodies in each lane's circle. As in a search, the candidates are
// those in a window that holds all the circles.
func (g *gen) gather() {
	g.function("gather", "func(b, t *byte, leaf int) (full bool)", func() {
		s := searcher{gen: g, tree: parameter("t"), full: g.label("full"), window: g.newWindow()}
		leaf, done := parameter("leaf"), g.label("done")
		g.eachPart(func() { g.loadLeaf(s.tree, leaf) })
		leaves := s.listLeaves()
		g.eachPart(func() {
			preferred := g.rows("preferredX", "preferredY")
			ahead := g.div(g.broadcast(g.shared("ahead")), g.greater(g.sqrt(g.square(preferred)), number(1e-15)))
			centre := g.plus(g.scale(preferred, ahead), g.rows("x", "y"))
			g.setVec(g.rows("centreX", "centreY"), centre)
			s.fitWindow(centre, g.broadcast(g.shared("sightSquared")))
			s.listed = zero()
			g.eachNumber("nearLeaves", leaves, s.list)
			s.dealOut()
		})
		report(0)
		asm.JMP(done)
		place(s.full)
		report(1)
		place(done)
	})
}

// listLeaves lists the leaves whose boxes meet the batch's window, and returns where the list ends.
func (s *searcher) listLeaves() reg.Register {
	window, count := rect{s.broadcastVec(s.shared("window")), s.broadcastVec(s.shared("window").Offset(8))}, zero()
	s.eachNumber("nearTwigs", s.skip(s.shared("nearTwigs"), "twigCount", 4), func(twig reg.Register) {
		s.listLeavesOf(s.tree, twig, window, count, s.full)
	})
	return address(s.shared("nearLeaves").Idx(count, 4))
}

// dealOut gives each candidate to the lanes whose circles hold it. The lists grow at
// the front, in registers, so it takes the candidates from last to first. Where a list
// is longer than the registers, its end falls off, and another pass stops short to keep that.
func (s *searcher) dealOut() {
	rows := make([]op, 7)
	if s.wide() {
		rows = make([]op, 10)
	}
	to, spots, wanted := address(s.row("nearby")), spotsOf(s.tree), s.row("wanted")
	s.set(wanted, word(math.MaxInt32))
	s.set(s.row("nearbyCount"), word(0))
	s.set(s.row("sight"), s.broadcast(s.shared("sightSquared")))
	pass, loop, next := s.label("pass"), s.label("loop"), s.label("next")
	place(pass)
	for i := range rows {
		rows[i] = s.variable(s.row("self"))
	}
	count, at := s.variable(word(0)), clone(s.listed)
	asm.JMP(next)
	place(loop)
	candidate := s.shared("candidate").Idx(at, 4)
	x, y := spots.at(loadWord(candidate), 0)
	inside := s.below(s.square(s.minus(vec{s.broadcast(x), s.broadcast(y)}, s.rows("centreX", "centreY"))), s.row("sight"))
	body := s.broadcast(candidate)
	inside = s.unless(inside, s.or(s.equal(body, s.row("self")), s.equal(count, wanted)))
	s.countWhere(inside, count)
	for i := len(rows) - 1; i > 0; i-- {
		s.assign(inside, rows[i], rows[i-1])
	}
	s.assign(inside, rows[0], body)
	place(next)
	asm.DECQ(at)
	asm.JGE(loop)

	s.setRows(operand.Mem{Base: to}, rows)
	asm.ADDQ(operand.U32(len(rows)*rowSize), to)
	s.set(s.row("nearbyCount"), s.apply(asm.VPMAXUD, count, s.row("nearbyCount")))
	s.testWordsBelow(s.held(word(neighbourLimit)), count)
	asm.JNE(s.full)
	held := s.held(word(uint32(len(rows))))
	s.set(wanted, s.subWords(s.apply(asm.VPMAXUD, count, held), held))
	s.testWordsBelow(held, count)
	asm.JNE(pass)
}
