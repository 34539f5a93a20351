package throng

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/solver"
)

// A goal in ModeCourse has a field for each stage: stage 0 leads to the start,
// and stage i + 1 on from checkpoint i.

// A stage is the way on from a checkpoint, as taken from the waypoint nearest it.
type stage struct {
	length float64
	next   int // none if it leads nowhere
}

// racing reports whether the particle is routed by the course.
func (w *walker) racing() bool { return w.e.race != nil && w.e.goalOf(w.row).mode == ModeCourse }

func (p *plan) seedStage(stage int) {
	for _, checkpoint := range p.squad.profile.e.race.track.Next(stage - 1) {
		p.seedCheckpoint(checkpoint)
	}
}

// seedCheckpoint seeds a sphere like any other target, and a gate from the arcs
// that cross it forwards.
func (p *plan) seedCheckpoint(checkpoint int) {
	profile := p.squad.profile
	w, c := profile.e.world, &profile.e.race.track.Checkpoints()[checkpoint]
	if c.Normal != nil {
		p.seedGate(checkpoint)
		return
	}
	for layer := range w.layers {
		if exit := profile.exit(layer, c.Position, c.Radius); exit != none {
			p.seed(solver.Seed{Node: exit, Arc: none, Cost: w.graph.Points[exit].Dist(c.Position)}, int32(checkpoint))
		}
	}
}

func (p *plan) seedGate(checkpoint int) {
	profile := p.squad.profile
	e := profile.e
	w, c := e.world, &e.race.track.Checkpoints()[checkpoint]
	for i, l := range w.layers {
		// The slack covers the rounding of positions.
		tails := l.grid.Within(nil, c.Position, float64(1.001*(c.Radius+l.longestEdge()))+float64(1e-5*w.extent))
		slices.Sort(tails)
		for _, tail := range tails {
			tail += w.first[i]
			for arc := w.graph.First[tail]; arc < w.graph.First[tail+1]; arc++ {
				at, hit := e.race.crossing(w, checkpoint, e.atlas.points[tail].Point, e.atlas.points[w.graph.Head[arc]].Point)
				if hit && profile.open(arc) {
					cost := float64(profile.network.Weight(arc)) - float64((1-at)*float64(profile.baked.Distance(arc)))
					p.seed(solver.Seed{Node: tail, Arc: arc, Cost: max(cost, 0)}, int32(checkpoint))
				}
			}
		}
	}
}

// followCourse heads for the next checkpoint, and fails if none can be reached.
func (m *mover) followCourse(s *squad, ways approaches) bool {
	e, r := m.e, &m.e.racer.Rows[m.row]
	if r.Finished() {
		e.beginRace(m.row, m.time())
	}
	p := s.fields[r.Last()+1]
	if m.phase == onBridge && int(m.target) == r.Last() && ways.list[0].Node == m.to {
		m.addEdgeOnward(&ways, s.profile)
	}
	// No field knows of a checkpoint on the rest of the present edge, or on the walk to the entry.
	for _, way := range ways.list[:ways.count] {
		if way.Arc == none && (m.offGraph() || m.snaps()) || !p.solved {
			break
		}
		if way.Arc == m.arc && m.to >= e.atlas.waypoints && !e.avoiding() && m.curveTriggers() {
			m.adopt(p, 0)
			return true
		}
		if _, _, hit := e.probe(r.Progress, m.at, e.atlas.points[way.Node].Point); hit {
			m.adopt(p, 0)
			if m.to, m.arc = way.Node, way.Arc; m.phase != unplaced {
				m.phase = toWaypoint
			}
			return true
		}
	}
	return m.follow(p, ways)
}

// curveTriggers reports whether the rest of the present curve triggers a checkpoint.
func (m *mover) curveTriggers() bool {
	points, progress := m.e.atlas.points, m.e.racer.Rows[m.row].Progress
	for from, to := m.at, m.to; to != none; from, to = points[to].Point, points[to].next {
		if _, _, hit := m.e.probe(progress, from, points[to].Point); hit {
			return true
		}
	}
	return false
}

