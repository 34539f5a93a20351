package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	choiceSize = 12
	gridSide   = 64
)

// rows are a vector's worth of the host's rows.
type rows struct {
	*gen
	crowd, first reg.Register
}

// rowKernel writes a function that runs body on the rows from lo up to hi, which are whole batches.
func (g *gen) rowKernel(name string, body func(r *rows)) {
	g.routine(name, "func(c *byte, lo, hi int)", func() {
		r := &rows{g, parameter("c"), parameter("lo")}
		g.each(r.first, parameter("hi"), g.width, func(operand.LabelRef) { body(r) })
	})
}

func (r *rows) numbers() op             { return r.numbersFrom(r.spread(r.first), 0) }
func (r *rows) constant(name string) op { return r.broadcast(field(r.crowd, "Crowd_"+name)) }

func (r *rows) slice(column string) operand.Mem {
	return field(r.crowd, "Crowd_particles+Particles_"+column)
}

// column addresses the rows in hand of a column of words.
func (r *rows) column(name string) operand.Mem {
	return operand.Mem{Base: loadPointer(r.slice(name)), Index: r.first, Scale: 4}
}

func (r *rows) bytes(name string) op {
	return r.widen(operand.Mem{Base: loadPointer(r.slice(name)), Index: r.first, Scale: 1})
}

// ifPresent skips some code if a column has no rows.
func (r *rows) ifPresent(name string, then func()) {
	absent := r.label("absent")
	asm.CMPQ(r.slice(name).Offset(8), operand.U8(0))
	asm.JE(absent)
	then()
	place(absent)
}

// optional returns a column of words, or a default if it has no rows.
func (r *rows) optional(name string, otherwise op) op {
	value := r.variable(otherwise)
	r.ifPresent(name, func() { r.set(value, r.column(name)) })
	return value
}

// optionalBytes returns a column of bytes, or zero if it has no rows.
func (r *rows) optionalBytes(name string) op {
	value := r.variable(word(0))
	r.ifPresent(name, func() { r.set(value, r.bytes(name)) })
	return value
}

func (r *rows) locked() mask { return r.differ(r.optionalBytes("Locked"), word(0)) }

// inSlots returns a function that addresses each lane's record in a slice that goes by slot.
func (r *rows) inSlots(slice string, size uint32) func(lane int) operand.Mem {
	records, slots := loadPointer(field(r.crowd, slice)), loadPointer(field(r.crowd, "Crowd_grid+grid_slots"))
	return func(lane int) operand.Mem {
		slot := loadWord(operand.Mem{Base: slots, Index: r.first, Scale: 4, Disp: 4 * lane})
		return operand.Mem{Base: records, Index: times(slot, size), Scale: 1}
	}
}

func (g *gen) load() {
	g.rowKernel("load", func(r *rows) {
		moves := r.unless(r.above(r.column("MaxSpeed"), number(0)), r.locked())
		blocked := r.only(moves, r.optional("Sidestep", number(0)))
		moving := func(name string) op { return r.only(moves, r.column(name)) }
		fours := []func() [4]op{
			func() [4]op { return [4]op{r.held(r.column("X")), r.held(r.column("Y")), moving("VX"), moving("VY")} },
			func() [4]op {
				priority := r.mul(r.optional("Priority", number(1)), r.add(r.mul(blocked, r.constant("insistence")), number(1)))
				avoids, layer := r.only(moves, r.optional("Avoids", word(math.MaxUint32))), r.apply(asm.VPSLLVD, word(1), r.optionalBytes("Layer"))
				return [4]op{r.optional("Radius", r.constant("usualRadius")), priority, avoids, layer}
			},
			func() [4]op {
				return [4]op{r.optional("Height", number(0)), moving("PreferredX"), moving("PreferredY"), moving("MaxSpeed")}
			},
			func() [4]op {
				return [4]op{r.numbers(), number(0), blocked, r.apply(asm.VPMULLD, r.optionalBytes("Queueing"), word(queueingBit))}
			},
		}
		for first, blocks := 0, r.width/4; first < len(fours); first += blocks {
			r.storeInBodies(fours[first:first+blocks], 16*first)
		}
	})
}

