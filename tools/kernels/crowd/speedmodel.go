package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A turner is the twin of its namesake in package crowd. It goes over the nearby
// bodies three times: one long loop would keep the processor waiting on its own
// results, where a short one lets it work on several bodies at once.
type turner struct {
	*gen
	bodies        reg.Register
	heading       vec
	wish, perWish op
	kept          int // rows of scratch memory in use
}

// keep stores a value in scratch memory.
func (t *turner) keep(value op) op {
	row := t.row("other").Offset(t.kept * rowSize)
	t.kept++
	t.set(row, value)
	return row
}

// fixed readies a value that a loop only reads. AVX2 has no registers to spare for it.
func (t *turner) fixed(value op) op {
	if t.wide() {
		return t.held(value)
	}
	if operand.IsMem(value) {
		return value
	}
	return t.keep(value)
}

func (t *turner) fixedVec(v vec) vec      { return vec{t.fixed(v.x), t.fixed(v.y)} }
func (t *turner) common(name string) op   { return t.fixed(t.broadcast(t.shared(name))) }
func (t *turner) constant(name string) op { return t.common("gait+gait_" + name) }

// A pairing is each lane and one body of its list.
type pairing struct{ pairs reg.Register }

func (p pairing) field(name string) operand.Mem { return field(p.pairs, "pairs_"+name) }
func (p pairing) toward() vec                   { return vec{p.field("towardX"), p.field("towardY")} }
func (p pairing) other(row int) op              { return p.field("other").Offset(row * rowSize) }
func (p pairing) otherVec(row int) vec          { return vec{p.other(row), p.other(row + 1)} }

// eachPair runs do for each place in the lists.
func (g *gen) eachPair(do func(p pairing)) {
	p := pairing{address(g.row("pairs"))}
	g.each(p.pairs, g.skip(g.row("pairs"), "longest", pairsSize), pairsSize, func(operand.LabelRef) { do(p) })
}

func (g *gen) turn() {
	g.kernel("turn", "func(b *byte, bodies []byte)", func() {
		t := turner{gen: g, bodies: asm.Load(asm.Param("bodies").Base(), asm.GP64())}
		preferred, velocity := g.rows("preferredX", "preferredY"), g.rows("vx", "vy")
		t.wish = t.keep(g.sqrt(g.square(preferred)))
		t.perWish = t.keep(g.div(number(1), g.greater(t.wish, number(1e-15))))
		t.heading = vec{t.keep(g.mul(preferred.x, t.perWish)), t.keep(g.mul(preferred.y, t.perWish))}
		t.measure()
		push, overlap := t.repel()
		dodge := t.dodge()

		v := g.minus(preferred, push)
		v = vec{g.add(v.x, g.mul(dodge, t.heading.y)), g.sub(v.y, g.mul(dodge, t.heading.x))}
		v = g.plus(g.scale(g.minus(v, velocity), g.broadcast(g.shared("reaction"))), velocity)
		limit, length := g.lesser(g.add(t.wish, g.mul(overlap, t.parting())), g.row("speed")), g.sqrt(g.square(v))
		g.setVec(g.rows("chosenX", "chosenY"), g.pickVec(g.above(length, limit), g.scale(v, g.div(limit, length)), v))
		g.set(g.row("inHeap"), g.only(g.above(overlap, number(heapOverlap)), word(1)))
	})
}

func (t *turner) parting() op { return t.mul(t.row("speed"), t.constant("parting")) }

func (t *turner) measure() {
	numbers := operand.Mem{Base: address(t.row("nearby"))}
	t.eachPair(func(p pairing) {
		t.fetch(t.bodies, numbers, p.field("other"))
		asm.ADDQ(operand.U8(rowSize), numbers.Base)
	})

	position, radius, left := t.fixedVec(t.rows("x", "y")), t.fixed(t.row("radius")), t.toFloat(t.row("nearbyCount"))
	zero, one, least, far := t.fixed(number(0)), t.fixed(number(1)), t.fixed(number(tiny)), t.fixed(number(outOfReach))
	numbers = operand.Mem{Base: address(t.row("nearby"))}
	t.eachPair(func(p pairing) {
		apart := t.minus(p.otherVec(otherX), position)
		square, heeded := t.square(apart), t.above(left, zero)
		t.set(left, t.sub(left, one))
		t.unlessHeedsAll(func() { t.setMask(heeded, t.unless(heeded, t.ignores(p.other(otherHeight), p.other(otherLayer)))) })

		tied, untied := t.and(heeded, t.atMost(square, least)), t.label("untied")
		t.jumpIfNone(tied, untied)
		t.update(tied, apart, t.tieBreak(numbers))
		t.set(square, t.square(apart))
		place(untied)
		asm.ADDQ(operand.U8(rowSize), numbers.Base)

		distance, touch := t.sqrt(square), t.add(p.other(otherRadius), radius)
		t.setVec(p.toward(), t.onlyVec(heeded, t.scale(apart, t.div(one, distance))))
		t.set(p.field("spacing"), t.pick(heeded, t.div(distance, touch), far))
		t.set(p.field("reach"), touch)
	})
}

