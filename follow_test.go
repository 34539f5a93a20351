package throng_test

import (
	"math"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/crowd"
)

// hairpin runs out along y = 0 and back along y = 2, with a waypoint every unit.
func hairpin() throng.Graph {
	var points []vec
	for x := range 11 {
		points = append(points, vec{X: float64(x)})
	}
	for x := range 11 {
		points = append(points, vec{X: float64(10 - x), Y: 2})
	}
	return chain(points...)
}

// eachKindOfRoute runs a test with a particle that walks the hairpin, by each
// means that the engine has of leading it.
func eachKindOfRoute(t *testing.T, test func(t *testing.T, r rig, h throng.Handle)) {
	start, end := vec{}, vec{Y: 2}
	for name, adjust := range map[string]func(*throng.Settings){
		"field":                  func(*throng.Settings) {},
		"own":                    func(*throng.Settings) {},
		"random":                 func(*throng.Settings) {},
		"smooth":                 func(s *throng.Settings) { s.Path.Smooth = true },
		"turns":                  func(s *throng.Settings) { s.Cost.Turn = new(cost.DefaultTurn()) },
		"budget":                 func(s *throng.Settings) { s.SearchBudget = 4 },
		"invert":                 func(s *throng.Settings) { s.Path.Invert, s.Path.MoveToPath = true, throng.SnapToPath },
		"own smooth on a budget": func(s *throng.Settings) { s.Path.Smooth, s.SearchBudget = true, 4 },
	} {
		t.Run(name, func(t *testing.T) {
			r := crowdRig(t, adjust).graph(hairpin())
			goal, batch := throng.Goal{Targets: []vec{end}}, throng.Particles{Positions: []vec{start}}
			switch name {
			case "own", "own smooth on a budget":
				goal, batch.Targets = throng.Goal{Mode: throng.ModePosition}, goal.Targets
			case "random":
				goal.Mode = throng.ModeRandom
			case "invert":
				goal.Targets, batch.Positions = batch.Positions, goal.Targets
			}
			r.must(r.SetGoal(0, goal))
			h := r.add(batch)[0]
			r.watch(3)
			test(t, r, h)
			r.expectNear(h, throng.Arrived, end, 0.25)
		})
	}
}

func (r rig) push(h throng.Handle, by vec) {
	r.t.Helper()
	r.must(r.Push([]throng.Handle{h}, []vec{by}))
}

// furthestX finishes the run, and returns the greatest x that a particle reaches.
func (r rig) furthestX(h throng.Handle) (x float64) {
	r.t.Helper()
	if arrivals := r.finish(40, func() { x = max(x, r.position(h).X) }); len(arrivals) != 1 {
		r.t.Errorf("arrivals: %v", arrivals)
	}
	return x
}

func TestPushBesideALaterLegSkipsNothing(t *testing.T) {
	eachKindOfRoute(t, func(t *testing.T, r rig, h throng.Handle) {
		r.push(h, vec{Y: 2})
		if x := r.furthestX(h); x < 8.9 {
			t.Errorf("it turned back at x = %v", x)
		}
	})
}

func TestPushFarOffRejoins(t *testing.T) {
	eachKindOfRoute(t, func(t *testing.T, r rig, h throng.Handle) {
		r.push(h, vec{Y: 12})
		if x := r.furthestX(h); x > 4 {
			t.Errorf("it went on to x = %v", x)
		}
	})
}

func TestPushBehindAWallRejoins(t *testing.T) {
	eachKindOfRoute(t, func(t *testing.T, r rig, h throng.Handle) {
		r.must(r.SetWalls(fence(vec{X: -5, Y: 1}, vec{X: 9, Y: 1})))
		r.watch(1)
		r.push(h, vec{Y: 1.5})
		if x := r.furthestX(h); x > 6 {
			t.Errorf("it went on to x = %v", x)
		}
	})
}

func TestPushIntoAClosedRoomAndOut(t *testing.T) {
	eachKindOfRoute(t, func(t *testing.T, r rig, h throng.Handle) {
		r.must(r.SetWalls(fence(vec{Y: -2}, vec{X: 9, Y: -2}, vec{X: 9, Y: -4}, vec{Y: -4}, vec{Y: -2})))
		r.push(h, vec{Y: -3})
		if r.watch(1); r.state(h).Status != throng.NoPath {
			t.Errorf("walled in, it is %v", r.state(h).Status)
		}
		r.push(h, vec{Y: 3})
		r.watch(1)
		r.furthestX(h)
	})
}

