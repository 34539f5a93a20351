package crowd

import "github.com/throng-sim/throng/internal/slice"

// A body is all that a step needs to know of a particle, in one cache line.
// The kernels load its fields in fours: keep tools/kernels/crowd in step.
type body struct {
	position, velocity vec

	radius, priority float32
	avoids, layer    uint32 // bit masks; padding has neither

	height    float32
	preferred vec
	speed     float32

	row      int32
	flow     float32 // 0 to 1: how much it gives way for having stopped
	blocked  float32 // see Sidestep
	crowded  bool    // its destination is
	queueing bool
}

// idle reports whether the body could move, and has nowhere to go.
func (b *body) idle() bool { return b.preferred == vec{} && b.speed > 0 }

// settlingOrIdle reports whether the body has reason to change what it prefers, besides being blocked.
func (b *body) settlingOrIdle() bool { return b.flow > 0 || b.crowded || b.idle() }

func (c *Crowd) radius(row int) float32 { return slice.At(c.particles.Radius, row, c.usualRadius) }

// insisting returns a priority as a level of being blocked raises it.
func (c *Crowd) insisting(priority, blocked float32) float32 {
	return priority * (1 + float32(blocked*c.insistence))
}

// loadGo is the plain twin of the load kernels.
func loadGo(c *Crowd, lo, hi int) {
	p := &c.particles
	for row := lo; row < hi; row++ {
		b := &c.tree.bodies[c.grid.slots[row]]
		*b = body{}
		b.position, b.height, b.row = vec{p.X[row], p.Y[row]}, slice.At(p.Height, row, 0), int32(row)
		b.radius, b.layer, b.queueing = c.radius(row), p.layerBit(row), slice.At(p.Queueing, row, false)
		// One that cannot move avoids nothing, which leaves all the avoiding to the others.
		if p.MaxSpeed[row] > 0 && !slice.At(p.Locked, row, false) {
			b.velocity, b.preferred, b.speed = vec{p.VX[row], p.VY[row]}, p.preferred(row), p.MaxSpeed[row]
			b.avoids, b.blocked = p.avoids(row), slice.At(p.Sidestep, row, Sidestep{}).blocked
		}
		b.priority = c.insisting(slice.At(p.Priority, row, 1), b.blocked)
	}
}

// loadArrivals lets how far some rows have got with settling change their bodies.
func (c *Crowd) loadArrivals(lo, hi int) {
	p := &c.particles
	for row := lo; row < hi; row++ {
		if a, b := &p.Arrival[row], &c.tree.bodies[c.grid.slots[row]]; b.speed > 0 && a.concerns(p.Destination[row]) {
			b.preferred, b.flow, b.crowded = b.preferred.scale(1-a.halt), a.halt, a.full()
			b.priority = c.insisting(slice.At(p.Priority, row, 1)*a.PriorityMultiplier(), b.blocked)
		}
	}
}
