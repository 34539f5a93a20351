package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A turner keeps what it knows of the lanes in rows of scratch memory, since
// AVX2 has too few registers.
type turner struct {
	*gen
	heading, push                    vec
	wish, perWish, dodge, overlap    op
	repulsion, parting, dodgeOncomer op // the gait's, times the lane's speeds
}

// constant returns a field of the gait in every lane.
func (g *gen) constant(name string) op { return g.broadcast(g.shared("gait+gait_" + name)) }

func (g *gen) clamp(v op, lo, hi float32) op { return g.lesser(g.greater(v, number(lo)), number(hi)) }
func (g *gen) positive(v op) op              { return g.greater(v, number(0)) }

// eachPair runs body for each nearby body, with the addresses of its number and its pairs.
func (g *gen) eachPair(body func(number operand.Mem, pairs func(name string) operand.Mem)) {
	at, pairs := address(g.shared("nearby")), address(g.row("pairs"))
	g.each(at, g.skip(g.shared("nearby"), "nearbyCount", 4), 4, func(operand.LabelRef) {
		body(operand.Mem{Base: at}, func(name string) operand.Mem { return field(pairs, "pairs_"+name) })
		asm.ADDQ(operand.U32(pairsSize), pairs)
	})
}

func (g *gen) newTurner() turner {
	rows := 0
	keep := func(value op) op {
		row := g.row("other").Offset(rows * rowSize)
		rows++
		g.set(row, value)
		return row
	}
	preferred := g.rows("preferredX", "preferredY")
	t := turner{gen: g, wish: keep(g.sqrt(g.square(preferred)))}
	t.perWish = keep(g.div(number(1), g.greater(t.wish, number(1e-15))))
	t.heading = vec{keep(g.mul(preferred.x, t.perWish)), keep(g.mul(preferred.y, t.perWish))}
	t.push, t.dodge, t.overlap = vec{keep(number(0)), keep(number(0))}, keep(number(0)), keep(number(0))
	t.repulsion, t.dodgeOncomer = keep(g.mul(t.wish, g.constant("repulsion"))), keep(g.mul(t.wish, g.constant("dodgeOncoming")))
	t.parting = keep(g.mul(g.row("speed"), g.constant("parting")))
	g.set(g.row("waits"), word(0))
	return t
}

func (g *gen) turn() {
	g.kernel("turn", "func(b *byte, bodies []byte)", func() {
		bodies, t := asm.Load(asm.Param("bodies").Base(), asm.GP64()), g.newTurner()
		g.eachPair(func(number operand.Mem, pairs func(string) operand.Mem) {
			m := meeting{turner: t, body: bodyAt(bodies, number), pairs: pairs}
			m.measure(number)
			m.repel()
			m.limitSpeed()
			m.sidestep()
		})
		v, velocity := g.minus(g.rows("preferredX", "preferredY"), t.push), g.rows("vx", "vy")
		v = vec{g.add(v.x, g.mul(t.heading.y, t.dodge)), g.sub(v.y, g.mul(t.heading.x, t.dodge))}
		v = g.plus(velocity, g.scale(g.minus(v, velocity), g.broadcast(g.shared("reaction"))))
		limit, length := g.lesser(g.add(t.wish, t.overlap), g.row("speed")), g.sqrt(g.square(v))
		g.setVec(g.rows("chosenX", "chosenY"), g.pickVec(g.above(length, limit), g.scale(v, g.div(limit, length)), v))
		g.set(g.row("inHeap"), g.only(g.above(t.overlap, g.mul(t.parting, number(heapOverlap))), word(1)))
	})
}

// A meeting is every lane and one nearby body. Its methods are together the twin of turner.meet.
type meeting struct {
	turner
	body  reg.Register
	pairs func(name string) operand.Mem

	heeded                       mask
	distance, reach, room        op
	toward                       vec
	ahead, aside                 op // how far the body is along the heading, and to its left in summed radii
	outranked, behind, agreement op
	along                        op
}

func (m *meeting) other(name string) op { return m.broadcast(field(m.body, "body_"+name)) }

func (m *meeting) otherVec(name string) vec { return m.broadcastVec(field(m.body, "body_"+name)) }

func (m *meeting) measure(index operand.Mem) {
	apart := m.minus(m.otherVec("position"), m.rows("x", "y"))
	square := m.square(apart)
	m.heeded = m.unless(m.below(square, m.broadcast(m.shared("rangeSquared"))), m.equal(m.broadcast(index), m.row("self")))
	m.ifIgnored(m.body, func(ignored mask) { m.setMask(m.heeded, m.unless(m.heeded, ignored)) })

	tied, untied := m.and(m.heeded, m.atMost(square, number(tiny))), m.label("untied")
	m.jumpIfNone(tied, untied)
	m.update(tied, apart, m.tieBreak(m.broadcast(index)))
	m.set(square, m.square(apart))
	place(untied)

	m.distance, m.reach = m.sqrt(square), m.add(m.other("radius"), m.row("radius"))
	perDistance, perReach := m.div(number(1), m.distance), m.div(number(1), m.reach)
	m.toward, m.room = m.scale(apart, perDistance), m.mul(m.sub(m.distance, m.reach), perReach)
	m.ahead, m.aside = m.dot(apart, m.heading), m.mul(m.cross(m.heading, apart), perReach)

	m.setVec(vec{m.pairs("towardX"), m.pairs("towardY")}, m.onlyVec(m.heeded, m.toward))
	m.set(m.pairs("closing"), m.mul(m.positive(m.sub(m.distance, m.mul(m.reach, number(squeeze)))), m.broadcast(m.shared("perTwoSteps"))))
	m.set(m.pairs("sine"), m.mul(m.mul(m.reach, m.constant("laneWidth")), perDistance))
}