// addEdgeOnward lets a racer that has bridged to a sphere go on along the nearest
// edge from its exit through that sphere. It need not turn back to the exit.
func (m *mover) addEdgeOnward(ways *approaches, p *profile) {
	e, g := m.e, m.e.world.graph
	exit, onward, least := e.atlas.points[m.to].Point, int32(none), math.Inf(1)
	for arc := g.First[m.to]; arc < g.First[m.to+1]; arc++ {
		end := e.atlas.points[g.Head[arc]].Point
		_, through := e.race.crossing(e.world, int(m.target), exit, end)
		if gap := distance(m.at, nearestOnLeg(exit, end, m.at)); through && gap < least && p.open(arc) && e.walkable(m.at, end, 0) {
			onward, least = arc, gap
		}
	}
	if behind := distance(m.at, exit); onward != none && behind > 0 {
		*ways = approaches{}
		ways.add(g.Head[onward], onward, p.costOfRest(onward, behind, distance(m.at, e.atlas.points[g.Head[onward]].Point)))
		ways.add(m.to, none, behind)
	}
}

func (m *mover) nearestCheckpoint(reach *reach) nearMiss {
	best := noMiss
	if m.e.race == nil {
		return best
	}
	track := m.e.race.track
	for _, checkpoint := range track.Next(m.e.racer.Rows[m.row].Last()) {
		if near := reach.nearestTo(track.Checkpoints()[checkpoint].Position); near.distance < best.distance {
			best = near
		}
	}
	return best
}

// measureStages measures the stages of the races whose fields have changed.
func (e *Engine) measureStages() {
	for _, own := range e.plans[1:] {
		s := own.squad
		if own != s.own || s.goal.mode != ModeCourse || !s.active || !s.stirred || e.race == nil {
			continue
		}
		s.stages = s.stages[:0]
		for i, c := range e.race.track.Checkpoints() {
			w := walker{e: e, cursor: cursor{to: s.profile.nearest(c.Position), arc: none, plan: s.fields[i+1].index}, before: none}
			measured := stage{next: w.nextCheckpoint()}
			if measured.next != none {
				measured.length = w.restOfField()
			}
			s.stages = append(s.stages, measured)
		}
	}
}

// nextCheckpoint returns the checkpoint that the walker's field leads to, or none.
func (w walker) nextCheckpoint() int {
	if w.to == none {
		return none
	}
	for w.phase == toWaypoint && !w.gated {
		if !w.next() {
			return none
		}
	}
	return int(w.target)
}

// laterStages estimates the length of a race beyond the next checkpoint.
func (w walker) laterStages() (length float64) {
	s := w.e.plans[w.plan].squad
	if s == nil || len(s.stages) == 0 || w.phase > onBridge || w.flags&(noPath|stored) != 0 {
		return 0
	}
	return s.lengthAfter(w.e.race.track, w.e.racer.Rows[w.row].Progress, w.boundFor())
}

// boundFor returns the checkpoint that a racer's route leads to, or none.
func (w walker) boundFor() int {
	r := w.e.racer.Rows[w.row]
	if choices := w.e.race.track.Next(r.Last()); len(choices) == 1 {
		return choices[0]
	}
	if w.flags&split != 0 {
		return int(r.trigger)
	}
	return w.nextCheckpoint()
}

func (s *squad) lengthAfter(track *course.Track, progress course.Progress, checkpoint int) (length float64) {
	// Segments may loop without ever finishing.
	for left := (len(s.stages) + 1) * min(track.Laps(), 1000); left > 0 && checkpoint != none; left-- {
		if track.Pass(&progress, checkpoint, 0); progress.Finished() {
			break
		}
		length, checkpoint = length+s.stages[checkpoint].length, s.stages[checkpoint].next
	}
	return length
}
