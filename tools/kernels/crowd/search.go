package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A searcher takes all lanes through the tree together. It keeps a window: a
// rectangle that holds whatever could still become a neighbour of any lane. The
// bodies in the window are listed as candidates, in the order that the Go twin
// meets them. A lane's neighbours are sorted keys: a rank plus a place in that list.
type searcher struct {
	*gen
	tree   reg.Register
	end    reg.Register // after the last row of keys
	listed reg.Register // the next place in the list
	window window
	full   operand.LabelRef
}

func (g *gen) search() {
	g.kernel("search", "func(b, t *byte, leaf int) (full bool)", func() {
		s := searcher{gen: g, full: g.label("full"), window: g.newWindow()}
		s.tree = asm.Load(asm.Param("t"), asm.GP64())
		own := asm.Load(asm.Param("leaf"), asm.GP64())
		s.begin(own)

		asm.Comment("Visit the own leaf, then the sibling of each box above it.")
		asm.ADDQ(field(s.tree, "tree_firstLeaf"), own)
		top, sorted := clone(own), clone(s.listed)
		narrow, visit, climb, done := g.label("narrow"), g.label("visit"), g.label("climb"), g.label("done")
		asm.JMP(narrow)
		place(climb)
		asm.CMPQ(own, operand.U8(1))
		asm.JBE(done)
		asm.MOVQ(own, top)
		asm.XORQ(operand.U8(1), top)
		asm.SHRQ(operand.U8(1), own)
		asm.CMPQ(sorted, s.listed)
		asm.JE(visit)
		s.sortIn(sorted)
		place(narrow)
		s.fitWindow()
		place(visit)
		s.visit(top)
		asm.JMP(climb)

		place(s.full)
		report(1)
		asm.VZEROUPPER()
		asm.RET()

		place(done)
		s.sortIn(sorted)
		s.lookUpNeighbours()
		report(0)
	})
}

func report(full uint8) {
	r := asm.GP8()
	asm.MOVB(operand.U8(full), r)
	asm.Store(r, asm.Return("full"))
}

// begin loads the leaf's bodies and empties their lists of neighbours.
func (s *searcher) begin(leaf reg.Register) {
	s.loadLeaf(s.tree, leaf)

	asm.Comment("Place 0 in the list stands for no neighbour.")
	s.listed = asm.GP64()
	asm.MOVQ(operand.U32(1), s.listed)
	limit := s.pick(s.differ(s.row("avoids"), word(0)), s.rank(s.broadcast(s.shared("rangeSquared"))), word(0))
	s.end = s.skip(s.row("rank"), "neighbours", rowSize)
	s.eachKey(func(row operand.Mem) { s.set(row, limit) })
}

func (s *searcher) rank(key op) op { return s.bitAnd(key, word(1<<32-maxCandidates)) }

func (s *searcher) eachKey(body func(row operand.Mem)) {
	at := address(s.row("rank"))
	s.each(at, s.end, rowSize, func(operand.LabelRef) { body(operand.Mem{Base: at}) })
}

// visit walks the boxes below top, depth first. Their numbering needs no stack.
func (s *searcher) visit(top reg.Register) {
	node, boxes := clone(top), treeWord(s.tree, "boxes")
	open, leaf, leave := s.label("open"), s.label("leaf"), s.label("leave")
	place(open)
	s.jumpIfOutside(field(boxes, "box_rect").Idx(shifted(node, boxShift), 1), leave)
	asm.CMPQ(node, field(s.tree, "tree_firstLeaf"))
	asm.JAE(leaf)
	asm.ADDQ(node, node)
	asm.JMP(open)

	place(leaf)
	s.list(node)

	asm.Comment("Go on to the next box to the right: each trailing zero is a level to climb.")
	place(leave)
	asm.INCQ(node)
	levels := asm.GP64()
	asm.TZCNTQ(node, levels)
	asm.SHRXQ(levels, node, node)
	asm.CMPQ(node, address(operand.Mem{Base: top, Disp: 1}))
	asm.JA(open)
}
