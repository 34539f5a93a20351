package motion

import (
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// Particles are steered when something other than the odometer moves them, as a crowd does.
// Their positions are then the state, and a leg only says where to head. Whoever steers
// uses the calls in this file to take a particle from one leg to the next. Each may run on
// any of the pool's workers, for rows that no other is working on.

// LegSeen returns a flag for each row, which whoever steers sets once it has taken note of
// the particle's leg and route. Any change to either clears it.
func (mo *Motion) LegSeen() []bool { return mo.legSeen.Rows }

// NextLeg takes a particle on to its next leg. If straight is true and that enters a curve,
// the leg leads to the end of the curve instead.
func (mo *Motion) NextLeg(worker, row int, straight bool) Walker {
	m := mo.mover(mo.workers[worker], row)
	for m.advance(); straight && m.InCurve() && !mo.world.Points.Bent(m.Arc); {
		m.advance()
	}
	m.run(never)
	return m.Walker
}

// Reroute plans a particle's route again, in the midst of a step.
func (mo *Motion) Reroute(worker, row int) {
	m := mo.mover(mo.workers[worker], row)
	m.replan()
	m.run(never)
}

// Rejoin routes a particle on from a waypoint that it can walk to. If there is none, it has
// no route.
func (mo *Motion) Rejoin(worker, row int) {
	m, group := mo.mover(mo.workers[worker], row), mo.groupOf(row)
	entry := group.Profile.Entry(mo.world.Global(m.at))
	if !m.rejoinStored(group.Profile, entry) {
		m.Phase, m.To, m.Arc, m.Flags = particle.ToWaypoint, entry, none, m.Flags&^particle.Stored
		m.Field = group.Placeholder.Index
		m.replan()
		m.cutToSight()
	}
	m.run(never)
}

// NoteNoWayOn is for a particle at a waypoint from which its walker cannot go on.
func (mo *Motion) NoteNoWayOn(worker, row int) {
	m := mo.mover(mo.workers[worker], row)
	m.askAtDoor()
	mo.particles.Cursors.Rows[row].Flags = m.Flags
}

// Stop ends a particle's route at a destination, and reports its arrival unless the route
// was partial.
func (mo *Motion) Stop(worker, row int, at soa.Point, target int32, time float64) {
	m := mo.mover(mo.workers[worker], row)
	m.Phase, m.To, m.at, m.target = particle.AtEnd, m.Waypoint(), at, target
	if end, ok := m.bridgeEnd(); ok && mo.world.HasMesh() && at == m.OnSurface(m.Cursor, mo.world.Local(end)) {
		m.at = mo.world.Local(end) // it is at its target, as far as a mesh lets it get
	}
	if !m.Flags.Has(particle.Partial) {
		m.Flags |= particle.Arrived
		mo.arrive(m.worker, row, target, time)
	}
	m.park()
}

// Restart makes a traveller again of a particle that has stopped, from wherever it is now.
func (mo *Motion) Restart(row int) {
	c := &mo.particles.Cursors.Rows[row]
	c.Phase, c.To, c.Arc, c.Flags = particle.ToWaypoint, none, none, c.Flags&^(particle.Arrived|particle.Stored|particle.Partial)
	mo.particles.Replan(row)
}

// Sphere returns the checkpoint to whose centre a racer is bridging, if it is.
func (w *Walker) Sphere() (checkpoint int, ok bool) {
	return int(w.target), w.Phase == particle.OnBridge && !w.Flags.Has(particle.Stored|particle.Searching)
}

// A Destination is where a route ends.
type Destination struct {
	At soa.Point
	// Radius is the target's, and Target its key.
	Radius float32
	Target int32
	// Line is true if the target is a line, of which At is one point.
	Line bool
	// Exit is the waypoint from which a bridge leads there, or none.
	Exit int32
}

// Destination returns where the walker's route ends, or false if that is not known. A
// racer has none, since it does not stop at the end of its field.
func (w Walker) Destination() (Destination, bool) {
	if w.Phase == particle.AtEnd { // it was placed there, to arrive when it starts
		return Destination{At: w.LegEnd(), Target: w.target, Exit: none}, true
	}
	if w.Racing(w.row) && !w.Flags.Has(particle.Stored) || !w.Routed() {
		return Destination{}, false
	}
	if w.Phase == particle.ToWaypoint {
		w.skipToExit()
		w.Next()
	}
	switch w.Phase {
	case particle.OnBridge:
		d := Destination{At: w.LegEnd(), Target: w.target, Exit: w.To}
		if t := w.Goal(w.row).Target(w.target); t != nil {
			d.Radius, d.Line = float32(t.Radius), t.IsLine()
		}
		return d, true
	case particle.AtEnd:
		return Destination{At: w.world.Points.At(w.To), Target: w.target, Exit: none}, true
	}
	return Destination{}, false
}

// skipToExit goes to the route's last waypoint, as far as that is known.
func (w *Walker) skipToExit() {
	w.To = w.Waypoint()
	switch f := w.guide(); {
	case w.Flags.Has(particle.Stored):
		if exit := w.stored().exit; exit != none {
			w.To, w.hops = exit, nil
		}
	case w.settings.Straighten:
		w.skipJumps()
	case f.Solved():
		exit := f.Exit(w.start())
		w.To, w.Arc = exit.Node, exit.Arc
	}
}

// Straightens reports whether legs run from corner to corner, and not along the edges.
func (mo *Motion) Straightens() bool { return mo.straightens() }
