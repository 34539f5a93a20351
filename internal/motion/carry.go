package motion

import (
	"context"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/surface"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// When the graphs take another pose, each particle rides along. It is shifted by a blend of
// the shifts of its edge's ends, and so keeps its share of the edge. Its cursor stays as it
// is, and its leg is laid again to where that now leads.

// A ride holds how the waypoints have moved.
type ride struct {
	// State: each waypoint's shift since the last step, and in that step. Either is empty
	// if there was none.
	sinceStep, inStep []soa.Point

	pairs []world.ArcPair // a cache

	// Scratch, for the pose being taken.
	shifts []soa.Point // by node
	warps  []warp      // by arc; empty if particles cannot be carried by them
}

// Carry puts another pose of the graphs in use, and takes the particles along. If they are
// steered, it tells each one's shift to shifted, on any of the workers.
func (mo *Motion) Carry(posed *world.Graphs, shifted func(row int, by soa.Point)) {
	was := mo.world.Graphs
	mo.ride.shifts = mo.world.Pose(mo.pool, posed, mo.ride.shifts)
	mo.ride.accumulate()
	mo.measureWarps(was.Graph)
	// With no context to end it, only a closed pool could fail this.
	_ = mo.pool.Run(context.Background(), scheduler.Shards(mo.particles.Len(), soa.ShardSize), func(worker, shard int) {
		lo, hi := mo.spanInTurn(mo.particles.Len(), shard)
		for _, row := range mo.carryQuickly(mo.workers[worker], lo, hi) {
			if by := mo.carry(was, int(row)); mo.steered {
				shifted(int(row), by)
			}
		}
	})
	if mo.steps++; mo.race.On() {
		mo.RetestLegs()
	}
}

// accumulate adds the present shifts to those since the last step.
func (r *ride) accumulate() {
	if len(r.sinceStep) == 0 {
		r.sinceStep = append(r.sinceStep, r.shifts...)
		return
	}
	for node, by := range r.shifts {
		r.sinceStep[node] = r.sinceStep[node].Add(by)
	}
}

// carry takes any particle along from an earlier pose, and returns its shift.
func (mo *Motion) carry(was *world.Graphs, row int) (by soa.Point) {
	p := mo.particles
	c, legs, at := &p.Cursors.Rows[row], &p.Legs, mo.PathPoint(row)
	h := mo.holdOf(was, row, at)
	by = h.blend(mo.ride.shifts)
	if c.Phase == particle.Unplaced {
		if mo.settings.Placement != StayOffPath {
			kept := *c
			mo.Unplace(row, mo.exactPosition(row).Add(geom.Widen(by)))
			kept.To = h.to // so that it keeps to one waypoint until it is born
			*c = kept
		}
		return by
	}
	mo.shift(row, by)
	at = at.Add(by)
	if c.Rate == 0 {
		legs.End.Set(row, legs.End.At(row).Add(by))
		return by
	}
	if w := mo.Walker(row); !c.Flags.Has(particle.Split) && (c.Phase == particle.ToWaypoint || mo.steered) {
		legs.End.Set(row, w.LegEnd())
	}
	way := geom.Widen(legs.End.At(row)).Sub(geom.Widen(at))
	if length := way.Len(); length > 0 {
		legs.Stride.Set(row, geom.Narrow(way.Scale(float64(c.Rate)/length)))
	}
	legs.Due.Rows[row] = float32(p.Clock.To + way.Len()/float64(c.Rate))
	return by
}

// shift moves where a particle is shown, and its path point if that is apart.
func (mo *Motion) shift(row int, by soa.Point) {
	shown := by
	if mo.settings.Placement == StayOffPath {
		shown = soa.Point{}
	}
	position := &mo.particles.Legs.Position
	position.Set(row, position.At(row).Add(shown))
	if mo.bodies.Attached() {
		b := &mo.bodies.Rows[row]
		b.path, b.shown = b.path.Add(by), b.shown.Add(shown)
	}
}

// A hold is the two waypoints whose motion a particle shares, and how much of each.
type hold struct {
	from, to             int32
	fromWeight, toWeight float32
}

func (h hold) blend(shifts []soa.Point) soa.Point {
	return shifts[h.from].Scale(h.fromWeight).Add(shifts[h.to].Scale(h.toWeight))
}

// holdOf returns the hold of a particle whose path point is given, in a pose. A target does
// not move with the graph, so the hold fades along the bridge.
func (mo *Motion) holdOf(pose *world.Graphs, row int, at soa.Point) hold {
	w, points, place := mo.Walker(row), pose.Graph.Points, pose.Global(at)
	node := w.Waypoint()
	if node == none {
		node = pose.Nearest(place)
	}
	switch {
	case w.Phase == particle.OnBridge && w.Rate > 0:
		end := pose.Global(mo.particles.Legs.End.At(row))
		return hold{node, node, 0, float32(1 - surface.Share(points[node], end, place))}
	case w.Phase == particle.AtEnd && !w.Flags.Has(particle.Partial|particle.NoPath) && !w.inverted():
		return hold{node, node, 0, 0}
	case w.Phase == particle.ToWaypoint && w.Arc != none:
		tail := pose.Graph.Tail(w.Arc)
		share := float32(surface.Share(points[tail], points[node], place))
		return hold{tail, node, 1 - share, share}
	}
	return hold{node, node, 0, 1}
}

// BeginStep counts the poses since the last step as part of the coming one.
func (mo *Motion) BeginStep() {
	mo.ride.inStep, mo.ride.sinceStep = mo.ride.sinceStep, mo.ride.inStep[:0]
}

// GroundVelocity returns the velocity that the graph under a particle had in the last step.
func (mo *Motion) GroundVelocity(row int) spatial.Vec {
	shifts, clock := mo.ride.inStep, &mo.particles.Clock
	if len(shifts) == 0 || clock.End == clock.Start {
		return spatial.Vec{}
	}
	h := mo.holdOf(mo.world.Graphs, row, mo.PathPoint(row))
	return geom.Widen(h.blend(shifts)).Scale(1 / (clock.End - clock.Start))
}

// renumber keeps the shifts of the waypoints that survive a rebuild.
func (r *ride) renumber(to *world.Renumbering, nodes int) {
	renumbered := func(old []soa.Point) []soa.Point {
		if len(old) == 0 {
			return nil
		}
		shifts := make([]soa.Point, nodes)
		for was, by := range old {
			if node := to.Node(int32(was)); node != none {
				shifts[node] = by
			}
		}
		return shifts
	}
	*r = ride{sinceStep: renumbered(r.sinceStep), inStep: renumbered(r.inStep)}
}
