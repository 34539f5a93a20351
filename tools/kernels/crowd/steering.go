package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat constants of package steering.
const (
	passWithin    = 4
	furthestShove = 4
	largest       = 1e9
	shardSize     = 1024

	furthestMove = 3

	underWay   = 1
	belowSlope = 2
	mayArrive  = 4

	agentSize  = 76
	cursorSize = 16
	sliceSize  = 24
)

// A point is a vector in the store's axes for each lane.
type point [3]op

func (g *gen) difference(p, q point) point {
	return point{g.sub(p[0], q[0]), g.sub(p[1], q[1]), g.sub(p[2], q[2])}
}

func (g *gen) dot3(p, q point) op {
	return g.add(g.add(g.mul(p[0], q[0]), g.mul(p[1], q[1])), g.mul(p[2], q[2]))
}

// A view is a vector's worth of the rows of its namesake in package steering.
type view struct {
	*gen
	view, first, shard reg.Register
}

// viewKernel writes a function that runs body on whole batches of rows, and lists those that it chooses.
func (g *gen) viewKernel(name string, body func(v *view) mask) {
	g.routine(name, "func(v *byte, lo, hi int, s *byte)", func() {
		v := &view{g, parameter("v"), parameter("lo"), parameter("s")}
		count := loadPointer(field(v.shard, "shard_count"))
		g.each(v.first, parameter("hi"), g.width, func(operand.LabelRef) {
			chosen := body(v)
			g.appendWhere(chosen, g.spread(v.first), 0, field(v.shard, "shard_listed"), count)
		})
		asm.MOVQ(count, field(v.shard, "shard_count"))
	})
}

func (v *view) constant(name string) op { return v.broadcast(field(v.view, "view_"+name)) }

func (v *view) rowsOf(slice operand.Mem, size uint8) operand.Mem {
	return operand.Mem{Base: loadPointer(slice), Index: v.first, Scale: size}
}

func (v *view) column(name string) operand.Mem { return v.rowsOf(field(v.view, "view_"+name), 4) }

func (v *view) points(name string) (p point) {
	for axis := range p {
		p[axis] = v.rowsOf(field(v.view, "view_"+name).Offset(axis*sliceSize), 4)
	}
	return p
}

// records returns the address of the first row in hand of a column of structs.
func (v *view) records(name string, size uint32) reg.Register {
	r := times(v.first, size)
	asm.ADDQ(field(v.view, "view_"+name), r)
	return r
}

// four returns four words of each lane's struct, given where they are in the first.
func (v *view) four(first operand.Mem, size int) []op {
	return v.fields(1, func(lane int) operand.Mem { return first.Offset(lane * size) })
}

// agents returns the address of the first agent in hand. It asks for those some way on, since
// a shard is too short for the processor to learn to.
func (v *view) agents() reg.Register {
	const ahead = 64 * agentSize
	agents := v.records("agents", agentSize)
	for line := 0; line < v.width*agentSize; line += 64 {
		asm.PREFETCHT0(operand.Mem{Base: agents, Disp: ahead + line})
	}
	return agents
}

// cursors returns each lane's rate and the index of its field.
func (v *view) cursors() (rate, flowField op) {
	words := v.four(operand.Mem{Base: v.records("cursors", cursorSize)}, cursorSize)
	return words[2], v.bitAnd(words[3], word(0xffff))
}

func (v *view) radius() op {
	radius, usual := v.constant("usualRadius"), v.label("usual")
	asm.CMPQ(field(v.view, "view_radii").Offset(8), operand.U8(0))
	asm.JE(usual)
	own := v.column("radii")
	v.set(radius, v.pick(v.above(own, number(0)), own, radius))
	place(usual)
	return radius
}

// lookUp reads a table of words where m is true. It gives zero elsewhere.
func (g *gen) lookUp(m mask, table reg.Register, index op) op {
	r, left, from := g.variable(word(0)), g.freshMask(), operand.Mem{Base: table, Index: index.(reg.Register), Scale: 4}
	if g.setMask(left, m); g.wide() {
		asm.VPGATHERDD(from, left.Register, r)
	} else {
		asm.VPGATHERDD(left.Register, from, r)
	}
	return r
}

