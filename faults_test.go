package throng_test

import (
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
)

// These tests each hold a fault that came from two features meeting. Most were
// found by the random test in internal/mixed.

func square() throng.Graph {
	return throng.Graph{Points: []vec{{}, {X: 2}, {Y: 2}, {X: 2, Y: 2}}, ConnectRadius: 2.1}
}

func avoid(s *throng.Settings) { s.Avoidance = new(crowd.DefaultSettings()) }

func TestFieldSeesWallsWithoutAnUpdate(t *testing.T) {
	g := square()
	r := newRig(t, avoid).graph(g).targets(vec{X: 2})
	r.must(r.SetWalls([]throng.Wall{{{X: 1, Y: -1}, {X: 1, Y: 1}}}))
	for _, when := range []string{"after SetWalls", "after a waypoint moved"} {
		field, err := r.Field(t.Context(), 0, 0)
		if r.must(err); field[0][0].Next != 2 {
			t.Errorf("%s, waypoint 0 leads to %d, and not round the wall", when, field[0][0].Next)
		}
		g.Points[3].X = 1.9
		r.graph(g)
	}
}

func budgetOf(waypoints int) func(*throng.Settings) {
	return func(s *throng.Settings) { s.SearchBudget = waypoints }
}

func TestNobodyBridgesFromAnOldExitUnderABudget(t *testing.T) {
	var bend []vec
	for y := range 30 {
		bend = slices.Insert(bend, y, vec{Y: float64(y)}, vec{X: 10, Y: float64(y)})
	}
	r := newRig(t, nil).graph(chain(bend...)).targets(vec{})
	arrived, walking := r.addOne(vec{}), r.addOne(vec{Y: 2})
	r.adjust(budgetOf(2))
	r.targets(vec{X: 10})
	for range 200 {
		r.run(1, 0.5)
		for _, h := range []throng.Handle{arrived, walking} {
			if at := r.state(h).Position; at.X > 0.01 && at.X < 9.99 && at.Y < 28.99 {
				t.Fatalf("at %v s a particle cuts across the bend, at %v", r.Time(), at)
			}
		}
	}
	r.expect(arrived, throng.Arrived, vec{X: 10})
	r.expect(walking, throng.Arrived, vec{X: 10})
}

func TestNobodyPassesAClosedDoorUnderABudget(t *testing.T) {
	for name, test := range map[string]struct {
		invert bool
		walked float64 // before the door closes; below 0 if it is born after that
	}{
		"just on the edge":            {false, 1.1},
		"inverted":                    {true, 0.5},
		"inverted, from an old field": {true, -1},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, func(s *throng.Settings) { s.Path.Invert = test.invert }).graph(lattice(4, 4, 1.1)).targets(vec{X: 3})
			h := r.addOne(vec{})
			r.run(1, max(test.walked, 0))
			r.adjust(budgetOf(1))
			if r.must(r.SetEdgesOpen(0, false, [2]int64{1, 2})); test.walked < 0 {
				h = r.addOne(vec{})
			}
			for range 400 {
				r.run(1, 0.1)
				if at := r.state(h).Position; at.X > 1.2 && at.X < 1.8 && at.Y < 0.99 {
					t.Fatalf("at %v s it is in the door, at %v", r.Time(), at)
				}
			}
			if status := r.state(h).Status; status != throng.Arrived {
				t.Errorf("it is %v", status)
			}
		})
	}
}

func TestReadingBeforeAnEditChangesNoPathPercent(t *testing.T) {
	for name, edit := range map[string]func(rig){
		"a door":   func(r rig) { r.must(r.SetEdgesOpen(0, false, [2]int64{2, 3})) },
		"a target": func(r rig) { r.targets(vec{X: 3.3}) },
	} {
		percent := func(read bool) float64 {
			r := newRig(t, nil).graph(lattice(4, 2, 1.1)).targets(vec{X: 3})
			h := r.addOne(vec{})
			r.adjust(budgetOf(1))
			if r.run(1, 0.5); read {
				r.state(h)
			}
			edit(r)
			return r.state(h).PathPercent
		}
		if unread, read := percent(false), percent(true); unread != read {
			t.Errorf("after %s changed, the path percent is %v, or %v if it was read before", name, unread, read)
		}
	}
}

