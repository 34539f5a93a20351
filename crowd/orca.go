package crowd

import "github.com/throng-sim/throng/internal/geom"

const (
	// squeeze is the share of their summed radii that the guard keeps between two
	// centres. The little overlap that it allows is how pressure spreads.
	squeeze = 0.99

	// Two that start closer than this share have no guard: it would lock a heap solid.
	heaped = 0.9
)

// halfPlanes returns what one neighbour asks of a body's velocity.
//
// The first is from van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body
// Collision Avoidance" (2011). The relative velocities that collide within the
// horizon form a cone with a round tip; the body does its share of the shortest
// change that reaches the cone's edge.
//
// The second, the guard, lets each of the two close at most half of their gap
// in this step. Standing still meets every guard, so none is ever relaxed.
func (b *batch) halfPlanes(bodies []body, lane, k int) (orca, guard plane) {
	i, j := b.self[lane], b.neighbour[k][lane]
	if i == j {
		return plane{}, plane{}
	}
	self, other := &bodies[i], &bodies[j]
	apart, closing := other.position.sub(self.position), self.velocity.sub(other.velocity)
	distanceSquared, reach := apart.square(), self.radius+other.radius
	reachSquared := float32(reach * reach)

	touch := reach + float32(self.speed*b.twoSteps)
	if distanceSquared > geom.Greater(reachSquared*(heaped*heaped), tiny) && distanceSquared < touch*touch {
		distance := sqrt(distanceSquared)
		gap := geom.Lesser(float32(reach*squeeze)-distance, 0)
		guard = plane{apart.scale(-1 / distance), float32(gap*0.5) * b.perStep}
	}

	overlap, perTime := distanceSquared <= reachSquared, b.perHorizon[lane]
	if overlap {
		perTime = b.perStep
	}
	fromTip := closing.sub(apart.scale(perTime))
	if fromTip.square() <= tiny {
		fromTip = tieBreak(i, j)
	}
	var depth float32
	if along := fromTip.dot(apart); overlap || along < 0 && reachSquared*fromTip.square() < along*along {
		length := fromTip.length()
		orca.normal = fromTip.scale(1 / length)
		depth = float32(reach*perTime) - length
	} else {
		leg := sqrt(distanceSquared - reachSquared)
		if apart.cross(fromTip) <= 0 {
			leg = 0 - leg
		}
		orca.normal = vec{apart.dot(vec{reach, leg}), vec{reach, leg}.cross(apart)}.scale(-1 / distanceSquared)
		depth = 0 - orca.normal.dot(closing)
	}
	if other.avoids&self.layer != 0 {
		depth = float32(depth * (other.priority / (self.priority + other.priority)))
	}
	orca.offset = orca.normal.dot(self.velocity) + depth
	return orca, guard
}

// tieBreak gives two bodies on one spot opposite ways to part. The way varies
// by pair, so that a heap spreads into a patch and not a line.
func tieBreak(i, j uint32) vec {
	x := float32(float32(int32(i-j)) * 1e-9)
	return vec{x, float32(x * (float32((i+j)&7) - 3.5))}
}
