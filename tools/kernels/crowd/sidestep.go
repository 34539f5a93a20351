package main

import "github.com/mmcloughlin/avo/operand"

// These repeat constants of package crowd.
const (
	jammed     = 1
	frozen     = 2.5
	retreating = 3
	retreatFor = 1.5

	blockedPace = 0.6
	jammedPace  = 0.2
	frozenPace  = 0.06

	turnRate     = 5
	jamRate      = 2
	millingShare = 0.2
	turnSine     = 0.29552
	shortSight   = 10
	goldenRatio  = 2654435769

	// The bits of a body's last word.
	crowdedBit  = 1
	queueingBit = 1 << 8
)

// bend also fetches the neighbours' fields for solve, so that its arithmetic never waits for the loads.
func (g *gen) bend() {
	g.laneSet("bend", func() mask {
		bodies := asm.Load(asm.Param("bodies").Base(), asm.GP64())
		g.eachNeighbour(func(number, fields operand.Mem) { g.fetch(bodies, number, fields) })
		way, fellows := g.rows("preferredX", "preferredY"), g.differ(g.row("neighbour"), g.row("self"))
		g.eachNeighbour(func(_, fields operand.Mem) {
			theirs := vec{fields.Offset(otherPreferredX * rowSize), fields.Offset(otherPreferredY * rowSize)}
			g.setMask(fellows, g.and(fellows, g.above(g.dot(theirs, way), number(0))))
		})

		blocked := g.held(g.row("blocked"))
		slowed := g.above(blocked, number(0))
		special := g.or(g.or(g.above(blocked, number(jammed)), g.and(slowed, g.nonZero(g.row("marks"), queueingBit))), g.settlingOrIdle())
		sine := g.mul(g.lesser(blocked, number(jammed)), number(turnSine))
		cosine := g.sub(number(1), g.mul(g.mul(sine, sine), number(0.5)))
		turned := vec{g.add(g.mul(way.x, cosine), g.mul(way.y, sine)), g.sub(g.mul(way.y, cosine), g.mul(way.x, sine))}
		g.setVec(way, g.pickVec(g.and(slowed, fellows), way, turned))
		shortened := g.add(g.mul(g.lesser(blocked, number(jammed+1)), number((shortSight-1)/2.0)), number(1))
		g.set(g.row("perHorizon"), g.mul(shortened, g.row("perHorizon")))
		return special
	})
}

func (g *gen) settlingOrIdle() mask {
	idle := g.and(g.isZero(g.rows("preferredX", "preferredY")), g.above(g.row("speed"), number(0)))
	return g.or(g.or(g.above(g.row("flow"), number(0)), g.nonZero(g.row("marks"), crowdedBit)), idle)
}

func (g *gen) unusual() {
	g.laneSet("unusual", func() mask { return g.or(g.atMost(number(jammed), g.row("blocked")), g.settlingOrIdle()) })
}

// updateSidesteps works out every case of Sidestep.update, from the last to the first.
func (r *rows) updateSidesteps(v vec, waits mask) {
	preferred, speed := vec{r.column("PreferredX"), r.column("PreferredY")}, r.held(r.column("MaxSpeed"))
	made, square := r.dot(preferred, v), r.square(preferred)
	made = r.mul(made, r.abs(made))
	wanted := r.lesser(square, r.mul(speed, speed))
	whole, blocked, dt := r.mul(square, wanted), r.held(r.column("Sidestep")), r.constant("dt")
	calmer := r.greater(r.sub(blocked, dt), number(0))
	rising := func(rate, limit float32) op { return r.lesser(r.add(blocked, r.mul(dt, number(rate))), number(limit)) }

	stuck := r.below(made, r.mul(whole, number(jammedPace*jammedPace)))
	level := r.greater(calmer, r.pick(stuck, rising(jamRate, frozen), number(jammed)))

	still := r.below(r.square(v), r.mul(wanted, number(frozenPace*frozenPace)))
	hash := r.shiftRight(r.apply(asm.VPMULLD, r.numbers(), word(goldenRatio)), 24)
	impatience := r.mul(r.toFloat(r.addWords(hash, word(26))), number(1.0/256))
	tired := r.add(blocked, r.mul(r.pick(still, dt, r.mul(dt, number(millingShare))), impatience))
	tired = r.pick(r.above(tired, number(retreating)), r.add(tired, number(retreatFor)), tired)
	level = r.pick(r.and(r.atMost(number(frozen), blocked), r.or(still, stuck)), tired, level)

	level = r.pick(r.below(blocked, number(jammed)), rising(turnRate, jammed), level)
	free := r.or(r.atMost(r.mul(whole, number(blockedPace*blockedPace)), made), r.above(blocked, number(retreating)))
	r.set(r.column("Sidestep"), r.pick(r.or(r.or(free, waits), r.locked()), calmer, level))
}
