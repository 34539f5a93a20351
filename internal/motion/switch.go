package motion

import (
	"slices"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
)

// The settings can switch, under way, how a particle's position follows from its path point.
// Nobody may jump at such a switch, miss an arrival, or have one told twice.

// SetSteered hands the particles' positions over to the caller, or takes them back. Each
// particle stops where it is shown, and the next update sets it going from there.
func (mo *Motion) SetSteered(steered bool) {
	for row := range mo.particles.Live() {
		if steered {
			mo.beginSteering(row)
		} else {
			mo.endSteering(row)
		}
	}
	mo.steered, mo.draping.onEdges = steered, false
	if steered {
		mo.legSeen.Attach(&mo.particles.Store)
	}
	clear(mo.legSeen.Rows)
}

func (mo *Motion) beginSteering(row int) {
	legs, c := &mo.particles.Legs, &mo.particles.Cursors.Rows[row]
	mo.Halt(row)
	at := legs.Position.At(row)
	if mo.shownOffFloor(row) {
		at = mo.PathPoint(row)
	}
	mo.show(row, at)
	if c.Flags.Has(particle.Arrived) {
		legs.End.Set(row, mo.arrivedAt(row))
		mo.forgetStop(row)
	} else if c.Phase == particle.AtEnd {
		// Only its path point has got there.
		c.Phase, c.Arc, c.Flags = particle.ToWaypoint, none, c.Flags&^(particle.Stored|particle.Partial)
	}
	mo.stopTrailing(row)
}

// shownOffFloor reports whether spread, trailing or a push shows a particle off the floor that
// its path point is on: inside a pillar, say, which it could never walk out of in a crowd.
func (mo *Motion) shownOffFloor(row int) bool {
	w, c, layers := mo.world, &mo.particles.Cursors.Rows[row], mo.world.Layers
	// After an edit of the graphs it may have no waypoint yet, and then any floor may be its own.
	if c.To != none {
		layers = layers[w.LayerOf(w.Points.Waypoint(c.To, c.Arc)):][:1]
	}
	return slices.ContainsFunc(layers, func(l *world.Layer) bool {
		if l.Floor == nil {
			return false
		}
		_, pathOn := l.Floor.Under(w.Global(mo.PathPoint(row)))
		_, shownOn := l.Floor.Under(w.Global(mo.particles.Legs.Position.At(row)))
		return pathOn && !shownOn
	})
}

func (mo *Motion) endSteering(row int) {
	legs, c := &mo.particles.Legs, &mo.particles.Cursors.Rows[row]
	mo.Halt(row)
	mo.show(row, legs.Position.At(row))
	if c.Flags.Has(particle.Arrived) {
		particle.SetOptional(mo.particles, &mo.stops, row, stop{target: legs.End.At(row), beside: true})
	}
	if c.Phase != particle.Unplaced {
		legs.Park(row, legs.Position.At(row))
	}
}

// A stop remembers the target of a particle that arrived in a crowd, once it is no longer
// steered. It is then parked where the crowd left it, which is only beside that target.
type stop struct {
	target soa.Point
	beside bool
}

// arrivedAt returns where the route of a particle that is at its end has led.
func (mo *Motion) arrivedAt(row int) soa.Point {
	if s := mo.stops.At(row); s.beside {
		return s.target
	}
	return mo.particles.Legs.End.At(row)
}

func (mo *Motion) forgetStop(row int) { particle.SetOptional(mo.particles, &mo.stops, row, stop{}) }

// stopTrailing has the next update look at a particle that no longer trails, since it may
// be waiting to catch up. In a race, it and its path point may be at different checkpoints.
// Its own have been told as events, so they are what counts from here on.
func (mo *Motion) stopTrailing(row int) {
	if mo.Halt(row); !mo.race.On() {
		return
	}
	shown, c := mo.race.Shown.Rows[row], &mo.particles.Cursors.Rows[row]
	mo.race.Path.Rows[row].Progress = shown
	if shown.Finished() && mo.Racing(row) && c.Phase <= particle.OnBridge && c.To != none {
		c.Phase, c.To = particle.AtEnd, mo.world.Points.Waypoint(c.To, c.Arc)
		c.Flags &^= particle.NoPath | particle.Partial | particle.Stored
		mo.particles.Legs.Park(row, mo.PathPoint(row))
	}
}
