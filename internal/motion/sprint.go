package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// A particle that is fast, or on short legs, passes several corners in a step. This file takes it
// along a curve at once, since the samples lie together in memory. At a waypoint it waits for
// others, so that the cache misses of their hops overlap.
//
// The arithmetic is the mover's, in float64, so that rounding does not pile up over a long step.
// Nothing is written until a particle's last leg is known. So if it meets anything unusual, a
// mover can start again from the first corner, and get the same bits.

// A sprint holds the particles that wait at waypoints, with further to go in the step.
type sprint struct {
	count   int
	cursors [laneSize]particle.Cursor
	starts  [laneSize]legStart
}

// A legStart is where a particle's leg begins, and at which reading of the odometer.
type legStart struct {
	row      int32
	at       soa.Point
	odometer float64
}

// sprints reports whether a sprint will do. It neither looks for checkpoints nor heeds traffic.
func (mo *Motion) sprints() bool {
	return !mo.race.On() && !mo.traffic.Counting() && mo.traffic.Speeds == nil
}

// sprintAlong takes a plain particle from the start of a leg, which leads to a path point, to the
// leg that it is on at the end of the step. At a waypoint, it leaves the rest to finishSprint.
func (mo *Motion) sprintAlong(w *worker, row int32, c *particle.Cursor, to int32, at soa.Point, odometer float64) {
	p, points, rate := mo.particles, mo.world.Points.All, float64(c.Rate)
	for to != none {
		end := &points[to]
		way := geom.Widen(end.Point).Sub(geom.Widen(at))
		length := way.Len()
		if length == 0 {
			break // a mover skips a run of coincident waypoints at once
		}
		at, odometer = end.Point, odometer+length/rate
		if due := float32(odometer); due > p.Clock.Limit {
			stride := geom.Narrow(way.Scale(rate / length))
			p.Legs.Stride.Set(int(row), stride)
			p.Legs.End.Set(int(row), at)
			p.Legs.Due.Rows[row] = due
			p.Legs.Position.Set(int(row), at.Sub(stride.Scale(due-float32(p.Clock.To))))
			mo.moveCursor(&p.Cursors.Rows[row], row, to, c.Arc)
			return
		}
		if end.Next == none {
			s, i := &w.sprint, uint8(w.sprint.count)
			s.starts[i].row, s.starts[i].at, s.starts[i].odometer = row, at, odometer
			s.cursors[i] = *c
			s.cursors[i].To = to
			s.count++
			return
		}
		to = end.Next
	}
	mo.turnCorner(w, int(row))
}

// makeRoomInSprint lets another cornerBatch particles wait.
func (mo *Motion) makeRoomInSprint(w *worker) {
	if w.sprint.count > laneSize-cornerBatch {
		mo.finishSprint(w)
	}
}

// finishSprint takes the waiting particles past their waypoints, until none is left.
func (mo *Motion) finishSprint(w *worker) {
	for s := &w.sprint; s.count > 0; {
		cursors := s.cursors[:s.count]
		s.count = 0
		mo.hopQuickly(cursors)
		pages.PrefetchAt(mo.world.Points.All, cursors)
		for i := range cursors {
			from := &s.starts[uint8(i)]
			mo.sprintAlong(w, from.row, &cursors[i], cursors[i].To, from.at, from.odometer)
		}
	}
}