func (m *meeting) repel() {
	theirs := m.scale(m.otherVec("preferred"), m.perWish)
	squarely := m.dot(m.plus(theirs, m.heading), m.toward)
	m.agreement = m.dot(theirs, m.heading)
	priority := m.other("priority")
	m.outranked = m.div(m.sub(priority, m.row("priority")), m.add(priority, m.row("priority")))
	m.behind = m.add(m.mul(squarely, m.constant("precedence")), m.mul(m.outranked, m.constant("priorityWeight")))
	share := m.greater(m.lesser(m.add(m.behind, number(0.5)), number(1)), m.constant("leaderShare"))
	share = m.pick(m.equal(m.bitAnd(m.other("avoids"), m.row("layer")), word(0)), number(1), share)
	near := m.positive(m.sub(number(1), m.mul(m.room, m.constant("perRepulsion"))))
	strength := m.mul(m.mul(near, near), m.mul(share, m.repulsion))
	overlap := m.mul(m.positive(m.negate(m.room)), m.parting)
	m.setVec(m.push, m.plus(m.onlyVec(m.heeded, m.scale(m.toward, m.add(strength, overlap))), m.push))
	m.set(m.overlap, m.greater(m.only(m.heeded, overlap), m.overlap))
}

func (m *meeting) limitSpeed() {
	m.along = m.clamp(m.mul(m.agreement, number(sameWay)), 0, 1)
	follows := m.mul(m.clamp(m.behind, 0, 1), m.along)
	waits := m.and(m.heeded, m.and(m.above(follows, number(0.5)), m.below(m.room, m.constant("waitWithin"))))
	m.set(m.row("waits"), m.pick(waits, word(1), m.row("waits")))
	free := m.positive(m.sub(m.room, m.mul(follows, m.constant("standingGap"))))
	m.set(m.pairs("following"), m.mul(free, m.mul(m.reach, m.broadcast(m.shared("perTimeGap")))))
}

func (m *meeting) sidestep() {
	across := m.add(m.aside, m.mul(m.sub(number(1), m.along), m.constant("keepRight")))
	side := m.mul(m.clamp(m.mul(across, m.constant("dodgeOnset")), -1, 1), m.positive(m.sub(number(1), m.mul(m.abs(across), m.constant("perDodgeWidth")))))
	gaining := m.positive(m.sub(m.wish, m.dot(m.otherVec("velocity"), m.heading)))
	urge := m.add(m.mul(m.clamp(m.negate(m.agreement), 0, 1), m.dodgeOncomer), m.mul(gaining, m.constant("dodgeSlower")))
	weight := m.mul(m.sub(number(1), m.mul(m.distance, m.broadcast(m.shared("perRange")))), m.add(m.outranked, number(1)))
	m.set(m.dodge, m.add(m.only(m.and(m.heeded, m.above(m.ahead, number(0))), m.mul(m.mul(urge, side), weight)), m.dodge))
}

func (g *gen) pace() {
	g.kernel("pace", "func(b *byte)", func() {
		chosen, preferred := g.rows("chosenX", "chosenY"), g.rows("preferredX", "preferredY")
		speed := g.sqrt(g.square(chosen))
		way := g.scale(chosen, g.div(number(1), g.greater(speed, number(1e-15))))
		sideways := g.div(g.mul(g.abs(g.cross(preferred, chosen)), g.constant("sidle")), g.greater(g.sqrt(g.square(preferred)), number(1e-15)))
		free := g.variable(speed)
		g.eachPair(func(_ operand.Mem, pairs func(string) operand.Mem) {
			toward := vec{g.held(pairs("towardX")), g.held(pairs("towardY"))}
			cosine := g.dot(way, toward)
			limit := g.div(pairs("closing"), cosine)
			limit = g.pick(g.below(g.abs(g.cross(way, toward)), pairs("sine")), g.lesser(g.add(sideways, pairs("following")), limit), limit)
			g.set(speed, g.lesser(g.pick(g.above(cosine, number(0)), limit, number(math.MaxFloat32)), speed))
		})
		g.setVec(chosen, g.scale(way, g.pick(g.equal(g.row("inHeap"), word(0)), speed, free)))
	})
}
