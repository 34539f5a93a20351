package main

import "github.com/mmcloughlin/avo/operand"

// eachNeighbour runs body on the row of each neighbour's number, and the rows of its fields.
func (g *gen) eachNeighbour(body func(number, fields operand.Mem)) {
	number, fields := address(g.row("neighbour")), address(g.row("other"))
	g.each(number, g.skip(g.row("neighbour"), "neighbours", rowSize), rowSize, func(operand.LabelRef) {
		body(operand.Mem{Base: number}, operand.Mem{Base: fields})
		asm.ADDQ(operand.U32(otherRows*rowSize), fields)
	})
}

// halfPlanes fills in the ORCA and guard planes of every neighbour. Bend has fetched their fields.
func (g *gen) halfPlanes() {
	orca := g.skip(g.row("orca"), "wallPlanes", planesSize)
	g.eachNeighbour(func(number, fields operand.Mem) {
		pair := pair{gen: g, number: number, fields: fields}
		pair.measure()
		pair.guard(planeAt(field(orca, "batch_guard-batch_orca")))
		pair.orca(planeAt(operand.Mem{Base: orca}))
		asm.ADDQ(operand.U32(planesSize), orca)
	})
}

// A pair is each lane's body and one of its neighbours.
type pair struct {
	*gen
	number, fields         operand.Mem
	filled                 mask // false for an empty place in the list
	apart                  vec
	distanceSquared, reach op
}

// The rows of the neighbours' fields, once they are fetched.
const (
	otherX = iota
	otherY
	otherVX
	otherVY
	otherRadius
	otherPriority
	otherAvoids
	otherLayer
	otherHeight
	otherPreferredX
	otherPreferredY
)

func (p *pair) other(row int) op { return p.fields.Offset(row * rowSize) }

func (p *pair) closing() vec {
	return p.minus(p.rows("vx", "vy"), vec{p.other(otherVX), p.other(otherVY)})
}

func (p *pair) measure() {
	p.filled = p.differ(p.number, p.row("self"))
	p.apart = p.minus(vec{p.other(otherX), p.other(otherY)}, p.rows("x", "y"))
	p.distanceSquared, p.reach = p.square(p.apart), p.add(p.row("radius"), p.other(otherRadius))
}

func (p *pair) guard(to plane) {
	touch, done := p.add(p.reach, p.mul(p.broadcast(p.shared("twoSteps")), p.row("speed"))), p.label("guarded")
	zero := p.held(number(0))
	p.setVec(to.normal, vec{zero, zero})
	p.set(to.offset, zero)
	near := p.and(p.filled, p.below(p.distanceSquared, p.mul(touch, touch)))
	p.jumpIfNone(near, done)

	heap := p.greater(p.mul(p.mul(p.reach, p.reach), number(heaped*heaped)), number(tiny))
	distance := p.sqrt(p.distanceSquared)
	gap := p.lesser(p.sub(p.mul(p.reach, number(squeeze)), distance), number(0))
	p.setPlane(to, p.and(near, p.above(p.distanceSquared, heap)), plane{
		p.scale(p.apart, p.div(number(-1), distance)),
		p.mul(p.mul(gap, number(0.5)), p.broadcast(p.shared("perStep"))),
	})
	place(done)
}

func (p *pair) orca(to plane) {
	reachSquared := p.mul(p.reach, p.reach)
	overlap := p.atMost(p.distanceSquared, reachSquared)
	perTime := p.pick(overlap, p.broadcast(p.shared("perStep")), p.row("perHorizon"))
	fromTip := p.minus(p.closing(), p.scale(p.apart, perTime))
	p.untie(fromTip)

	along, tipSquared := p.dot(fromTip, p.apart), p.square(fromTip)
	facing := p.and(p.below(along, number(0)), p.below(p.mul(reachSquared, tipSquared), p.mul(along, along)))
	onTip := p.or(overlap, facing)

	// One root and one division serve both the tip and the legs.
	root := p.sqrt(p.pick(onTip, tipSquared, p.sub(p.distanceSquared, reachSquared)))
	tipDepth := p.sub(p.mul(p.reach, perTime), root)
	factor := p.div(p.pick(onTip, number(1), number(-1)), p.pick(onTip, root, p.distanceSquared))
	turn := vec{p.reach, p.pick(p.atMost(p.cross(p.apart, fromTip), number(0)), p.negate(root), root)}
	normal := p.scale(p.pickVec(onTip, fromTip, vec{p.dot(p.apart, turn), p.cross(turn, p.apart)}), factor)
	depth := p.pick(onTip, tipDepth, p.negate(p.dot(normal, p.closing())))

	part := p.div(p.other(otherPriority), p.add(p.row("priority"), p.other(otherPriority)))
	depth = p.pick(p.equal(p.bitAnd(p.other(otherAvoids), p.row("layer")), word(0)), depth, p.mul(depth, part))
	p.setPlane(to, p.filled, plane{normal, p.add(p.dot(normal, p.rows("vx", "vy")), depth)})
}

func (p *pair) untie(fromTip vec) {
	tied, done := p.and(p.filled, p.atMost(p.square(fromTip), number(tiny))), p.label("untied")
	p.jumpIfNone(tied, done)
	p.update(tied, fromTip, p.tieBreak(p.number))
	place(done)
}

func (g *gen) tieBreak(other op) vec {
	x := g.mul(g.toFloat(g.subWords(g.row("self"), other)), number(1e-9))
	slope := g.sub(g.toFloat(g.bitAnd(g.addWords(g.row("self"), other), word(7))), number(3.5))
	return vec{x, g.mul(x, slope)}
}
