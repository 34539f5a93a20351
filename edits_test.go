package throng_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

// A storm changes a scene at random, and remembers what it should now be.
type storm struct {
	rig
	randomWorld
	random  *rand.Rand
	goals   []throng.Goal
	edges   map[[2]int64]bool // closed
	nodes   map[int64]bool    // closed
	handles []throng.Handle
}

func newStorm(t *testing.T, seed uint64) *storm {
	random := rand.New(rand.NewPCG(seed, 11))
	s := &storm{randomWorld: newRandomWorld(random), random: random, edges: map[[2]int64]bool{}, nodes: map[int64]bool{}}
	s.settings.Kinds = append(s.settings.Kinds, throng.DefaultKind())
	s.settings.Path.MoveToPath = throng.Placement(seed % 2)
	s.settings.Path.Invert = seed%10 == 4
	s.settings.SearchBudget = []int{0, 0, 25}[seed%3]
	s.rig = s.start(t)
	s.goals = []throng.Goal{
		{Targets: scatter(random, 3, 10)},
		{Mode: throng.ModeRandom, Targets: scatter(random, 3, 10), GoNearest: true},
		{Mode: throng.ModeRandom, Targets: scatter(random, 300, 10)},
		{Mode: throng.ModePosition, Targets: scatter(random, 1, 10), GoNearest: seed%4 < 2},
	}
	if seed%5 == 0 {
		race := &course.Course{}
		for _, at := range scatter(random, 3, 10) {
			race.Add(course.Checkpoint{Position: at, Radius: 2})
		}
		race.Checkpoints[1].Normal = &vec{X: 1}
		s.must(s.SetCourse(race))
		s.goals = append(s.goals, throng.Goal{Mode: throng.ModeCourse})
	}
	for i, goal := range s.goals {
		s.must(s.SetGoal(i, goal))
	}
	s.spawn(30)
	return s
}

func (s *storm) spawn(count int) {
	batch := throng.Particles{Positions: scatter(s.random, count, 10), Targets: scatter(s.random, count, 10)}
	for range count {
		batch.Goals, batch.Kinds = append(batch.Goals, s.random.IntN(len(s.goals))), append(batch.Kinds, s.random.IntN(2))
		batch.HasTargets, batch.Starts = append(batch.HasTargets, s.random.IntN(3) > 0), append(batch.Starts, s.Time()+s.random.NormFloat64())
	}
	s.handles = append(s.handles, s.add(batch)...)
}

func (s *storm) edit() {
	g, random := &s.randomWorld.graph, s.random
	row, one := random.IntN(len(g.Points)), s.handles[random.IntN(len(s.handles)):][:1]
	edge := g.Edges[random.IntN(len(g.Edges))]
	switch pair := [2]int64{edge.From, edge.To}; random.IntN(13) {
	case 0:
		g.Points[row] = g.Points[row].Add(scatter(random, 1, 0.5)[0])
	case 1:
		g.Channels["penalty"][row] = random.Float64() * 5
	case 2:
		g.Channels["tag"][row] = float64(random.IntN(4))
	case 3:
		s.edges[pair] = !s.edges[pair]
		s.must(s.SetEdgesOpen(0, !s.edges[pair], pair))
	case 4:
		id := int64(row % 6)
		s.nodes[id] = !s.nodes[id]
		s.must(s.SetWaypointsOpen(0, !s.nodes[id], id))
	case 5:
		i := random.IntN(4)
		s.goals[i].Targets[0] = scatter(random, 1, 10)[0]
		s.must(s.SetGoal(i, s.goals[i]))
	case 6:
		s.must(s.AssignGoal(one, random.IntN(len(s.goals))))
	case 7:
		s.must(s.AssignKind(one, random.IntN(2)))
	case 8:
		s.must(s.Retarget(one, scatter(random, 1, 10)))
	case 9:
		gone := one[0]
		s.must(s.Remove([]throng.Handle{gone}))
		s.handles = slices.DeleteFunc(s.handles, func(h throng.Handle) bool { return h == gone })
		s.spawn(1)
	case 10:
		if !s.edges[pair] {
			g.Edges = slices.DeleteFunc(g.Edges, func(e throng.Edge) bool { return e == edge })
			delete(s.edges, pair)
		}
	case 11:
		s.settings.Path.Smooth = !s.settings.Path.Smooth
		s.must(s.SetSettings(s.t.Context(), s.settings))
	case 12:
		s.must(s.SetSpeedScales(one, []float64{0.5 + random.Float64()/2}))
	}
	s.rig.graph(*g)
}

