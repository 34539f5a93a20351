package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An op is a value for each lane, in a register or in memory.
type op = operand.Op

func (g *gen) wide() bool { return g.width == 16 }

func (g *gen) fresh() reg.VecVirtual {
	if g.wide() {
		return asm.ZMM()
	}
	return asm.YMM()
}

func (g *gen) set(to, from op) {
	if operand.IsMem(to) {
		from = g.held(from)
	}
	asm.VMOVUPS(from, to)
}

// variable returns a new register that starts with the given value.
func (g *gen) variable(value op) op {
	r := g.fresh()
	g.set(r, value)
	return r
}

// held returns a in a register.
func (g *gen) held(a op) op {
	if operand.IsMem(a) {
		return g.variable(a)
	}
	return a
}

var tables = map[string]operand.Mem{}

// table returns a row of read-only words.
func table(name string, word func(lane int) uint32) op {
	if _, ok := tables[name]; !ok {
		tables[name] = asm.StaticGlobal(name)
		asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for lane := 0; lane < lanes; lane += 2 {
			asm.AppendDatum(operand.U64(uint64(word(lane+1))<<32 | uint64(word(lane))))
		}
	}
	return tables[name]
}

func word(bits uint32) op {
	return table(fmt.Sprintf("all%08x", bits), func(int) uint32 { return bits })
}

func laneNumbers() op { return table("laneNumbers", func(lane int) uint32 { return uint32(lane) }) }

func number(value float32) op { return word(math.Float32bits(value)) }

func (g *gen) broadcast(from operand.Mem) op {
	r := g.fresh()
	asm.VBROADCASTSS(from, r)
	return r
}

// spread returns the low word of a general register in every lane.
func (g *gen) spread(from reg.Register) op {
	r, low := g.fresh(), from.(reg.GP).As32()
	if g.wide() {
		asm.VPBROADCASTD(low, r)
		return r
	}
	first := asm.XMM()
	asm.VMOVD(low, first)
	asm.VPBROADCASTD(first, r)
	return r
}

func (g *gen) apply(instruction func(...op), a, b op) op {
	r := g.fresh()
	instruction(b, g.held(a), r)
	return r
}

func (g *gen) add(a, b op) op      { return g.apply(asm.VADDPS, a, b) }
func (g *gen) sub(a, b op) op      { return g.apply(asm.VSUBPS, a, b) }
func (g *gen) mul(a, b op) op      { return g.apply(asm.VMULPS, a, b) }
func (g *gen) div(a, b op) op      { return g.apply(asm.VDIVPS, a, b) }
func (g *gen) lesser(a, b op) op   { return g.apply(asm.VMINPS, a, b) }
func (g *gen) greater(a, b op) op  { return g.apply(asm.VMAXPS, a, b) }
func (g *gen) bitAnd(a, b op) op   { return g.apply(asm.VANDPS, a, b) }
func (g *gen) addWords(a, b op) op { return g.apply(asm.VPADDD, a, b) }
func (g *gen) subWords(a, b op) op { return g.apply(asm.VPSUBD, a, b) }
func (g *gen) abs(a op) op         { return g.bitAnd(a, word(math.MaxInt32)) }
func (g *gen) negate(a op) op      { return g.sub(number(0), a) }

func (g *gen) sqrt(a op) op {
	r := g.fresh()
	asm.VSQRTPS(a, r)
	return r
}

func (g *gen) toFloat(a op) op {
	r := g.fresh()
	asm.VCVTDQ2PS(a, r)
	return r
}

func (g *gen) shiftRight(a op, bits int) op {
	r := g.fresh()
	asm.VPSRLD(operand.U8(bits), g.held(a), r)
	return r
}

// widen loads a byte for each lane.
func (g *gen) widen(from operand.Mem) op {
	r := g.fresh()
	asm.VPMOVZXBD(from, r)
	return r
}

