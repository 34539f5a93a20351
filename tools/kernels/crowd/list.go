package main

import (
	"sync"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/throng-sim/throng/tools/kernels/internal/common"
)

// numbersFrom returns consecutive numbers, which begin some way after first.
func (g *gen) numbersFrom(first op, after int) op {
	if after > 0 {
		first = g.addWords(first, word(uint32(after)))
	}
	return g.addWords(first, laneNumbers())
}

// appendWhere appends to a list the numbers of the lanes where m is true, counted from first.
// It has no branch to mispredict, and writes a whole vector past the list's end.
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
	g.each(at, end, 4, func(operand.LabelRef) { body(loadWord(operand.Mem{Base: at})) })
}

// compress returns the numbers of the lanes where m is true, and how many there are.
func (g *gen) compress(m mask) (numbers op, count reg.Register) {
	bits := g.bits(m)
	if g.wide() {
		numbers = g.variable(laneNumbers())
		asm.VPCOMPRESSD(numbers, m.Register, numbers)
	} else {
		numbers = g.fresh()
		asm.VPMOVZXBD(operand.Mem{Base: address(setBits()), Index: bits, Scale: 8}, numbers)
	}
	asm.POPCNTQ(bits, bits)
	return numbers, bits
}

// setBits writes a table of the places of the set bits in each byte, a byte for each.
var setBits = sync.OnceValue(func() operand.Mem {
	table := asm.StaticGlobal("setBits")
	asm.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, places := range common.BitLists() {
		asm.AppendDatum(operand.U64(places))
	}
	return table
})
