package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A plane is a half-plane for each lane.
type plane struct {
	normal vec
	offset op
}

func planeAt(m operand.Mem) plane { return plane{vec{m, m.Offset(rowSize)}, m.Offset(2 * rowSize)} }

// setPlane stores from where the mask is true, and the zero plane elsewhere.
func (g *gen) setPlane(to plane, where mask, from plane) {
	g.setVec(to.normal, g.pickVec(where, from.normal, vec{number(0), number(0)}))
	g.set(to.offset, g.pick(where, from.offset, number(0)))
}

func (g *gen) breach(p plane, v vec) op { return g.sub(p.offset, g.dot(v, p.normal)) }

// planesEnd returns the address after the last plane of a list.
func (g *gen) planesEnd(list string) reg.Register {
	return g.skip(operand.Mem{Base: g.skip(g.row(list), "wallPlanes", planesSize)}, "neighbours", planesSize)
}

func (g *gen) solve() {
	g.kernel("solve", "func(b *byte, bodies []byte)", func() {
		g.halfPlanes()
		g.set(g.row("speedSquared"), g.mul(g.row("speed"), g.row("speed")))
		g.set(g.row("tolerance"), g.mul(g.row("speed"), number(epsilon)))

		ok, done := g.allLanes(), g.label("solved")
		v := g.optimise("orca", g.planesEnd("orca"), g.rows("preferredX", "preferredY"), false, ok)
		g.setVec(g.rows("chosenX", "chosenY"), v)
		failed := g.not(ok)
		g.jumpIfNone(failed, done)
		g.compromise(failed)
		place(done)
	})
}

func (g *gen) restrain() {
	g.kernel("restrain", "func(b *byte)", func() {
		ok, chosen := g.allLanes(), g.rows("chosenX", "chosenY")
		v := g.optimise("guard", g.planesEnd("guard"), chosen, false, ok)
		g.setVec(chosen, g.pickVec(ok, v, vec{number(0), number(0)}))
	})
}

// optimise works on the lanes in ok, and takes out of it those that fail.
func (g *gen) optimise(list string, end reg.Register, goal vec, furthest bool, ok mask) vec {
	var v vec
	if furthest {
		v = g.scale(goal, g.row("speed"))
	} else {
		square := g.square(goal)
		v = g.pickVec(g.below(g.row("speedSquared"), square), g.scale(goal, g.div(g.row("speed"), g.sqrt(square))), goal)
	}
	at := address(g.row(list))
	g.each(at, end, planesSize, func(next operand.LabelRef) {
		p := planeAt(operand.Mem{Base: at})
		breached := g.and(ok, g.above(g.breach(p, v), number(0)))
		g.jumpIfNone(breached, next)

		foot := g.scale(p.normal, p.offset)
		lo, hi, met := g.span(p, foot, list, at)
		t := g.cross(p.normal, goal)
		if furthest {
			t = g.pick(g.above(t, number(0)), hi, lo)
		} else {
			t = g.lesser(g.greater(t, lo), hi)
		}
		g.update(g.and(breached, met), v, vec{g.sub(foot.x, g.mul(t, p.normal.y)), g.add(foot.y, g.mul(t, p.normal.x))})
		g.setMask(ok, g.unless(ok, g.unless(breached, met)))
	})
	return v
}

// span has no early returns: a lane that fails gets a NaN or an infinite lo.
func (g *gen) span(p plane, foot vec, list string, end reg.Register) (lo, hi op, ok mask) {
	hi = g.sqrt(g.sub(g.row("speedSquared"), g.mul(p.offset, p.offset)))
	lo = g.negate(hi)
	at := address(g.row(list))
	g.each(at, end, planesSize, func(operand.LabelRef) {
		other := planeAt(operand.Mem{Base: at})
		slope, breach := g.cross(p.normal, other.normal), g.breach(other, foot)
		t, infinity := g.div(breach, slope), float32(math.Inf(1))
		shut := g.and(g.atMost(g.abs(slope), number(epsilon)), g.above(breach, g.row("tolerance")))
		floor := g.pick(g.above(slope, number(epsilon)), t, g.pick(shut, number(infinity), number(-infinity)))
		g.set(lo, g.greater(floor, lo))
		g.set(hi, g.lesser(g.pick(g.below(slope, number(-epsilon)), t, number(infinity)), hi))
	})
	return lo, hi, g.atMost(lo, hi)
}

func (g *gen) compromise(failed mask) {
	chosen, worst := g.rows("chosenX", "chosenY"), g.row("worst")
	g.set(worst, g.row("tolerance"))
	first := g.skip(g.row("orca"), "wallPlanes", planesSize)
	at := clone(first)
	g.each(at, g.planesEnd("orca"), planesSize, func(next operand.LabelRef) {
		p := planeAt(operand.Mem{Base: at})
		breached := g.and(failed, g.above(g.breach(p, vec{g.held(chosen.x), g.held(chosen.y)}), worst))
		g.jumpIfNone(breached, next)

		const toBalanced = "batch_balanced-batch_orca"
		other := clone(first)
		g.each(other, at, planesSize, func(operand.LabelRef) {
			g.balance(p, planeAt(operand.Mem{Base: other}), planeAt(field(other, toBalanced)))
		})
		better := g.optimise("balanced", address(field(at, toBalanced)), p.normal, true, breached)
		g.update(breached, chosen, better)
		g.set(worst, g.pick(breached, g.breach(p, chosen), worst))
	})
}

func (g *gen) balance(p, other, to plane) {
	normal := g.minus(other.normal, p.normal)
	length := g.sqrt(g.square(normal))
	factor := g.div(number(1), length)
	g.setPlane(to, g.above(length, number(epsilon)), plane{g.scale(normal, factor), g.mul(g.sub(other.offset, p.offset), factor)})
}