func TestAParticleWhoseEdgeIsGoneMakesForTheNearestWaypoint(t *testing.T) {
	g := throng.Graph{Points: []vec{{}, {X: 4}, {X: 8}, {Y: 4}, {X: 4, Y: 5}, {X: 8, Y: 4}}, ConnectRadius: 4.5}
	r := newRig(t, nil).graph(g).targets(vec{X: 9, Y: 5})
	h := r.addOne(vec{Y: 4})
	g.ConnectRadius = 4.1 // which cuts off the waypoint that it was bound for
	r.graph(g).run(1, 30)
	r.expect(h, throng.Arrived, vec{X: 9, Y: 5})
}

func TestAParticleOutOfSightIsRoutedOnceItCanBe(t *testing.T) {
	for name, free := range map[string]func(rig, throng.Handle){
		"pushed out": func(r rig, h throng.Handle) { r.must(r.Push([]throng.Handle{h}, []vec{{X: 3}})) },
		"snapped": func(r rig, _ throng.Handle) {
			r.adjust(func(s *throng.Settings) { s.Path.MoveToPath = throng.SnapToPath })
		},
	} {
		r := newRig(t, func(s *throng.Settings) { avoid(s); s.Path.MoveToPath = throng.WalkToPath }).graph(square()).targets(vec{X: 2})
		wall := []throng.Wall{{{X: -1, Y: -50}, {X: -1, Y: 50}}}
		if name == "snapped" {
			r.must(r.SetWalls(wall))
		}
		h := r.addOne(vec{X: -2})
		r.must(r.SetWalls(wall))
		r.update()
		r.expect(h, throng.NoPath, vec{X: -2})
		free(r, h)
		if r.update(); r.state(h).Status != throng.Moving {
			t.Errorf("%s, it is %v", name, r.state(h).Status)
		}
	}
}

func noAvoidance(s *throng.Settings) { s.Avoidance = nil }
func stayOffPath(s *throng.Settings) { s.Path.MoveToPath = throng.StayOffPath }
func trail(s *throng.Settings)       { s.Travel.VelocityBlend = 5 }

func TestATrailingParticleArrivesWhenTrailingEnds(t *testing.T) {
	for name, end := range map[string]func(*throng.Settings){"StayOffPath": stayOffPath, "avoidance": avoid} {
		r := newRig(t, trail).graph(square()).targets(vec{X: 2})
		r.addOne(vec{})
		r.run(21, 0.1)
		r.adjust(end)
		if arrivals, _ := r.run(30, 0.1); len(arrivals) != 1 || !r.Counts().Done() {
			t.Errorf("after %s began: arrivals %v, and %+v", name, arrivals, r.Counts())
		}
	}
}

func TestAvoidanceBeginsWhereParticlesAreShown(t *testing.T) {
	for name, apart := range map[string]func(*throng.Settings){"StayOffPath": stayOffPath, "trailing": trail} {
		r := newRig(t, apart).graph(square()).targets(vec{X: 2, Y: 2})
		h := r.addOne(vec{})
		r.run(20, 0.1)
		before := r.state(h).Position
		r.adjust(func(s *throng.Settings) { avoid(s); s.Path.MoveToPath = throng.WalkToPath })
		if r.run(1, 0.01); r.state(h).Position.Dist(before) > 0.011 {
			t.Errorf("after %s, it jumped from %v to %v", name, before, r.state(h).Position)
		}
	}
}

