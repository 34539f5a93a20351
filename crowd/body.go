package crowd

import (
	"math"

	"github.com/throng-sim/throng/internal/slice"
)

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

// load fills bodies from a run of rows: row lo+i goes to bodies[places[i]]. It takes
// one column at a time, so that a column which is absent costs nothing.
func (c *Crowd) load(bodies []body, places []int32, lo int) {
	p, n := &c.particles, len(places)
	xs, ys, vxs, vys := p.X[lo:][:n], p.Y[lo:][:n], p.VX[lo:][:n], p.VY[lo:][:n]
	radius := float32(c.settings.Radius)
	for i, place := range places {
		b := &bodies[place]
		b.position, b.velocity, b.row = vec{xs[i], ys[i]}, vec{vxs[i], vys[i]}, int32(lo+i)
		b.radius, b.priority, b.avoids, b.layer = radius, 1, math.MaxUint32, 1
		b.height, b.flow, b.blocked, b.crowded, b.queueing = 0, 0, 0, false, false
	}
	for i, height := range part(p.Height, lo, lo+n) {
		bodies[places[i]].height = height
	}
	for i, radius := range part(p.Radius, lo, lo+n) {
		bodies[places[i]].radius = radius
	}
	for i, priority := range part(p.Priority, lo, lo+n) {
		bodies[places[i]].priority = priority
	}
	for i, avoids := range part(p.Avoids, lo, lo+n) {
		bodies[places[i]].avoids = avoids
	}
	for i, layer := range part(p.Layer, lo, lo+n) {
		bodies[places[i]].layer = 1 << (layer & 31)
	}
	preferredX, preferredY, speeds, locked := p.PreferredX[lo:][:n], p.PreferredY[lo:][:n], p.MaxSpeed[lo:][:n], part(p.Locked, lo, lo+n)
	for i, place := range places {
		b := &bodies[place]
		b.preferred, b.speed = vec{preferredX[i], preferredY[i]}, speeds[i]
		if speeds[i] == 0 || slice.At(locked, i, false) {
			// Avoiding nothing leaves all the avoiding to the others.
			b.velocity, b.preferred, b.speed, b.avoids = vec{}, vec{}, 0, 0
		}
	}
	if !c.plain {
		c.loadMemories(bodies, places, lo)
	}
}

// loadMemories lets the lasting state of rows that can move bend their preferred
// velocities and their priorities.
func (c *Crowd) loadMemories(bodies []body, places []int32, lo int) {
	p, hi := &c.particles, lo+len(places)
	for i, queueing := range part(p.Queueing, lo, hi) {
		bodies[places[i]].queueing = queueing
	}
	for row := lo; c.settings.Crowded.Enabled && row < hi; row++ {
		if b := &bodies[places[row-lo]]; b.speed > 0 && p.Arrival[row].concerns(p.Destination[row]) {
			p.Arrival[row].steer(b)
		}
	}
	var insistence float32
	if c.settings.Model == Pedestrian {
		insistence = calibrated.insistence
	}
	for i, s := range part(p.Sidestep, lo, hi) {
		if b := &bodies[places[i]]; b.speed > 0 {
			b.blocked, b.priority = s.blocked, b.priority*(1+float32(s.blocked*insistence))
		}
	}
}
