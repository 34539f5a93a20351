package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A mask is a truth for each lane: a mask register with AVX-512, else a vector.
type mask struct{ reg.Register }

func (g *gen) freshMask() mask {
	if g.wide() {
		return mask{asm.K()}
	}
	return mask{asm.YMM()}
}

// Comparisons that are false for a NaN.
const (
	predicateSame   = 0x00
	predicateBelow  = 0x11
	predicateAtMost = 0x12
	predicateAbove  = 0x1e
)

func (g *gen) compare(predicate uint8, a, b op) mask {
	m := g.freshMask()
	asm.VCMPPS(operand.U8(predicate), b, g.held(a), m.Register)
	return m
}

func (g *gen) same(a, b op) mask   { return g.compare(predicateSame, a, b) }
func (g *gen) below(a, b op) mask  { return g.compare(predicateBelow, a, b) }
func (g *gen) atMost(a, b op) mask { return g.compare(predicateAtMost, a, b) }
func (g *gen) above(a, b op) mask  { return g.compare(predicateAbove, a, b) }
func (g *gen) allLanes() mask      { return g.atMost(number(0), number(0)) }

// equal compares words.
func (g *gen) equal(a, b op) mask {
	m := g.freshMask()
	asm.VPCMPEQD(b, g.held(a), m.Register)
	return m
}

func (g *gen) differ(a, b op) mask { return g.not(g.equal(a, b)) }

func (g *gen) not(m mask) mask {
	if !g.wide() {
		return mask{g.apply(asm.VXORPS, m.Register, word(math.MaxUint32)).(reg.Register)}
	}
	r := g.freshMask()
	asm.KNOTW(m.Register, r.Register)
	return r
}

func (g *gen) isZero(v vec) mask { return g.and(g.same(v.x, number(0)), g.same(v.y, number(0))) }

// saturate sets every bit of a where m is true.
func (g *gen) saturate(m mask, a op) op {
	if g.wide() {
		return g.pick(m, word(math.MaxUint32), a)
	}
	return g.apply(asm.VORPS, a, m.Register)
}

func (g *gen) combine(wide func(a, b, to op), narrow func(...op), a, b mask) mask {
	m := g.freshMask()
	if g.wide() {
		wide(b.Register, a.Register, m.Register)
	} else {
		narrow(b.Register, a.Register, m.Register)
	}
	return m
}

func (g *gen) and(a, b mask) mask    { return g.combine(asm.KANDW, asm.VANDPS, a, b) }
func (g *gen) or(a, b mask) mask     { return g.combine(asm.KORW, asm.VORPS, a, b) }
func (g *gen) unless(a, b mask) mask { return g.combine(asm.KANDNW, asm.VANDNPS, b, a) }

func (g *gen) setMask(to, from mask) {
	if g.wide() {
		asm.KMOVW(from.Register, to.Register)
	} else {
		g.set(to.Register, from.Register)
	}
}

// bits returns a bit for each lane.
func (g *gen) bits(m mask) reg.GPVirtual {
	r := asm.GP64()
	if g.wide() {
		asm.KMOVW(m.Register, r.As32())
	} else {
		asm.VMOVMSKPS(m.Register, r.As32())
	}
	return r
}

func (g *gen) jumpIfNone(m mask, to operand.LabelRef) {
	if g.wide() {
		asm.KORTESTW(m.Register, m.Register)
	} else {
		asm.VTESTPS(m.Register, m.Register)
	}
	asm.JZ(to)
}

// pick returns yes where m is true, and no elsewhere.
func (g *gen) pick(m mask, yes, no op) op {
	if g.wide() {
		// Not VBLENDMPS: avo takes its output for an input, and never frees it.
		r := g.variable(no)
		asm.VMOVUPS(yes, m.Register, r)
		return r
	}
	r := g.fresh()
	asm.VBLENDVPS(m.Register, yes, g.held(no), r)
	return r
}

func (g *gen) pickVec(m mask, yes, no vec) vec {
	return vec{g.pick(m, yes.x, no.x), g.pick(m, yes.y, no.y)}
}

// update sets to where m is true.
func (g *gen) update(m mask, to, from vec) { g.setVec(to, g.pickVec(m, from, to)) }

// assign sets a register where m is true.
func (g *gen) assign(m mask, to, from op) {
	if g.wide() {
		asm.VMOVUPS(from, m.Register, to)
	} else {
		asm.VBLENDVPS(m.Register, from, to, to)
	}
}

// countWhere adds one to a register's words where m is true.
func (g *gen) countWhere(m mask, count op) {
	if g.wide() {
		asm.VPADDD(word(1), count, m.Register, count)
	} else {
		asm.VPSUBD(m.Register, count, count)
	}
}

// only returns a where m is true, and zero elsewhere.
func (g *gen) only(m mask, a op) op {
	if g.wide() {
		r := g.fresh()
		asm.VMOVUPS_Z(a, m.Register, r)
		return r
	}
	return g.apply(asm.VANDPS, m.Register, a)
}

func (g *gen) onlyVec(m mask, v vec) vec { return vec{g.only(m, v.x), g.only(m, v.y)} }

// testWordsBelow clears the zero flag if a is below b in any lane, as unsigned words.
func (g *gen) testWordsBelow(a, b op) {
	if g.wide() {
		m := asm.K()
		asm.VPCMPUD(operand.U8(1), b, a, m)
		asm.KORTESTW(m, m)
		return
	}
	asm.CMPL(g.bits(g.equal(g.apply(asm.VPMINUD, a, b), b)).As32(), operand.U32(1<<g.width-1))
}

// nonZero returns the lanes whose words have any of some bits.
func (g *gen) nonZero(a op, bits uint32) mask { return g.differ(g.bitAnd(a, word(bits)), word(0)) }