func TestSwitchingAvoidanceTellsNoArrivalAgain(t *testing.T) {
	r := newRig(t, avoid).graph(square()).targets(vec{X: 2})
	h := r.addOne(vec{})
	arrivals, _ := r.run(30, 0.1)
	at := r.state(h).Position
	for _, change := range []func(*throng.Settings){noAvoidance, func(s *throng.Settings) { s.Seed++ }, avoid, noAvoidance} {
		r.adjust(change)
		more, _ := r.run(10, 0.1)
		arrivals = append(arrivals, more...)
		r.expect(h, throng.Arrived, at)
	}
	if len(arrivals) != 1 {
		t.Errorf("the arrivals are %v", arrivals)
	}
}

func TestALongStepFlingsNobodyAway(t *testing.T) {
	target := vec{X: 2, Y: 2}
	r := newRig(t, avoid).graph(square()).targets(target)
	handles := r.add(throng.Particles{Positions: []vec{{}, {}, {X: 2}, {Y: 2}}})
	r.run(20, 0.1)
	r.run(1, 60)
	for _, h := range handles {
		if at := r.state(h).Position; at.Dist(target) > 4 {
			t.Errorf("a particle is at %v, in a scene 2 wide", at)
		}
	}
}

func TestLargeDiscsSeeEachOtherInTime(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { avoid(s); s.Avoidance.Radius, s.Travel.Speed = 16, 96 })
	ends := []vec{{X: -160}, {X: 160}}
	r.must(r.graph(chain(ends...)).SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
	h := r.add(throng.Particles{Positions: ends, Targets: []vec{ends[1], ends[0]}})
	for range 900 {
		if r.run(1, 1./30); r.state(h[0]).Position.Dist(r.state(h[1]).Position) < 0.99*32 {
			t.Fatalf("they overlap at %v s", r.Time())
		}
	}
	if counts := r.Counts(); counts.Arrived != 2 {
		t.Errorf("%+v", counts)
	}
}

func TestAnInvertedRouteSeesAWaypointCloseOnAOneWayEdge(t *testing.T) {
	g := line()
	g.Edges[0].OneWay = true
	r := newRig(t, func(s *throng.Settings) { s.Path.Invert = true }).graph(g).targets(vec{X: 20})
	h := r.addOne(vec{})
	r.run(1, 1)
	r.must(r.SetWaypointsOpen(0, false, 0))
	r.run(1, 30)
	r.expect(h, throng.NoPath, vec{X: 19})
}

func TestAStuckParticleTakesANearerWaypointThatOpens(t *testing.T) {
	g := throng.Graph{Points: []vec{{}, {X: 2}, {X: -3}}, Edges: []throng.Edge{{From: 0, To: 1}}}
	r := newRig(t, func(s *throng.Settings) { s.Path.MoveToPath = throng.WalkToPath }).graph(g).targets(vec{X: -3})
	r.must(r.SetWaypointsOpen(0, false, 0))
	h := r.addOne(vec{X: -1})
	r.targets(vec{X: 2}).update()
	r.expect(h, throng.NoPath, vec{X: -1})
	r.must(r.SetWaypointsOpen(0, true, 0))
	r.run(1, 5)
	r.expect(h, throng.Arrived, vec{X: 2})
}

func TestANewKindHasItsOwnSpeedWhileItsRouteIsFound(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) {
		s.Kinds = append(s.Kinds, throng.DefaultKind())
		s.Kinds[0].TagSpeeds = slices.Repeat([]float64{3}, cost.Tags)
	}).graph(chain(vec{}, vec{X: 10}, vec{X: 20}, vec{X: 30}, vec{X: 40})).targets(vec{X: 40})
	h := r.add(throng.Particles{Positions: []vec{{}, {}}})[0]
	r.run(1, 1)
	r.adjust(budgetOf(1))
	r.must(r.AssignKind([]throng.Handle{h}, 1))
	r.run(1, 1)
	r.expect(h, throng.Moving, vec{X: 4})
}
