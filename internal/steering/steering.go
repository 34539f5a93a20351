// Package steering joins routes to a crowd. With avoidance the odometer stands still, and
// the position columns are the state. A step has three parts:
//
//  1. Each particle takes note of its route, and prefers a velocity towards the end of its
//     leg (prefer.go, follow.go, aim.go).
//  2. Package crowd moves them all, so that they keep clear of each other.
//  3. Each sees where it has got to, and whether it has arrived (after.go).
package steering

import (
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/motion"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/racing"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// none stands for no point or arc.
const none = spatial.None

// A Steering is the engine's side of a crowd.
type Steering struct {
	world     *world.World
	metric    *metric.Metric
	router    *route.Router
	particles *particle.Table
	race      *racing.Race
	motion    *motion.Motion
	pool      *scheduler.Pool
	kernel    soa.Kernel

	settings crowd.Settings
	kinds    []Kind
	crowd    *crowd.Crowd // nil without avoidance

	// State, besides the positions.
	vx, vy    soa.Column[float32]
	climbs    soa.Column[float32] // upward speeds
	agents    soa.Column[agent]
	sidesteps soa.Column[crowd.Sidestep]
	headways  soa.Column[headway]
	settling  soa.Column[crowd.Arrival]
	busyExits map[int32]float64 // the time of the last arrival, by target key
	outlets   map[cell]float64  // when somebody last got out of a queue there

	leaves                  leaves
	queues                  queues
	step                    step
	preferShard, afterShard func(worker, shard int) // bound once, because that allocates
}

// A Kind says whom a kind of particle gives way to. throng.Kind explains the fields.
type Kind struct {
	Priority float32
	Layer    uint8
	Avoids   uint32
}

// An agent is what a particle that avoids others knows of its route. It is up to date
// while the particle's flag in Motion.LegSeen is set.
//
// The kernels load its first three points, each with the word that follows it.
type agent struct {
	aim   soa.Point // the end of the present leg, or a point abreast of it
	epoch uint32    // of the field, when the destination was found

	bisector soa.Point // the normal of the plane that halves the corner at the leg's end
	gate     int32     // the directional checkpoint that the leg crosses, plus one

	destination soa.Point
	reach       float32 // the target's radius, or -1 if there is nowhere to arrive
	target      int32

	from soa.Point // where the present leg begins
	to   int32     // the cursor's To, plus one, when that was noted

	crowded  bool  // it arrived by stopping in the crowd
	walledIn bool  // a wall hides the target's centre from its exit
	toLine   bool  // its target is a line
	heldUp   bool  // at its last check
	queueing bool  // its exit is busy
	berth    uint8 // how wide a berth it gives a corner, up to berthSteps
	jostled  uint8 // for how many more checks it counts as being in a crowd
}

// New returns a Steering that is off.
func New(l motion.Layers, mo *motion.Motion) *Steering {
	s := &Steering{world: l.World, metric: l.Metric, router: l.Router, particles: l.Particles, race: l.Race, motion: mo, pool: l.Pool, kernel: l.Kernel}
	s.preferShard, s.afterShard = s.sharded(s.preferVelocities), s.sharded(s.afterCrowdStep)
	return s
}

// On reports whether particles avoid each other.
func (s *Steering) On() bool { return s.crowd != nil }

// Settles reports whether particles settle round crowded destinations.
func (s *Steering) Settles() bool { return s.On() && s.settings.Crowded.Enabled }

// Configure follows settings that have been checked. Nil turns avoidance off.
func (s *Steering) Configure(settings *crowd.Settings, kinds []Kind) (err error) {
	on, store := settings != nil, &s.particles.Store
	if s.Settles() && (!on || !settings.Crowded.Enabled) {
		for row := range s.particles.Live() {
			if s.agents.Rows[row].crowded {
				s.ClearReached(row)
			}
		}
	}
	if on != s.On() {
		s.motion.SetSteered(on)
		for row := range s.particles.Live() {
			s.Forget(row)
		}
	}
	if !on {
		s.crowd = nil
		return nil
	}
	s.settings, s.kinds = *settings, kinds
	s.vx.Attach(store)
	s.vy.Attach(store)
	s.climbs.Attach(store)
	s.agents.Attach(store)
	s.sidesteps.Attach(store)
	s.headways.Attach(store)
	s.ForgetDoors()
	if settings.Crowded.Enabled {
		s.settling.Attach(store)
	}
	if s.On() {
		return s.crowd.SetSettings(*settings)
	}
	s.busyExits, s.outlets, s.queues.moving = map[int32]float64{}, map[cell]float64{}, map[cell]bool{}
	s.crowd, err = crowd.New(*settings, s.pool, s.kernel)
	return err
}

// Forget gives a particle the crowd state of a new one.
func (s *Steering) Forget(row int) {
	if s.agents.Attached() {
		s.vx.Rows[row], s.vy.Rows[row], s.climbs.Rows[row] = 0, 0, 0
		s.agents.Rows[row], s.sidesteps.Rows[row] = agent{}, crowd.Sidestep{}
		s.motion.LegSeen()[row], s.headways.Rows[row] = false, headway{}
	}
	if s.settling.Attached() {
		s.settling.Rows[row].Clear()
	}
}

// ClearReached makes a traveller again of a particle that has reached its destination.
func (s *Steering) ClearReached(row int) {
	if s.On() && s.particles.Cursors.Rows[row].Phase == particle.AtEnd {
		s.motion.Restart(row)
		s.Forget(row)
	}
}

// Crowded reports whether a particle arrived by stopping in the crowd.
func (s *Steering) Crowded(row int) bool { return s.On() && s.agents.Rows[row].crowded }

// Settling returns how far a particle has got with settling. Settles must be true.
func (s *Steering) Settling(row int) crowd.Arrival { return s.settling.Rows[row] }

// Velocity returns a particle's velocity over the last step.
func (s *Steering) Velocity(row int) soa.Point {
	return s.world.Up.Point(s.vx.Rows[row], s.vy.Rows[row], s.climbs.Rows[row])
}

// PathPoint returns the point of its path that a particle is nearest.
func (s *Steering) PathPoint(row int) soa.Point {
	c, legs := &s.particles.Cursors.Rows[row], &s.particles.Legs
	switch {
	case c.Phase == particle.AtEnd:
		return legs.End.At(row)
	case c.Rate > 0 && s.motion.LegSeen()[row]:
		return geom.NearestOnSegment(s.agents.Rows[row].from, legs.End.At(row), legs.Position.At(row))
	}
	return legs.Position.At(row)
}

// Radius returns that of a particle, or 0 without avoidance.
func (s *Steering) Radius(row int) float32 {
	if !s.On() {
		return 0
	}
	return s.radiusOf(row)
}

func (s *Steering) radiusOf(row int) float32 {
	if own := s.particles.Radii.At(row); own > 0 {
		return own
	}
	return float32(s.settings.Radius)
}