func TestDoorStopsACrowdUntilItOpens(t *testing.T) {
	eachKindOfRoute(t, func(t *testing.T, r rig, h throng.Handle) {
		r.must(r.SetEdgesOpen(0, false, [2]int64{7, 8}))
		if r.watch(10); r.position(h).X > 7.01 || r.state(h).Status != throng.NoPath {
			t.Errorf("with the door shut it is %+v", r.state(h))
		}
		r.must(r.SetEdgesOpen(0, true, [2]int64{7, 8}))
		r.watch(1)
		r.furthestX(h)
	})
}

func TestWaypointsMoveUnderACrowd(t *testing.T) {
	eachKindOfRoute(t, func(t *testing.T, r rig, h throng.Handle) {
		for range 40 {
			g := hairpin()
			for i := 5; i < 17; i++ {
				g.Points[i].X += r.Time() - 3
			}
			r.graph(g).watch(crowdStep)
		}
		if x := r.furthestX(h); x < 10.8 {
			t.Errorf("it turned back at x = %v", x)
		}
	})
}

func TestLongStepsKeepToTheRoute(t *testing.T) {
	eachKindOfRoute(t, func(_ *testing.T, r rig, _ throng.Handle) {
		r.must(r.SetWalls(fence(vec{X: -5, Y: 1}, vec{X: 9, Y: 1})))
		r.adjust(func(s *throng.Settings) { s.Travel.Speed = 500 })
		r.finish(2)
	})
}

func TestTeleportInACrowd(t *testing.T) {
	r := crowdRig(t, settleAt(0.6, false)).graph(line()).targets(vec{X: 20})
	h := r.addOne(vec{X: 18})
	r.watch(4)
	r.must(r.Teleport([]throng.Handle{h}, []vec{{X: 10, Y: 3}}))
	r.watch(1)
	r.expect(h, throng.Moving, vec{X: 10, Y: 2})
	if arrivals := r.finish(15); len(arrivals) != 1 {
		t.Errorf("arrivals: %v", arrivals)
	}
}

func TestNoWalkToAnEntryOrATargetGoesThroughAWall(t *testing.T) {
	r := crowdRig(t).graph(hairpin()).targets(vec{Y: 0.9})
	r.must(r.SetWalls(fence(vec{X: -5, Y: 0.6}, vec{X: 9, Y: 0.6})))
	above, below := r.addOne(vec{X: 5, Y: 0.9}), r.addOne(vec{X: 0, Y: 0.3})
	if entry := r.route(above).Waypoints[0]; entry != 16 {
		t.Errorf("its entry is waypoint %d", entry)
	}
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{Y: 0.9}}, Radii: []float64{0.5}, RemoveOnArrival: true}))
	if arrivals := r.finish(30); len(arrivals) != 2 || arrivals[1].Handle != below || arrivals[1].Time < 18 {
		t.Errorf("arrivals: %v", arrivals)
	}
}

func TestWalledInParticleLeavesWhenTheWallsGo(t *testing.T) {
	r := crowdRig(t).graph(line()).targets(vec{X: 20})
	r.must(r.SetWalls(fence(vec{X: 14, Y: -1}, vec{X: 16}, vec{X: 14, Y: 1}, vec{X: 14, Y: -1})))
	h := r.addOne(vec{X: 15})
	r.watch(1)
	r.expect(h, throng.NoPath, vec{X: 15})
	r.must(r.SetWalls(nil))
	r.finish(20)
	r.expectNear(h, throng.Arrived, vec{X: 20}, 0.25)
}

func TestTargetInsideWalls(t *testing.T) {
	for radius, want := range map[float64]throng.Status{0: throng.NoPath, 2: throng.Arrived} {
		r := crowdRig(t).graph(line())
		r.must(r.SetWalls(fence(vec{X: 24, Y: -1}, vec{X: 26}, vec{X: 24, Y: 1}, vec{X: 24, Y: -1})))
		r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 25}}, Radii: []float64{radius}}))
		h := r.addOne(vec{X: 10})
		if r.finish(15); r.state(h).Status != want {
			t.Errorf("with radius %v it is %+v", radius, r.state(h))
		}
	}
}

func TestBirthsAndStartsInACrowd(t *testing.T) {
	r := crowdRig(t).graph(line())
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 20}}, RemoveOnArrival: true}))
	h := r.add(throng.Particles{Positions: make([]vec, 3), Births: []float64{0, 4, 8}, Starts: []float64{2, 0, 9}})
	r.watch(1.5)
	r.expect(h[0], throng.Waiting, vec{})
	arrivals := r.finish(30)
	for i, start := range []float64{2, 4, 9} {
		if len(arrivals) != 3 || math.Abs(arrivals[i].Time-start-19.75) > 0.01 {
			t.Fatalf("arrivals: %v", arrivals)
		}
	}
}