// insert loads four floats into a 128-bit block of a register. Block 0 starts a new one.
func (g *gen) insert(into op, block int, from operand.Mem) op {
	r := g.fresh()
	switch {
	case block == 0 && g.wide():
		asm.VBROADCASTF32X4(from, r)
	case block == 0:
		asm.VBROADCASTF128(from, r)
	case g.wide():
		asm.VINSERTF32X4(operand.U8(block), from, into, r)
	default:
		asm.VINSERTF128(operand.U8(block), from, into, r)
	}
	return r
}

// transpose swaps rows and columns within each 128-bit block.
func (g *gen) transpose(r [4]op) [4]op {
	lo01, hi01 := g.apply(asm.VUNPCKLPS, r[0], r[1]), g.apply(asm.VUNPCKHPS, r[0], r[1])
	lo23, hi23 := g.apply(asm.VUNPCKLPS, r[2], r[3]), g.apply(asm.VUNPCKHPS, r[2], r[3])
	return [4]op{
		g.apply(asm.VUNPCKLPD, lo01, lo23), g.apply(asm.VUNPCKHPD, lo01, lo23),
		g.apply(asm.VUNPCKLPD, hi01, hi23), g.apply(asm.VUNPCKHPD, hi01, hi23),
	}
}

// transposeBlocks swaps the rows and columns of a square of 128-bit blocks.
func (g *gen) transposeBlocks(r []op) []op {
	instruction := asm.VSHUFF32X4
	if !g.wide() {
		instruction = func(o ...op) { asm.VPERM2F128(o[0], o[1], o[2], o[3]) }
	}
	shuffle := func(pattern uint8, a, b op) op {
		to := g.fresh()
		instruction(operand.U8(pattern), b, a, to)
		return to
	}
	if !g.wide() {
		return []op{shuffle(0x20, r[0], r[1]), shuffle(0x31, r[0], r[1])}
	}
	lo01, hi01, lo23, hi23 := shuffle(0x44, r[0], r[1]), shuffle(0xee, r[0], r[1]), shuffle(0x44, r[2], r[3]), shuffle(0xee, r[2], r[3])
	return []op{shuffle(0x88, lo01, lo23), shuffle(0xdd, lo01, lo23), shuffle(0x88, hi01, hi23), shuffle(0xdd, hi01, hi23)}
}

// fields loads fours of words from one record for each lane, and returns a vector for each word.
// Loading and transposing is several times faster than a gather.
func (g *gen) fields(fours int, record func(lane int) operand.Mem) (fields []op) {
	quarters := make([][4]op, fours)
	for lane := range g.width {
		from := record(lane)
		for four := range quarters {
			r := &quarters[four][lane%4]
			*r = g.insert(*r, lane/4, from.Offset(16*four))
		}
	}
	for _, r := range quarters {
		four := g.transpose(r)
		fields = append(fields, four[:]...)
	}
	return fields
}

// A vec is a vector in the ground plane for each lane.
type vec struct{ x, y op }

func (g *gen) plus(v, w vec) vec     { return vec{g.add(v.x, w.x), g.add(v.y, w.y)} }
func (g *gen) minus(v, w vec) vec    { return vec{g.sub(v.x, w.x), g.sub(v.y, w.y)} }
func (g *gen) scale(v vec, s op) vec { return vec{g.mul(v.x, s), g.mul(v.y, s)} }
func (g *gen) dot(v, w vec) op       { return g.add(g.mul(v.x, w.x), g.mul(v.y, w.y)) }
func (g *gen) cross(v, w vec) op     { return g.sub(g.mul(v.x, w.y), g.mul(v.y, w.x)) }
func (g *gen) square(v vec) op       { return g.dot(v, v) }

func (g *gen) setVec(to, from vec) {
	g.set(to.x, from.x)
	g.set(to.y, from.y)
}

func (g *gen) broadcastVec(from operand.Mem) vec {
	return vec{g.broadcast(from), g.broadcast(from.Offset(4))}
}
