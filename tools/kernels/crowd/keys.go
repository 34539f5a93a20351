package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// shortlist writes out the keys of the candidates from next on that are of use to some
// lane, and returns where they end. A key is the greatest in lanes that do not heed its
// candidate. Keys are compared as words, since the smallest would be slow as floats.
func (s *searcher) shortlist(next reg.Register, ownLeaf bool) reg.Register {
	spots, number, end := spotsOf(s.tree), s.spread(next), address(s.row("shortlist"))
	position, bound := vec{s.held(s.row("x")), s.held(s.row("y"))}, s.held(operand.Mem{Base: s.end, Disp: -rowSize})
	one, rankBits := s.held(word(1)), s.held(word(1<<32-maxCandidates))
	each := func(ignoring bool) {
		s.each(next, s.listed, 1, func(operand.LabelRef) {
			candidate := s.shared("candidate").Idx(next, 4)
			x, y := spots.at(loadWord(candidate), 0)
			key := s.addWords(s.bitAnd(s.square(s.minus(vec{s.broadcast(x), s.broadcast(y)}, position)), rankBits), number)
			asm.VPADDD(one, number, number)
			if ownLeaf {
				key = s.saturate(s.equal(s.broadcast(candidate), s.row("self")), key)
			}
			if ignoring {
				body := bodyAt(treeWord(s.tree, "bodies"), candidate)
				key = s.saturate(s.ignores(s.broadcast(field(body, "body_height")), s.broadcast(field(body, "body_layer"))), key)
			}
			s.set(operand.Mem{Base: end}, key)
			more := address(operand.Mem{Base: end, Disp: rowSize})
			s.testWordsBelow(key, bound)
			asm.CMOVQNE(more, end)
		})
	}
	s.unlessHeedsAll(func() { each(true) })
	each(false)
	return end
}

// sortIn sorts the shortlist into every lane's keys.
func (s *searcher) sortIn(end reg.Register) {
	greatest := s.held(word(math.MaxUint32))
	for i := range networkKeys - 1 {
		s.set(operand.Mem{Base: end, Disp: i * rowSize}, greatest)
	}
	at, many := address(s.row("shortlist")), s.label("many")
	inGroups := func(size int, sort func(keys []op)) {
		s.each(at, end, size*rowSize, func(operand.LabelRef) {
			keys := make([]op, size)
			for i := range keys {
				keys[i] = s.held(operand.Mem{Base: at, Disp: i * rowSize})
			}
			sort(keys)
		})
	}
	asm.CMPQ(s.shared("neighbours"), operand.U8(networkRows))
	asm.JA(many)
	inGroups(networkKeys, s.merge)
	place(many)
	inGroups(3, s.insertEach)
}

// order puts the lesser of two keys first.
func (g *gen) order(a, b *op) { *a, *b = g.apply(asm.VPMINUD, *a, *b), g.apply(asm.VPMAXUD, *a, *b) }

// insertEach passes some keys down the rows together, however many rows there are.
func (s *searcher) insertEach(keys []op) {
	s.eachKey(func(row operand.Mem) {
		kept := s.held(row)
		for _, carried := range keys {
			smaller := s.apply(asm.VPMINUD, kept, carried)
			asm.VPMAXUD(kept, carried, carried)
			kept = smaller
		}
		s.set(row, kept)
	})
}

// The sorting networks take networkKeys at a time into networkRows, which is the usual
// number of neighbours, with half the operations of insertion.
const networkKeys, networkRows = 8, 10

// merge sorts the new keys by Batcher's odd-even mergesort. Laying them backwards over the
// rows and taking the lesser leaves the least of both, rising and then falling, which is
// what a bitonic merger sorts.
func (s *searcher) merge(keys []op) {
	for run := 1; run < len(keys); run *= 2 {
		for gap := run; gap > 0; gap /= 2 {
			for i := gap % run; i+gap < len(keys); i++ {
				if (i-gap%run)&gap == 0 && i/(2*run) == (i+gap)/(2*run) {
					s.order(&keys[i], &keys[i+gap])
				}
			}
		}
	}
	var rows [networkRows]op // from the greatest to the least
	row := func(i int) operand.Mem { return s.row("rank").Offset((networkRows - 1 - i) * rowSize) }
	for i := range rows {
		if i < len(keys) {
			rows[i] = s.apply(asm.VPMINUD, keys[i], row(i))
		} else {
			rows[i] = s.held(row(i))
		}
	}
	for gap := 8; gap > 0; gap /= 2 {
		for i := range networkRows - gap {
			if i&gap == 0 {
				s.order(&rows[i+gap], &rows[i])
			}
		}
	}
	for i, key := range rows {
		s.set(row(i), key)
	}
}

// bodyAt returns the address of the body with a number.
func bodyAt(bodies reg.Register, number operand.Mem) reg.Register {
	body := loadWord(number)
	asm.SHLQ(operand.U8(bodyShift), body)
	asm.ADDQ(bodies, body)
	return body
}

// unlessHeedsAll skips some code if no layer or floor matters.
func (g *gen) unlessHeedsAll(then func()) {
	heeded := g.label("heeded")
	asm.CMPB(g.shared("heedsAll"), operand.U8(0))
	asm.JNE(heeded)
	then()
	place(heeded)
}

// ignores returns the lanes that ignore a body for its floor or layer.
func (g *gen) ignores(height, layer op) mask {
	offFloor := g.above(g.abs(g.sub(height, g.row("height"))), g.broadcast(g.shared("floor")))
	return g.or(offFloor, g.equal(g.bitAnd(layer, g.row("avoids")), word(0)))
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