func TestCrowdChasesMovingTargets(t *testing.T) {
	r := crowdRig(t).graph(lattice(20, 20, 1.5))
	r.add(throng.Particles{Positions: lattice(4, 4, 0).Points})
	var targets []vec
	move := func() {
		targets = []vec{{X: 19 - r.Time()/4, Y: 10}, {X: 2, Y: 15 + r.Time()/8}}
		r.must(r.SetGoal(0, throng.Goal{Targets: targets, RemoveOnArrival: true}))
	}
	move()
	r.finish(35, func() {
		for _, a := range r.Arrivals() {
			r.expectNear(a.Handle, throng.Arrived, targets[a.Target], 0.25)
		}
		move()
	})
}

func TestCrowdRunsACourse(t *testing.T) {
	r := crowdRig(t).graph(lattice(20, 12, 1.5))
	track := &course.Course{}
	track.Add(course.Checkpoint{Position: vec{X: 2, Y: 2}, Radius: 3})
	track.Add(course.Checkpoint{Position: vec{X: 15.5, Y: 2}, Radius: 1, Normal: &vec{X: 1}})
	track.Add(course.Checkpoint{Position: vec{X: 15, Y: 10}, Radius: 1})
	track.Add(course.Checkpoint{Position: vec{X: 2, Y: 9}, Radius: 2})
	r.must(r.SetCourse(track))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse, RemoveOnArrival: true}))
	r.add(throng.Particles{Positions: lattice(5, 5, 0).Points})
	if arrivals := r.finish(90); len(arrivals) != 25 {
		t.Errorf("%d finished", len(arrivals))
	}
}

func TestParticlePlacedAtItsTargetArrivesAtItsStart(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Avoidance, s.Path.RelativePosition = new(crowd.DefaultSettings()), 100 })
	h := r.graph(line()).targets(vec{X: 20, Y: 5}).add(throng.Particles{Positions: []vec{{}}, Starts: []float64{1}})[0]
	r.run(12, 0.1)
	r.expect(h, throng.Arrived, vec{X: 20, Y: 5})
}

func TestCurveThroughAWallIsStraightened(t *testing.T) {
	for _, placement := range []throng.Placement{throng.SnapToPath, throng.WalkToPath} {
		r := newRig(t, func(s *throng.Settings) {
			s.Avoidance, s.Path.Smooth, s.Path.MoveToPath = new(crowd.DefaultSettings()), true, placement
		})
		r.graph(chain(vec{}, vec{X: 20}, vec{X: 20, Y: 20}, vec{X: 40, Y: 20})).targets(vec{X: 40, Y: 20})
		// The curves swing out by about 1.5, to y < 0 and to x > 20.
		r.must(r.SetWalls([]throng.Wall{{{X: -5, Y: -0.6}, {X: 20.6, Y: -0.6}}, {{X: 20.6, Y: -0.6}, {X: 20.6, Y: 19}}}))
		h := r.addOne(vec{})
		if r.run(900, 0.1); !r.state(h).Arrived {
			t.Errorf("placement %d: %+v", placement, r.state(h))
		}
	}
}

func TestRacerReachesASphereWithAHiddenCentre(t *testing.T) {
	r, h := sprint(t, line(), func(s *throng.Settings) { s.Avoidance = new(crowd.DefaultSettings()) }, vec{},
		course.Checkpoint{Position: vec{X: 20, Y: 6}, Radius: 3})
	r.must(r.SetWalls([]throng.Wall{{{X: -50, Y: 5}, {X: 50, Y: 5}}}))
	if r.run(300, 0.1); !r.state(h).Arrived {
		t.Errorf("%+v", r.state(h))
	}
}

func TestRacerPushedBehindAWallBeforeAGateRejoins(t *testing.T) {
	g := chain(vec{X: 8, Y: 3}, vec{X: -3, Y: 1}, vec{}, vec{X: 20})
	r, h := sprint(t, g, func(s *throng.Settings) { s.Avoidance = new(crowd.DefaultSettings()) }, vec{},
		course.Checkpoint{Position: vec{X: 10}, Radius: 1, Normal: &vec{X: 1}})
	r.must(r.SetWalls([]throng.Wall{{{X: 2, Y: 1}, {X: 30, Y: 1}}}))
	r.run(50, 0.1)
	r.must(r.Push([]throng.Handle{h}, []vec{{Y: 2}}))
	if r.run(400, 0.1); !r.state(h).Arrived {
		t.Errorf("%+v", r.state(h))
	}
}
