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

// load returns a word of the tree: a count, or the start of a slice.
func (s *searcher) load(name string) reg.Register {
	r := asm.GP64()
	asm.MOVQ(field(s.tree, "tree_"+name), r)
	return r
}

// begin loads the leaf's bodies and empties their lists of neighbours.
func (s *searcher) begin(leaf reg.Register) {
	first := clone(s.part)
	asm.SUBQ(s.batch, first)
	asm.SHRQ(operand.U8(2), first)
	asm.ADDQ(times(leaf, lanes), first)
	s.set(s.row("self"), s.addWords(s.spread(first), laneNumbers()))
	s.fetch(s.load("bodies"), s.row("self"), 3, s.row("x"))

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
	node, boxes := clone(top), s.load("boxes")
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

// sortIn passes the candidates from sorted on down every lane's keys, two at a
// time. Keys are compared as words, since the smallest would be slow as floats.
func (s *searcher) sortIn(sorted reg.Register) {
	asm.Comment("An odd one out is paired with the padding after the last leaf.")
	asm.MOVL(times(s.load("leaves"), lanes).As32(), s.shared("candidate").Idx(s.listed, 4))
	bodies, number := s.load("bodies"), s.spread(sorted)
	s.each(sorted, s.listed, 2, func(operand.LabelRef) {
		var keys [2]op
		for i := range keys {
			keys[i] = s.key(bodies, s.shared("candidate").Idx(sorted, 4).Offset(4*i), number)
			asm.VPADDD(word(1), number, number)
		}
		s.eachKey(func(row operand.Mem) {
			kept := s.held(row)
			for _, carried := range keys {
				smaller := s.apply(asm.VPMINUD, kept, carried)
				asm.VPMAXUD(kept, carried, carried)
				kept = smaller
			}
			s.set(row, kept)
		})
	})
	asm.MOVQ(s.listed, sorted)
}

// key returns a candidate's key: the greatest, in lanes that do not heed it.
func (s *searcher) key(bodies reg.Register, candidate operand.Mem, number op) op {
	body := asm.GP64()
	asm.MOVL(candidate, body.As32())
	asm.SHLQ(operand.U8(bodyShift), body)
	asm.ADDQ(bodies, body)
	position := field(body, "body_position")
	distance := s.square(s.minus(vec{s.broadcast(position), s.broadcast(position.Offset(4))}, s.rows("x", "y")))
	key := s.saturate(s.equal(s.broadcast(candidate), s.row("self")), s.addWords(s.rank(distance), number))

	heeded := s.label("heeded")
	asm.CMPB(s.shared("heedsAll"), operand.U8(0))
	asm.JNE(heeded)
	offFloor := s.above(s.abs(s.sub(s.broadcast(field(body, "body_height")), s.row("height"))), s.broadcast(s.shared("floor")))
	ignored := s.equal(s.bitAnd(s.broadcast(field(body, "body_layer")), s.row("avoids")), word(0))
	s.set(key, s.saturate(s.or(offFloor, ignored), key))
	place(heeded)
	return key
}

// lookUpNeighbours turns the keys into the numbers of bodies.
func (s *searcher) lookUpNeighbours() {
	s.eachKey(func(row operand.Mem) {
		for lane := range s.width {
			r := asm.GP32()
			asm.MOVL(row.Offset(4*lane), r)
			asm.ANDL(operand.U32(maxCandidates-1), r)
			asm.MOVL(s.shared("candidate").Idx(r.As64(), 4), r)
			asm.MOVL(r, neighbourAt(row).Offset(4*lane))
		}
	})
	s.eachKey(func(row operand.Mem) {
		s.set(neighbourAt(row), s.pick(s.equal(s.bitAnd(row, word(maxCandidates-1)), word(0)), s.row("self"), neighbourAt(row)))
	})
}

func neighbourAt(key operand.Mem) operand.Mem { return field(key.Base, "batch_neighbour-batch_rank") }
