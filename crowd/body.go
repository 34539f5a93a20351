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

func (c *Crowd) radius(row int) float32 {
	return slice.At(c.particles.Radius, row, float32(c.settings.Radius))
}

// load fills b from a row. Unless the step is plain ORCA, the row's lasting
// state bends its preferred velocity and its priority.
func (c *Crowd) load(b *body, row int) {
	p := &c.particles
	b.position, b.velocity = vec{p.X[row], p.Y[row]}, vec{p.VX[row], p.VY[row]}
	b.radius, b.priority = c.radius(row), slice.At(p.Priority, row, 1)
	b.avoids, b.layer = p.avoids(row), p.layerBit(row)
	speed := p.MaxSpeed[row] // reading it back from b would wait for b's cache line
	b.height, b.preferred, b.speed = slice.At(p.Height, row, 0), p.preferred(row), speed
	b.row, b.flow, b.blocked, b.crowded, b.queueing = int32(row), 0, 0, false, false
	if speed == 0 || slice.At(p.Locked, row, false) {
		// Avoiding nothing leaves all the avoiding to the others.
		b.velocity, b.preferred, b.speed, b.avoids = vec{}, vec{}, 0, 0
		return
	}
	if c.plain {
		return
	}
	b.blocked, b.queueing = slice.At(p.Sidestep, row, Sidestep{}).blocked, slice.At(p.Queueing, row, false)
	if c.settings.Crowded.Enabled && p.Arrival[row].concerns(p.Destination[row]) {
		p.Arrival[row].steer(b)
	}
	if c.settings.Model == Pedestrian {
		b.priority *= 1 + float32(b.blocked*calibrated.insistence)
	}
}