// repel gives a lane that does not heed the body nothing, since the way toward it is zero.
func (t *turner) repel() (push vec, overlap op) {
	heading, perWish, priority, layer := t.fixedVec(t.heading), t.fixed(t.perWish), t.fixed(t.row("priority")), t.fixed(t.row("layer"))
	precedence, weight, leader := t.constant("precedence"), t.constant("priorityWeight"), t.constant("leaderShare")
	perRepulsion, repulsion, parting := t.constant("perRepulsion"), t.fixed(t.mul(t.wish, t.constant("repulsion"))), t.fixed(t.parting())
	zero, half, one, same := t.fixed(number(0)), t.fixed(number(0.5)), t.fixed(number(1)), t.fixed(number(sameWay))
	push, overlap = vec{t.variable(zero), t.variable(zero)}, t.variable(zero)
	t.eachPair(func(p pairing) {
		toward, theirs := vec{t.held(p.toward().x), t.held(p.toward().y)}, t.scale(p.otherVec(otherPreferredX), perWish)
		agreement, their := t.dot(theirs, heading), t.held(p.other(otherPriority))
		t.set(p.field("agreement"), agreement)
		outranked := t.div(t.sub(their, priority), t.add(their, priority))
		t.set(p.field("outranked"), outranked)
		behind := t.add(t.mul(t.dot(t.plus(theirs, heading), toward), precedence), t.mul(outranked, weight))
		t.set(p.field("follows"), t.mul(t.clamp(behind, zero, one), t.clamp(t.mul(agreement, same), zero, one)))
		share := t.pick(t.equal(t.bitAnd(p.other(otherAvoids), layer), zero), one, t.clamp(t.add(behind, half), leader, one))
		depth := t.sub(one, p.field("spacing"))
		near, sunk := t.greater(t.add(t.mul(depth, perRepulsion), one), zero), t.greater(depth, zero)
		strength := t.add(t.mul(t.mul(near, near), t.mul(share, repulsion)), t.mul(sunk, parting))
		t.setVec(push, t.plus(t.scale(toward, strength), push))
		t.set(overlap, t.greater(sunk, overlap))
	})
	return vec{t.keep(push.x), t.keep(push.y)}, t.keep(overlap)
}

func (t *turner) dodge() op {
	heading, wish, perRange := t.fixedVec(t.heading), t.fixed(t.wish), t.common("perRange")
	keepRight, onset, perWidth := t.constant("keepRight"), t.constant("dodgeOnset"), t.constant("perDodgeWidth")
	oncoming, slower := t.fixed(t.mul(t.wish, t.constant("dodgeOncoming"))), t.constant("dodgeSlower")
	zero, one, minusOne, same := t.fixed(number(0)), t.fixed(number(1)), t.fixed(number(-1)), t.fixed(number(sameWay))
	magnitude, dodge := t.fixed(word(math.MaxInt32)), t.variable(zero)
	t.eachPair(func(p pairing) {
		toward, spacing, agreement := vec{t.held(p.toward().x), t.held(p.toward().y)}, t.held(p.field("spacing")), t.held(p.field("agreement"))
		across := t.add(t.mul(t.cross(heading, toward), spacing), t.mul(t.sub(one, t.clamp(t.mul(agreement, same), zero, one)), keepRight))
		side := t.mul(t.clamp(t.mul(across, onset), minusOne, one), t.greater(t.sub(one, t.mul(t.bitAnd(across, magnitude), perWidth)), zero))
		gaining := t.greater(t.sub(wish, t.dot(p.otherVec(otherVX), heading)), zero)
		urge := t.sub(t.mul(gaining, slower), t.mul(t.clamp(agreement, minusOne, zero), oncoming))
		weight := t.mul(t.sub(one, t.mul(t.mul(spacing, p.field("reach")), perRange)), t.add(one, p.field("outranked")))
		t.set(dodge, t.add(t.only(t.above(t.dot(toward, heading), zero), t.mul(t.mul(urge, side), weight)), dodge))
	})
	return dodge
}

func (g *gen) clamp(v, lo, hi op) op { return g.lesser(g.greater(v, lo), hi) }

func (g *gen) pace() {
	g.kernel("pace", "func(b *byte)", func() {
		t := turner{gen: g}
		chosen, preferred := g.rows("chosenX", "chosenY"), g.rows("preferredX", "preferredY")
		speed := g.sqrt(g.square(chosen))
		free, way := t.keep(speed), g.scale(chosen, g.div(number(1), g.greater(speed, number(1e-15))))
		sideways := g.div(g.mul(g.abs(g.cross(preferred, chosen)), t.constant("sidle")), g.greater(g.sqrt(g.square(preferred)), number(1e-15)))
		perTwoSteps, perTimeGap, standing, within := t.common("perTwoSteps"), t.common("perTimeGap"), t.constant("standingGap"), t.constant("waitWithin")
		zero, half, one, closest := t.fixed(number(0)), t.fixed(number(0.5)), t.fixed(number(1)), t.fixed(number(squeeze))
		magnitude, unlimited, waits := t.fixed(word(math.MaxInt32)), t.fixed(number(math.MaxFloat32)), g.variable(zero)
		g.eachPair(func(p pairing) {
			toward, spacing, follows := p.toward(), g.held(p.field("spacing")), g.held(p.field("follows"))
			g.set(waits, g.pick(g.and(g.above(follows, half), g.below(spacing, within)), one, waits))
			cosine := g.dot(way, toward)
			closing := g.div(g.mul(g.greater(g.sub(spacing, closest), zero), g.mul(p.field("reach"), perTwoSteps)), cosine)
			room := g.greater(g.sub(g.sub(spacing, one), g.mul(follows, standing)), zero)
			following := g.add(g.mul(room, g.mul(p.field("reach"), perTimeGap)), sideways)
			inTheWay := g.below(g.mul(g.bitAnd(g.cross(way, toward), magnitude), spacing), one)
			limit := g.pick(inTheWay, g.lesser(following, closing), closing)
			g.set(speed, g.lesser(g.pick(g.above(cosine, zero), limit, unlimited), speed))
		})
		g.set(g.row("waits"), waits)
		g.setVec(chosen, g.scale(way, g.pick(g.equal(g.row("inHeap"), word(0)), speed, free)))
	})
}
