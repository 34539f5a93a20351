package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// DropFields follows the router's dropping all its fields. It reports whether anybody was
// following one, and so has now lost a route.
func (mo *Motion) DropFields() (lost bool) {
	mo.guides, mo.searchers, mo.searchedBefore = nil, [maxSearchers]searcher{}, false
	mo.recheck = recheck{changes: mo.recheck.changes, upTo: mo.recheck.changes} // every stored route is stale
	mo.addGuides()
	for row := range mo.particles.Cursors.Rows {
		c := &mo.particles.Cursors.Rows[row]
		lost = lost || c.Field != 0
		c.Field = 0
	}
	mo.particles.ReplanAll()
	return lost
}

// Renumber carries the particles over to new graphs or new path points. None of them moves.
// The fields must have been dropped.
func (mo *Motion) Renumber(r *world.Renumbering) {
	if r.From.Origin != mo.world.Origin {
		mo.shiftOrigin(r.From.Origin)
	}
	mo.dirty = newDirtyMap(len(mo.world.Graph.Head))
	mo.draping.onEdges = false
	mo.ride.renumber(r, len(mo.world.Graph.Points))
	for row := range mo.particles.Cursors.Rows {
		c := &mo.particles.Cursors.Rows[row]
		if mo.joints.Attached() {
			mo.leaveJoint(row)
		}
		if c.Phase == particle.Unplaced {
			c.To = none
			continue
		}
		if c.Flags.Has(particle.Split) {
			mo.Halt(row) // its leg must be tested for checkpoints again
		}
		was := *c
		c.To, c.Arc = r.Leg(was.To, was.Arc)
		if c.Phase == particle.ToWaypoint && c.Arc == none && c.To != none && (was.Arc != none || !r.Still(was.To)) {
			c.To = none // its edge is gone or its entry has moved, so it makes for the nearest waypoint
		}
		if mo.routes.Attached() {
			mo.renumberRoute(r, row, was)
		}
	}
}

// renumberRoute keeps a stored route if all its edges survive.
func (mo *Motion) renumberRoute(r *world.Renumbering, row int, was particle.Cursor) {
	stored, c, w := &mo.routes.Rows[row], &mo.particles.Cursors.Rows[row], mo.workers[0]
	if stored.home != none {
		at := r.From.Graph.Points[stored.home]
		if stored.home = r.Node(stored.home); stored.home == none {
			stored.home = mo.profileOf(row).Nearest(at)
		}
	}
	stored.exit, stored.wanted, stored.stale = r.Node(stored.exit), none, true
	if !c.Flags.Has(particle.Stored) {
		return
	}
	whole := !stored.straight && c.To != none && (c.Arc != none || was.Arc == none)
	w.arcs = w.arcs[:0]
	if whole {
		w.arcs = stored.left().AppendArcs(w.arcs, r.From.Graph, r.OldPoints.Waypoint(was.To, was.Arc))
	}
	for i, arc := range w.arcs {
		w.arcs[i] = r.Arc(arc)
		whole = whole && w.arcs[i] != none
	}
	if !whole {
		c.Flags &^= particle.Stored
		return
	}
	mo.storeArcs(w, stored, w.arcs)
	mo.bakeRoutes(int32(row))
	stored.rest = mo.Walker(row).lengthToExit()
}

// shiftOrigin follows waypoints that have moved far from the old origin.
func (mo *Motion) shiftOrigin(old spatial.Vec) {
	p := mo.particles
	for row, c := range p.Cursors.Rows {
		if c.Phase == particle.Unplaced {
			mo.Unplace(row, p.ExactOffset(row).Add(old))
			continue
		}
		p.Legs.Position.Set(row, mo.shifted(row, p.Legs.Position.At(row), old))
		p.Legs.End.Set(row, mo.shifted(row, p.Legs.End.At(row), old))
		if s := mo.stops.At(row); s.beside {
			mo.stops.Rows[row].target = mo.shifted(row, s.target, old)
		}
		if mo.bodies.Attached() {
			b := &mo.bodies.Rows[row]
			b.path, b.shown = mo.shifted(row, b.path, old), mo.shifted(row, b.shown, old)
		}
	}
}

// shifted returns a point of a particle's, which was measured from the old origin. Its target
// is rounded afresh, or one that has arrived would no longer be exactly there, and would arrive again.
func (mo *Motion) shifted(row int, at soa.Point, old spatial.Vec) soa.Point {
	wasAt := func(target spatial.Vec) bool { return at == geom.Narrow(target.Sub(old)) }
	if t := mo.Goal(row).Target(mo.particles.Targets.Rows[row]); t != nil && wasAt(t.At) {
		return mo.world.Local(t.At)
	}
	if r := mo.routes.At(row); r.hasOwnTarget && wasAt(r.ownTarget) {
		return mo.world.Local(r.ownTarget)
	}
	return at.Add(mo.world.Local(old))
}
