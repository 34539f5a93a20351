package scenario

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
)

// features are what the sweep tries, alone and in pairs: the scenarios, and what none of them has.
// A pair is applied in this order, so those that choose a mode come before those that split
// the goal. Wherever a feature has a number of things, it has as many as the scene has targets.
var features = slices.Concat([]variation{
	{name: "flee", apply: func(s *Scene) { s.Goals[0].Mode, s.Goals[0].SafeDistance = throng.ModeFlee, 12 }},
	{name: "follow", apply: (*Scene).follow},
	{name: "lines", apply: (*Scene).widenTargets},
	{name: "stops", apply: (*Scene).giveStops},
	{name: "islands", apply: func(s *Scene) { s.Graph.ConnectRadius, s.Goals[0].GoNearest = 1.05, true }},
}, all, []variation{
	{name: "goals", apply: (*Scene).splitGoal},
	{name: "kinds", apply: (*Scene).dealKinds},
	{name: "swing", apply: (*Scene).swingDoor},
	{name: "limit", apply: func(s *Scene) { s.Settings.SearchBudget = 10_000 }},
	{name: "keep", apply: func(s *Scene) { s.Settings.KeepRoutes = 50 }},
	{name: "spread", apply: func(s *Scene) { s.Settings.Path.Spread = 0.3 }},
	{name: "blend", apply: func(s *Scene) { s.Settings.Travel.VelocityBlend = 30 }},
	{name: "invert", apply: func(s *Scene) { s.Settings.Path.Invert = true }},
	{name: "midway", apply: func(s *Scene) { s.Settings.Path.RelativePosition = 30 }},
	{name: "attach", apply: func(s *Scene) { s.Settings.Path.Attach = throng.AttachToEdge }},
	{name: "surface", apply: func(s *Scene) { s.Graph.Surface = true }},
	{name: "straighten", apply: func(s *Scene) { s.Settings.Path.Straighten, s.Walls = true, s.anyWalls(s.Waypoints/100) }},
	{name: "building", apply: (*Scene).moveWall},
	{name: "counting", apply: func(s *Scene) { s.Settings.CountEdges = true }},
	{name: "congestion", apply: (*Scene).congest},
	{name: "counters", apply: (*Scene).layCounters},
	{name: "penalties", apply: (*Scene).changePenalties},
	{name: "births", apply: (*Scene).staggerBirths},
	{name: "teleport", apply: func(s *Scene) { s.editSome((*throng.Engine).Teleport) }},
	{name: "retarget", apply: func(s *Scene) { s.editSome((*throng.Engine).Retarget) }},
	{name: "reading", apply: func(s *Scene) { s.editSome(readStates) }},
	{name: "snapshots", apply: func(s *Scene) {
		var snapshot throng.Snapshot
		s.eachFrame(func(r *Run) error { return r.Engine.Snapshot(&snapshot) })
	}},
})

// follow makes the first particles the targets.
func (s *Scene) follow() {
	s.Goals[0].Targets = nil
	for id := range s.Targets {
		s.Goals[0].Follow = append(s.Goals[0].Follow, int64(id))
	}
}

// anyWalls returns short walls, scattered over the ground.
func (s *Scene) anyWalls(count int) (walls []throng.Wall) {
	for _, at := range s.Scatter(nil, count) {
		walls = append(walls, throng.Wall{at, at.Add(throng.Vec{X: 3, Y: s.jitter(3)})})
	}
	return walls
}

func (s *Scene) widenTargets() {
	s.Goals[0].Targets = nil
	for _, line := range s.anyWalls(s.Targets) {
		s.Goals[0].Lines = append(s.Goals[0].Lines, line)
	}
}

// giveStops sends every particle to three of the targets in turn.
func (s *Scene) giveStops() {
	places := s.Scatter(nil, s.Targets)
	s.Goals[0] = throng.Goal{Mode: throng.ModeStops}
	s.eachFrame(func(r *Run) error {
		if r.Frame > 0 {
			return nil
		}
		handles, stops := make([]throng.Handle, r.Engine.Len()), make([][]throng.Stop, r.Engine.Len())
		for row := range handles {
			handles[row] = r.Engine.Handle(row)
			for range 3 {
				stops[row] = append(stops[row], throng.Stop{Position: places[s.random.IntN(len(places))], Dwell: 0.1})
			}
		}
		return r.Engine.SetStops(handles, stops)
	})
}

// dealKinds makes kinds that all have different costs.
func (s *Scene) dealKinds() {
	s.Settings.Kinds = slices.Repeat(s.Settings.Kinds, s.Targets)
	for i := range s.Settings.Kinds {
		s.Settings.Kinds[i].TagCostMultipliers = slices.Repeat([]float64{float64(1 + i)}, cost.Tags)
	}
	s.eachBatch(func(batch *throng.Particles, first int) {
		batch.Kinds = deal(batch.Kinds[:0], first, len(batch.Positions), s.Targets)
	})
}

// moveWall replaces one of many walls in each frame.
func (s *Scene) moveWall() {
	s.Walls = s.anyWalls(s.Waypoints / 100)
	s.eachFrame(func(r *Run) error {
		return cmp.Or(r.Engine.RemoveWalls([]throng.Wall{r.Engine.Walls()[0]}), r.Engine.AddWalls(s.anyWalls(1)))
	})
}

func (s *Scene) congest() {
	if s.Settings.Congestion = (&throng.Congestion{Interval: 0.25}); s.Settings.Avoidance == nil {
		s.Settings.Travel.JamDensity = 4
	}
}

func (s *Scene) layCounters() {
	var counters []throng.Counter
	for _, line := range s.anyWalls(s.Targets) {
		counters = append(counters, throng.Counter{Line: line})
	}
	s.eachFrame(func(r *Run) error { return r.Engine.SetCounters(counters) })
}

// changePenalties gives another waypoint a penalty in each frame.
func (s *Scene) changePenalties() {
	s.eachFrame(func(r *Run) error {
		return r.Engine.SetWaypointPenalties(0, []int64{s.random.Int64N(int64(s.Waypoints))}, []float64{2})
	})
}

// staggerBirths has half of the particles born during the first two seconds.
func (s *Scene) staggerBirths() {
	s.eachBatch(func(batch *throng.Particles, _ int) {
		batch.Births = batch.Births[:0]
		for range batch.Positions {
			batch.Births = append(batch.Births, max(s.jitter(2), 0))
		}
	})
}

// editSome hands one particle in a thousand to a call in each frame, with a place for each.
func (s *Scene) editSome(edit func(*throng.Engine, []throng.Handle, []throng.Vec) error) {
	handles, places := make([]throng.Handle, (s.Particles+999)/1000), []throng.Vec(nil)
	s.eachFrame(func(r *Run) error {
		for i := range handles {
			handles[i] = r.Engine.Handle(s.random.IntN(r.Engine.Len()))
		}
		places = s.Scatter(places[:0], len(handles))
		return edit(r.Engine, handles, places)
	})
}

func readStates(e *throng.Engine, handles []throng.Handle, _ []throng.Vec) error {
	for _, h := range handles {
		if _, err := e.State(h); err != nil {
			return err
		}
	}
	return nil
}
