package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// roundLeaves is how many leaves a searcher collects before it narrows its window.
const roundLeaves = 15

// A searcher takes all lanes through the tree together. It keeps a window: a
// rectangle that holds whatever could still become a neighbour of any lane. It lists
// the leaves that meet the window, and then their bodies that are in it as candidates,
// in the order that the Go twin meets them. A lane's neighbours are sorted keys: a
// rank plus a place in that list.
type searcher struct {
	*gen
	tree   reg.Register
	end    reg.Register // after the last row of keys
	leaves reg.Register // the next place in the list of leaves
	listed reg.Register // the next place in the list of candidates
	window window
	full   operand.LabelRef
}

func (g *gen) search() {
	g.kernel("search", "func(b, t *byte, leaf int) (full bool)", func() {
		s := searcher{gen: g, full: g.label("full"), window: g.newWindow()}
		s.tree = asm.Load(asm.Param("t"), asm.GP64())
		own := asm.Load(asm.Param("leaf"), asm.GP64())
		s.begin(own)
		s.narrow()
		s.leaves = zero()
		s.listOwnTwig(own)

		asm.Comment("Visit the sibling of the own twig, and of each box above it.")
		asm.ADDQ(field(s.tree, "tree_firstLeaf"), own)
		asm.SHRQ(operand.U8(twigShift), own)
		climb, round, done := g.label("climb"), g.label("round"), g.label("done")
		place(climb)
		asm.CMPQ(own, operand.U8(1))
		asm.JBE(round)
		asm.CMPQ(s.leaves, operand.U8(roundLeaves))
		asm.JAE(round)
		top := clone(own)
		asm.XORQ(operand.U8(1), top)
		asm.SHRQ(operand.U8(1), own)
		s.visit(top)
		asm.JMP(climb)

		place(round)
		first := clone(s.listed)
		s.eachNumber("nearLeaves", address(s.shared("nearLeaves").Idx(s.leaves, 4)), s.list)
		asm.CMPQ(s.listed, operand.U32(maxCandidates))
		asm.JA(s.full)
		s.sortIn(s.shortlist(first, false))
		asm.CMPQ(own, operand.U8(1))
		asm.JBE(done)
		s.narrow()
		asm.XORQ(s.leaves, s.leaves)
		asm.JMP(climb)

		place(s.full)
		report(1)
		asm.VZEROUPPER()
		asm.RET()

		place(done)
		s.lookUpNeighbours()
		report(0)
	})
}

func report(full uint8) {
	r := asm.GP8()
	asm.MOVB(operand.U8(full), r)
	asm.Store(r, asm.Return("full"))
}

// begin loads the leaf's bodies, and finds their neighbours among each other.
func (s *searcher) begin(leaf reg.Register) {
	s.loadLeaf(s.tree, leaf)
	limit := s.pick(s.differ(s.row("avoids"), word(0)), s.rank(s.broadcast(s.shared("rangeSquared"))), word(0))
	s.end = s.skip(s.row("rank"), "neighbours", rowSize)
	s.eachKey(func(row operand.Mem) { s.set(row, limit) })
	for k := range networkRows {
		s.set(s.row("rank").Offset(k*rowSize), limit)
	}

	asm.Comment("Place 0 in the list stands for no neighbour.")
	for part := 0; part < lanes; part += s.width {
		s.set(s.shared("candidate").Offset(4*(1+part)), s.numbersFrom(s.spread(times(leaf, lanes)), part))
	}
	s.listed = counter(1 + lanes)
	s.sortIn(s.shortlist(counter(1), true))
}

func (s *searcher) rank(key op) op { return s.bitAnd(key, word(1<<32-maxCandidates)) }

func (s *searcher) eachKey(body func(row operand.Mem)) {
	at := address(s.row("rank"))
	s.each(at, s.end, rowSize, func(operand.LabelRef) { body(operand.Mem{Base: at}) })
}

// listOwnTwig lists the other leaves of a leaf's twig that meet the window: its
// sibling, then those below its parent's sibling, and so on.
func (s *searcher) listOwnTwig(leaf reg.Register) {
	twig := clone(leaf)
	asm.SHRQ(operand.U8(twigShift), twig)
	first, own := s.spread(times(twig, lanes)), s.spread(leaf)
	meeting := s.leavesMeeting(s.tree, twig, s.window.rect)
	for level := range twigShift {
		for i, meets := range meeting {
			apart := s.shiftRight(s.apply(asm.VXORPS, s.numbersFrom(first, i*s.width), own), level)
			s.appendWhere(s.and(meets, s.equal(apart, word(1))), first, i*s.width, s.shared("nearLeaves"), s.leaves)
		}
	}
}

// visit walks the boxes below top as far as the twigs, depth first. Their numbering needs no stack.
func (s *searcher) visit(top reg.Register) {
	node := clone(top)
	open, twig, leave := s.label("open"), s.label("twig"), s.label("leave")
	place(open)
	s.jumpIfOutside(field(treeWord(s.tree, "boxes"), "box_rect").Idx(shifted(node, boxShift), 1), leave)
	leaf := shifted(node, twigShift)
	asm.SUBQ(field(s.tree, "tree_firstLeaf"), leaf)
	asm.JAE(twig)
	asm.ADDQ(node, node)
	asm.JMP(open)

	place(twig)
	asm.SHRQ(operand.U8(twigShift), leaf)
	s.listLeavesOf(s.tree, leaf, s.window.rect, s.leaves, s.full)

	asm.Comment("Go on to the next box to the right: each trailing zero is a level to climb.")
	place(leave)
	asm.INCQ(node)
	levels := asm.GP64()
	asm.TZCNTQ(node, levels)
	asm.SHRXQ(levels, node, node)
	asm.CMPQ(node, address(operand.Mem{Base: top, Disp: 1}))
	asm.JA(open)
}