func (g *gen) prefer() {
	g.viewKernel("prefer", func(v *view) mask {
		rate, flowField := v.cursors()
		agents, moving := v.agents(), v.above(rate, number(0))
		epoch := v.lookUp(moving, loadPointer(field(v.view, "view_epochs")), flowField)
		aim := v.four(field(agents, "agent_aim"), agentSize)
		due := v.not(v.and(moving, v.equal(aim[3], epoch)))
		way := v.difference(point(aim), v.points("at"))
		bisector := v.four(field(agents, "agent_bisector"), agentSize)
		due = v.or(due, v.or(v.below(v.dot3(way, point(bisector)), number(0)), v.differ(bisector[3], word(0))))
		due = v.or(due, v.equal(v.widen(v.rowsOf(field(v.view, "view_seen"), 1)), word(0)))
		square, radius := v.dot3(way, way), v.radius()
		near := v.greater(v.mul(v.constant("stride"), rate), v.mul(radius, number(passWithin)))
		due = v.or(due, v.atMost(square, v.mul(near, near)))

		speed, far, perStep := v.lesser(v.mul(v.constant("speed"), rate), number(largest)), v.sqrt(square), v.constant("perStep")
		factor := v.pick(v.above(far, number(0)), v.lesser(v.div(speed, far), perStep), number(1))
		for axis, to := range v.points("wanted") {
			v.set(to, v.mul(way[axis], factor))
		}
		limit := v.lesser(speed, v.mul(v.add(far, v.mul(radius, number(furthestShove))), perStep))
		v.set(v.column("limits"), limit)
		v.foresee(agents, v.add(v.mul(v.mul(limit, v.constant("dt")), number(furthestMove)), radius))
		return due
	})
}

// foresee is given the radius plus the furthest move.
func (v *view) foresee(agents reg.Register, leeway op) {
	start := v.four(field(agents, "agent_from").Idx(loadPointer(field(v.view, "view_upAxis")), 4), agentSize)[0]
	behind := v.atMost(number(0), v.mul(v.sub(start, v.column("heights")), v.column("climbs")))
	outlook := v.pick(behind, word(underWay|belowSlope), word(underWay))
	destination := v.four(field(agents, "agent_destination"), agentSize)
	offset, reach := v.difference(v.points("at"), point(destination)), v.mul(v.add(destination[3], leeway), number(1.01))
	v.set(v.column("outlooks"), v.addWords(outlook, v.only(v.atMost(v.dot3(offset, offset), v.mul(reach, reach)), word(mayArrive))))
}

func (g *gen) walk() {
	g.viewKernel("walk", func(v *view) mask {
		outlook := v.held(v.column("outlooks"))
		v.climb(v.nonZero(outlook, belowSlope))

		velocity := v.points("velocity")
		for axis := range velocity {
			velocity[axis] = v.held(velocity[axis])
		}
		speed := v.sqrt(v.dot3(velocity, velocity))
		heads := v.above(speed, v.mul(v.column("limits"), number(1.0/16)))
		for axis, to := range v.points("heading") {
			v.set(to, v.pick(heads, velocity[axis], to))
		}
		inShard := clone(v.first)
		asm.ANDQ(operand.U32(shardSize-1), inShard)
		v.set(field(v.shard, "shard_covered").Idx(inShard, 4), v.only(v.nonZero(outlook, underWay), v.mul(speed, v.constant("dt"))))
		return v.nonZero(outlook, mayArrive)
	})
}

func (v *view) climb(below mask) {
	climb, height := v.held(v.column("climbs")), v.held(v.column("heights"))
	wanted := vec{v.held(v.column("wantedX")), v.held(v.column("wantedY"))}
	square := v.square(wanted)
	share := v.greater(number(-1), v.lesser(v.div(v.dot(wanted, vec{v.column("vx"), v.column("vy")}), square), number(1)))
	behind := v.and(v.below(share, number(0)), below)
	level, gentle := v.same(climb, number(0)), v.above(square, v.mul(v.mul(climb, climb), number(0.01)))
	climb = v.pick(v.unless(gentle, level), v.mul(climb, v.only(v.not(behind), share)), climb)
	v.set(v.column("climbs"), climb)
	v.set(v.column("heights"), v.pick(level, height, v.add(height, v.mul(climb, v.constant("dt")))))
}
