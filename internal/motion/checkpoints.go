package motion

import (
	"math"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/racing"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/soa"
)

// A course costs a frame's travel nothing. Each leg is tested once, as it is laid, and is
// cut short where it triggers a checkpoint, so that passing one is just another corner.

// progress returns the progress of the particle's path point. There must be a course.
func (w *Walker) progress() *racing.PathProgress { return &w.race.Path.Rows[w.row] }

// divertRacers leaves to a mover the turns whose new legs trigger a checkpoint.
func (mo *Motion) divertRacers(rows []int32, next []particle.Cursor) {
	var progress [cornerBatch]course.Progress
	for i, row := range rows {
		progress[i] = mo.race.Path.Rows[row].Progress
	}
	for i, row := range rows {
		if next[i].To == none {
			continue
		}
		if _, _, hit := mo.race.Probe(progress[i], mo.particles.Legs.End.At(int(row)), mo.world.Points.At(next[i].To)); hit {
			next[i].To = none
		}
	}
}

// cutAtCheckpoint returns where the present leg ends, or triggers a checkpoint first.
func (m *mover) cutAtCheckpoint(end soa.Point) soa.Point {
	progress := m.progress()
	checkpoint, at, hit := m.trigger(progress.Progress, m.at, end)
	if !hit {
		return end
	}
	here := m.world.Global(m.at)
	m.race.Track.Moved(&progress.Progress, here, here)
	progress.Trigger, m.Flags = int32(checkpoint), m.Flags|particle.Split
	return geom.Along(m.at, end, at)
}

// trigger returns the first checkpoint that a straight move of the particle triggers, and where.
func (w *Walker) trigger(progress course.Progress, from, to soa.Point) (checkpoint int, at float64, hit bool) {
	if checkpoint, at, hit = w.race.Probe(progress, from, to); hit || !w.Racing(w.row) {
		return checkpoint, at, hit
	}
	return w.race.ProbeGates(progress, from, to)
}

// passCheckpoint passes the checkpoint at the end of a leg, and reports whether the
// particle goes on.
func (m *mover) passCheckpoint() bool {
	progress := m.progress()
	checkpoint := progress.Trigger
	if !m.Flags.Has(particle.Split) {
		// It is at the centre of a sphere that did not trigger: one so small that rounding
		// missed it, or one that it has not left since the last lap.
		checkpoint = m.target
	}
	m.Flags, m.gated = m.Flags&^particle.Split, false
	m.race.Pass(m.worker.index, m.row, int(checkpoint), m.time(), m.trails())
	switch {
	case !m.Racing(m.row):
		return true
	case progress.Finished():
		m.To = m.Waypoint()
		m.finish()
		return false
	}
	m.replan()
	return true
}

// followCourse takes the field to the next checkpoint, and fails if none can be reached.
func (m *mover) followCourse(f *route.FlowField, ways approaches) bool {
	progress := m.progress().Progress
	if m.Phase == particle.OnBridge && int(m.target) == progress.Last() && ways.list[0].Node == m.To {
		m.addEdgeOnward(&ways, f.Group.Profile)
	}
	triggers := func(from, to soa.Point) bool {
		_, _, hit := m.trigger(progress, from, to)
		return hit
	}
	// A field begins at a waypoint, so it knows nothing of a checkpoint on the rest of the
	// present edge, or on the walk to the entry.
	for _, way := range ways.list[:ways.count] {
		if way.Arc == none && (m.OffGraph() || m.snaps()) || !f.Solved() {
			break
		}
		if way.Arc == m.Arc && m.InCurve() && !m.steered && m.AnyLegOfCurve(m.at, triggers) {
			m.adopt(f, 0)
			return true
		}
		if triggers(m.at, m.world.Points.At(way.Node)) {
			m.adopt(f, 0)
			if m.To, m.Arc = way.Node, way.Arc; m.Phase != particle.Unplaced {
				m.Phase = particle.ToWaypoint
			}
			return true
		}
	}
	return m.follow(f, ways)
}

// addEdgeOnward lets a racer that has bridged to a sphere go on along the nearest edge from
// its exit through that sphere, so that it need not turn back to the exit.
func (m *mover) addEdgeOnward(ways *approaches, p *metric.Profile) {
	g, points := m.world.Graph, m.world.Points
	exit, onward, least := points.At(m.To), int32(none), math.Inf(1)
	for arc := g.First[m.To]; arc < g.First[m.To+1]; arc++ {
		end := points.At(g.Head[arc])
		_, through := m.race.Crossing(int(m.target), exit, end)
		gap := geom.Distance(m.at, geom.NearestOnSegment(exit, end, m.at))
		if through && gap < least && p.Open(arc) && m.world.Walkable(m.at, end, 0) {
			onward, least = arc, gap
		}
	}
	if behind := geom.Distance(m.at, exit); onward != none && behind > 0 {
		*ways = approaches{}
		ways.add(g.Head[onward], onward, p.CostOfRest(onward, behind, geom.Distance(m.at, points.At(g.Head[onward]))))
		ways.add(m.To, none, behind)
	}
}