// storeInBodies writes a vector's worth of fields to each lane's body, from an offset on.
func (r *rows) storeInBodies(fours []func() [4]op, offset int) {
	const ahead = 2 << bodyShift // a bin is filled in order, but there are too many for the processor to see that
	var squares [4][]op
	for _, four := range fours {
		for i, blocks := range r.transpose(four()) {
			squares[i] = append(squares[i], blocks)
		}
	}
	body := r.inSlots("Crowd_tree+tree_bodies", 1<<bodyShift)
	for i, square := range squares {
		for block, fields := range r.transposeBlocks(square) {
			to := body(4*block + i)
			r.set(to.Offset(offset), fields)
			if offset == 0 {
				asm.PREFETCHT0(to.Offset(ahead))
			}
		}
	}
}

func (g *gen) move() {
	g.rowKernel("move", func(r *rows) {
		chosen := r.fields(1, r.inSlots("Crowd_chosen", choiceSize))
		v := vec{chosen[0], chosen[1]}
		r.setVec(vec{r.column("VX"), r.column("VY")}, v)
		r.ifPresent("Sidestep", func() { r.updateSidesteps(v, r.nonZero(chosen[2], 1)) })
		at := vec{r.column("X"), r.column("Y")}
		r.setVec(at, r.pickVec(r.isZero(v), at, r.plus(at, r.scale(v, r.constant("dt")))))
	})
}

func (g *gen) locate() {
	g.routine("locate", "func(c *byte, xs, ys []float32, squares []int32)", func() {
		cells, at := parameter("c"), zero()
		origin, perUnit := g.broadcastVec(field(cells, "cells_origin")), g.broadcast(field(cells, "cells_perUnit"))
		column := func(name string) operand.Mem {
			return operand.Mem{Base: asm.Load(asm.Param(name).Base(), asm.GP64()), Index: at, Scale: 4}
		}
		xs, ys, squares := column("xs"), column("ys"), column("squares")
		index := func(value, origin op) op {
			r := g.mul(g.sub(value, origin), perUnit)
			asm.VCVTTPS2DQ(r, r)
			return g.apply(asm.VPMINSD, r, word(gridSide-1))
		}
		g.each(at, asm.Load(asm.Param("squares").Len(), asm.GP64()), g.width, func(operand.LabelRef) {
			g.set(squares, g.addWords(g.apply(asm.VPMULLD, index(ys, origin.y), word(gridSide)), index(xs, origin.x)))
		})
	})
}

// fit needs no wide vectors: it takes the least and greatest of four fields at a time.
func (g *gen) fit() {
	g.routine("fit", "func(t *byte, leaf int, to *byte)", func() {
		tree, first, to := parameter("t"), times(parameter("leaf"), lanes), parameter("to")
		bodies, spots, layers := shifted(first, bodyShift), spotsOf(tree), zero()
		asm.ADDQ(field(tree, "tree_bodies"), bodies)
		lo, hi, low, high, cover, value := asm.XMM(), asm.XMM(), asm.XMM(), asm.XMM(), asm.XMM(), asm.XMM()
		asm.VMOVUPS(field(bodies, "body_position"), lo)
		asm.VMOVUPS(lo, hi)
		asm.VMOVSS(field(bodies, "body_height"), low)
		asm.VMOVUPS(low, high)
		asm.VXORPS(low, low, cover)
		for lane := range lanes {
			of := func(name string) operand.Mem { return field(bodies, "body_"+name).Offset(lane << bodyShift) }
			x, y := spots.at(first, lane)
			asm.MOVL(loadWord(of("position")).As32(), x)
			asm.MOVL(loadWord(of("position").Offset(4)).As32(), y)
			asm.VMINPS(of("position"), lo, lo)
			asm.VMAXPS(of("position"), hi, hi)
			asm.VMINSS(of("height"), low, low)
			asm.VMAXSS(of("height"), high, high)
			asm.ORL(of("layer"), layers.As32())
			asm.VMOVSS(of("radius"), value)
			asm.VMULSS(value, value, value)
			asm.VADDSS(value, cover, cover)
		}
		asm.VMOVQ(lo, field(to, "box_rect+rect_lo"))
		asm.VMOVQ(hi, field(to, "box_rect+rect_hi"))
		asm.VMOVSS(low, field(to, "box_low"))
		asm.VMOVSS(high, field(to, "box_high"))
		asm.MOVL(layers.As32(), field(to, "box_layers"))
		asm.VMOVSS(cover, field(to, "box_cover"))
	})
}