// fresh returns a new engine for the scene as it now is.
func (s *storm) fresh(t *testing.T) rig {
	w := s.randomWorld
	w.settings.SearchBudget, w.settings.Path.Invert, w.settings.Workers = 0, false, 1
	r := w.start(t)
	for i, goal := range s.goals[:4] {
		r.must(r.SetGoal(i, goal))
	}
	for pair := range maps.Keys(s.edges) {
		r.must(r.SetEdgesOpen(0, !s.edges[pair], pair))
	}
	for id, closed := range s.nodes {
		r.must(r.SetWaypointsOpen(0, !closed, id))
	}
	return r
}

// checkRoutes compares the field, and the rest of each route, with a fresh engine's.
func (s *storm) checkRoutes(t *testing.T) {
	fresh := s.fresh(t)
	defer fresh.Close()
	got, err := s.Field(t.Context(), 0, 0)
	s.must(err)
	want, err := fresh.Field(t.Context(), 0, 0)
	s.must(err)
	if !slices.Equal(got[0], want[0]) {
		t.Fatalf("the field is\n%v, want\n%v", got, want)
	}
	if s.settings.SearchBudget > 0 || s.settings.Path.Invert || s.settings.Cost.Turn != nil {
		return
	}
	// Without turn costs, any part of a cheapest route is a cheapest route.
	points := s.randomWorld.graph.Points
	fresh.must(fresh.SetGoal(3, throng.Goal{Mode: throng.ModePosition}))
	for _, h := range s.handles {
		state, route := s.state(h), s.route(h)
		if state.Kind != 1 || state.Goal == 4 || !route.Found || route.Partial || len(route.Waypoints) < 3 || route.Waypoints[1] < 2 {
			continue
		}
		twin := fresh.add(throng.Particles{Positions: []vec{points[route.Waypoints[1]]}, Targets: []vec{route.End}, Goals: []int{3}, Kinds: []int{1}})
		rest := route.Cost - points[route.Waypoints[0]].Dist(points[route.Waypoints[1]])
		if s.settings.Cost.PenaltyChannel != "" {
			rest -= max(s.randomWorld.graph.Channels["penalty"][route.Waypoints[1]], 0)
		}
		if best := fresh.route(twin[0]); math.Abs(rest-best.Cost) > 1e-5*route.Cost {
			t.Fatalf("%+v has route %+v, but there is %+v", state, route, best)
		}
	}
}

func TestRandomEdits(t *testing.T) {
	for seed := range uint64(30) {
		t.Run("", func(t *testing.T) {
			s := newStorm(t, seed)
			for range 80 {
				s.edit()
				before := map[throng.Handle]throng.State{}
				for _, h := range s.handles {
					if state := s.state(h); state.Heading != (vec{}) || s.settings.Path.MoveToPath == throng.WalkToPath {
						before[h] = state
					}
				}
				dt := s.random.Float64() / 2
				s.run(1, dt)
				for h, was := range before {
					if now := s.state(h); !(now.Position.Dist(was.Position) <= dt+1e-5) || math.IsNaN(now.PathPercent) {
						t.Fatalf("in %v s, %+v became %+v", dt, was, now)
					}
				}
				s.checkRoutes(t)
			}
			s.run(400, 1)
			if counts := s.Counts(); !counts.Done() {
				t.Fatalf("long after the last edit: %+v", counts)
			}
		})
	}
}
