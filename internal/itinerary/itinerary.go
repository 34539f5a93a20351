// Package itinerary takes particles through a list of stops each. On the way to a stop a
// particle is an ordinary traveller, with that stop for its own target or its goal. At the
// stop it dwells: it stands, and no change to the scene has it look for a route.
package itinerary

import (
	"github.com/throng-sim/throng/internal/motion"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// A Stop is a place or a goal to go to. throng.Stop explains the fields.
type Stop struct {
	At           spatial.Vec
	Dwell, Leave float64
	Goal         uint16
	ToGoal       bool
}

// A plan is one particle's itinerary.
type plan struct {
	stops   []Stop  // those that it has not reached
	leave   float64 // when it may leave the last that it has
	reached int32   // how many it has
	goal    uint16  // its own, in mode stops; it lends itself to another for a stop at a goal
}

// A Planner holds the itineraries of one engine's particles.
type Planner struct {
	world     *world.World
	router    *route.Router
	particles *particle.Table
	motion    *motion.Motion

	plans      soa.Column[plan]
	departures particle.Timers
	// due holds those who leave in the step under way. They get their routes from the next update.
	due []soa.Handle
	// singles counts the routes that have been searched for one at a time since the last batch,
	// and spoiled those of a batch that were dropped unused.
	singles, spoiled int
}

// New returns a planner with no itineraries, which takes no memory or time until it has one.
func New(l motion.Layers, mo *motion.Motion) *Planner {
	return &Planner{world: l.World, router: l.Router, particles: l.Particles, motion: mo}
}

// On reports whether any particle has ever had an itinerary.
func (p *Planner) On() bool { return p.plans.Attached() }

// Left returns the stops that a particle has not reached.
func (p *Planner) Left(row int) []Stop {
	if !p.On() {
		return nil
	}
	return p.plans.Rows[row].stops
}

// Goal returns the goal that the host gave a particle, whichever it is heading for now.
func (p *Planner) Goal(row int) int {
	if len(p.Left(row)) > 0 {
		return int(p.plans.Rows[row].goal)
	}
	return int(p.particles.Goals.At(row))
}

// Replace gives a particle other stops, at least one, and keeps the slice.
func (p *Planner) Replace(row int, stops []Stop) {
	p.plans.Attach(&p.particles.Store)
	goal, plan := p.Goal(row), &p.plans.Rows[row]
	plan.stops, plan.goal = stops, uint16(goal)
	p.particles.Marks.Rows[row] &^= particle.Leaves
	switch {
	case p.motion.Dwells(row):
		p.motion.Dwell(row) // any route that it had ready is for another stop
	case p.particles.Cursors.Rows[row].Flags.Has(particle.Arrived):
		plan.leave = max(plan.leave, p.particles.Clock.End)
		p.dwell(row)
	default:
		p.aim(row)
	}
}

// Drop ends a particle's itinerary, and gives it back to its own goal.
func (p *Planner) Drop(row int) {
	if len(p.Left(row)) == 0 {
		return
	}
	plan := &p.plans.Rows[row]
	p.assign(row, plan.goal)
	if plan.stops = nil; p.motion.Dwells(row) || p.isDue(row) {
		p.motion.Wake(row)
		p.particles.Cursors.Rows[row].Flags &^= particle.Early
	}
	p.motion.ClearOwnTarget(row)
	p.particles.Replan(row)
}

// Arrive moves a particle's itinerary on, and returns the number of the stop that it has
// reached, or -1 if it has no itinerary.
func (p *Planner) Arrive(row int, time float64) (stop int) {
	if len(p.Left(row)) == 0 {
		return -1
	}
	plan := &p.plans.Rows[row]
	here := &plan.stops[0]
	if here.ToGoal {
		// It stays where that goal's target was, even if the target moves on.
		p.assign(row, plan.goal)
		p.motion.SetOwnTarget(row, p.world.Global(p.particles.Legs.End.At(row)))
	}
	plan.stops, plan.leave, plan.reached = plan.stops[1:], max(time+here.Dwell, here.Leave), plan.reached+1
	if len(plan.stops) > 0 {
		p.dwell(row)
	} else {
		plan.stops = nil // so that the memory can be freed
	}
	return int(plan.reached) - 1
}

func (p *Planner) dwell(row int) {
	p.motion.Dwell(row)
	p.departures.Add(p.plans.Rows[row].leave, p.particles.Handle(row))
}

// aim has the next update route a particle to its next stop.
func (p *Planner) aim(row int) {
	plan := &p.plans.Rows[row]
	if next := &plan.stops[0]; next.ToGoal {
		p.assign(row, next.Goal)
		p.motion.ClearOwnTarget(row)
	} else {
		p.assign(row, plan.goal)
		p.motion.SetOwnTarget(row, next.At)
	}
	p.particles.Replan(row)
}

func (p *Planner) assign(row int, goal uint16) {
	t := p.particles
	if old := t.Goals.At(row); old != goal {
		kind := int(t.Kinds.At(row))
		p.router.Goals[old].Enrol(kind, -1)
		p.router.Goals[goal].Enrol(kind, 1)
		particle.SetOptional(t, &t.Goals, row, goal)
		t.Targets.Rows[row] = 0
		t.Replan(row)
	}
}
