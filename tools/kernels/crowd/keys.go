package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sortIn sorts the candidates from sorted on into every lane's keys. Keys are
// compared as words, since the smallest would be slow as floats.
func (s *searcher) sortIn(sorted reg.Register) {
	const together = 3 // keys that pass down the rows at once
	end := s.shortlist(sorted)
	for i := range together - 1 {
		s.set(operand.Mem{Base: end, Disp: i * rowSize}, word(math.MaxUint32))
	}
	at := address(s.row("shortlist"))
	s.each(at, end, together*rowSize, func(operand.LabelRef) {
		var keys [together]op
		for i := range keys {
			keys[i] = s.held(operand.Mem{Base: at, Disp: i * rowSize})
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
}

// shortlist writes out the keys that are of use to some lane, which is about
// half of them, and returns where they end.
func (s *searcher) shortlist(next reg.Register) reg.Register {
	bodies, number, end := treeWord(s.tree, "bodies"), s.spread(next), address(s.row("shortlist"))
	position, bound := vec{s.held(s.row("x")), s.held(s.row("y"))}, s.held(operand.Mem{Base: s.end, Disp: -rowSize})
	s.each(next, s.listed, 1, func(operand.LabelRef) {
		key := s.key(bodies, s.shared("candidate").Idx(next, 4), position, number)
		asm.VPADDD(word(1), number, number)
		s.set(operand.Mem{Base: end}, key)
		more := address(operand.Mem{Base: end, Disp: rowSize})
		asm.CMPL(s.bits(s.equal(s.apply(asm.VPMINUD, key, bound), bound)).As32(), operand.U32(1<<s.width-1))
		asm.CMOVQNE(more, end)
	})
	return end
}

// key returns a candidate's key: the greatest, in lanes that do not heed it.
func (s *searcher) key(bodies reg.Register, candidate operand.Mem, from vec, number op) op {
	body := bodyAt(bodies, candidate)
	distance := s.square(s.minus(s.broadcastVec(field(body, "body_position")), from))
	key := s.saturate(s.equal(s.broadcast(candidate), s.row("self")), s.addWords(s.rank(distance), number))

	s.ifIgnored(func() (height, layer op) {
		return s.broadcast(field(body, "body_height")), s.broadcast(field(body, "body_layer"))
	}, func(ignored mask) { s.set(key, s.saturate(ignored, key)) })
	return key
}

// bodyAt returns the address of the body with a number.
func bodyAt(bodies reg.Register, number operand.Mem) reg.Register {
	body := asm.GP64()
	asm.MOVL(number, body.As32())
	asm.SHLQ(operand.U8(bodyShift), body)
	asm.ADDQ(bodies, body)
	return body
}

// ifIgnored gives then the lanes that ignore a body for its layer or floor, unless none can.
func (g *gen) ifIgnored(body func() (height, layer op), then func(ignored mask)) {
	heeded := g.label("heeded")
	asm.CMPB(g.shared("heedsAll"), operand.U8(0))
	asm.JNE(heeded)
	height, layer := body()
	offFloor := g.above(g.abs(g.sub(height, g.row("height"))), g.broadcast(g.shared("floor")))
	then(g.or(offFloor, g.equal(g.bitAnd(layer, g.row("avoids")), word(0))))
	place(heeded)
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
