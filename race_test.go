package throng_test

import (
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/crowd"
)

// circuit is a closed course round a 12 by 12 lattice, with a near and a far branch.
func circuit() *course.Course {
	return &course.Course{
		Closed: true, Laps: 2,
		Checkpoints: []course.Checkpoint{
			{ID: 0, Name: "line", Position: vec{X: 3.5, Y: 1}, Radius: 1.2, Normal: &vec{X: 1}, Recovery: "pit", ReverseRecovery: "grass"},
			{ID: 1, Name: "far", Position: vec{X: 11, Y: 11}, Radius: 0.7},
			{ID: 2, Name: "near", Position: vec{X: 8, Y: 5.2}, Radius: 0.7},
			{ID: 3, Name: "back", Position: vec{X: 3, Y: 8}, Radius: 1.2, Normal: &vec{X: -1}},
		},
		Segments: []course.Segment{{From: 0, To: 1}, {From: 0, To: 2}, {From: 1, To: 3}, {From: 2, To: 3}, {From: 3, To: 0}},
		StartPositions: []course.StartPosition{
			{Name: "pit", Pose: course.Pose{Position: vec{X: 4.2, Y: 0.2}}}, {Name: "grass", Pose: course.Pose{Position: vec{X: 2.2, Y: 0.2}}},
		},
	}
}

func startRace(t *testing.T, c *course.Course, adjust func(*throng.Settings), grid ...vec) (rig, []throng.Handle) {
	r := newRig(t, adjust).graph(lattice(12, 12, 1.5))
	r.must(r.SetCourse(c))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse, RemoveOnArrival: len(grid) > 2}))
	return r, r.add(throng.Particles{Positions: grid})
}

func passedBy(events []throng.Event, id int64) (checkpoints []int) {
	for _, event := range events {
		if event.ID == id {
			checkpoints = append(checkpoints, event.Checkpoint)
		}
	}
	return checkpoints
}

func TestEveryRacerFinishes(t *testing.T) {
	var grid []vec
	for i := range 12 {
		grid = append(grid, vec{X: float64(i % 6), Y: float64(i / 6)})
	}
	for name, adjust := range map[string]func(*throng.Settings){
		"plain":     func(*throng.Settings) {},
		"smoothing": func(s *throng.Settings) { s.Path.Smooth = true },
		"spread":    func(s *throng.Settings) { s.Path.Spread = 2 },
		"trailing":  func(s *throng.Settings) { s.Travel.VelocityBlend = 80 },
		"budget":    func(s *throng.Settings) { s.SearchBudget = 30 },
		"avoidance": func(s *throng.Settings) {
			s.Avoidance, s.Path.MoveToPath = new(crowd.DefaultSettings()), throng.WalkToPath
		},
		"smooth avoidance": func(s *throng.Settings) {
			s.Avoidance, s.Path.MoveToPath, s.Path.Smooth = new(crowd.DefaultSettings()), throng.WalkToPath, true
		},
	} {
		for reverse, want := range map[bool][]int{false: {0, 2, 3, 0, 2, 3, 0}, true: {0, 3, 2, 0, 3, 2, 0}} {
			c := circuit()
			c.Reverse = reverse
			r, _ := startRace(t, c, adjust, grid...)
			arrivals, events := r.run(1200, 0.1)
			for id := range int64(len(grid)) {
				if got := passedBy(events, id); !slices.Equal(got, want) {
					t.Errorf("%s, reverse %v: particle %d passed %v", name, reverse, id, got)
				}
			}
			if len(arrivals) != len(grid) {
				t.Errorf("%s, reverse %v: %d arrived", name, reverse, len(arrivals))
			}
		}
	}
}

func TestEventTimesDoNotDependOnTheFrameRate(t *testing.T) {
	race := func(fps int) []throng.Event {
		r, _ := startRace(t, circuit(), func(s *throng.Settings) { s.Travel.Speed, s.Path.Smooth = 30, true }, vec{}, vec{X: 9})
		_, events := r.run(3*fps, 1/float64(fps))
		return events
	}
	slow, fast := race(5), race(500)
	if len(slow) != 14 || !slices.EqualFunc(slow, fast, func(a, b throng.Event) bool { return a.ID == b.ID && near(a.Time, b.Time, 1e-5) }) {
		t.Errorf("at 5 frames a second:\n%+v\nat 500:\n%+v", slow, fast)
	}
}

func TestRecoveryInBothDirections(t *testing.T) {
	for reverse, pit := range map[bool]vec{false: {X: 4.2, Y: 0.2}, true: {X: 2.2, Y: 0.2}} {
		c := circuit()
		c.Reverse = reverse
		r, handles := startRace(t, c, nil, vec{X: 3, Y: 1})
		r.run(1, 3)
		r.must(r.Recover(handles))
		r.update()
		r.expect(handles[0], throng.Moving, pit)
		if _, events := r.run(100, 1); len(events) != 6 || !r.state(handles[0]).Arrived {
			t.Errorf("reverse %v: after recovery, %+v", reverse, events)
		}
	}
}

func TestStandingsAndPercent(t *testing.T) {
	r, handles := startRace(t, circuit(), nil, vec{Y: 5}, vec{X: 3, Y: 1})
	last := 0.0
	for range 100 {
		r.run(1, 1)
		standings, percent := r.AppendStandings(nil), r.state(handles[0]).PathPercent
		if standings[0].ID != 1 || percent < last || percent > last+8 {
			t.Fatalf("at %v s: %v%% after %v%%, and %+v", r.Time(), percent, last, standings)
		}
		last = percent
	}
	if progress, err := r.Progress(handles[0]); err != nil || !progress.Finished() || last != 100 {
		t.Errorf("%+v, %v at %v%%", progress, err, last)
	}
}

func TestStandingNamesTheBranchThatIsTaken(t *testing.T) {
	c := circuit()
	c.Checkpoints[2].Normal, c.Checkpoints[2].Position.Z = &vec{X: 1}, 1 // no edge crosses it
	r, _ := startRace(t, c, nil, vec{X: 3, Y: 1})
	r.run(1, 2)
	if s := r.AppendStandings(nil)[0]; s.Next != 1 {
		t.Errorf("%+v", s)
	}
}

func TestCheckpointFollowsItsWaypoint(t *testing.T) {
	g := line()
	g.Channels = map[string][]float64{"radius": {1, 2, 1}}
	r := newRig(t, nil).graph(g).targets(vec{X: 20})
	r.must(r.SetCourse(&course.Course{Checkpoints: []course.Checkpoint{{Waypoint: &course.Anchor{ID: 1, RadiusScale: 1}}}}))
	h := r.addOne(vec{})
	r.run(1, 5)
	g.Points[1].X = 14
	r.graph(g).update()
	points, err := r.RoutePoints(h)
	if _, events := r.run(2, 5); err != nil || len(events) != 1 || !near(events[0].Time, 12, 1e-5) || !near(points[0].Distance, 9, 1e-5) {
		t.Errorf("%+v at %+v, %v", events, points, err)
	}
}

func TestCourseLineGoesThroughTheCheckpoints(t *testing.T) {
	r, _ := startRace(t, circuit(), nil, vec{})
	lap, err := r.CourseLine(t.Context(), 0)
	r.must(err)
	points := r.Track().Locate(lap)
	if !points[2].OnRoute || !points[3].OnRoute || points[1].OnRoute || points[2].Distance >= points[3].Distance {
		t.Errorf("%+v on %v", points, lap)
	}
}

func TestUnreachableCheckpointIsReported(t *testing.T) {
	c := circuit()
	c.Checkpoints[3].Position.Y = 50
	r, handles := startRace(t, c, nil, vec{})
	r.run(30, 1)
	if got := r.UnreachableCheckpoints(); !slices.Equal(got, []int{3}) || r.state(handles[0]).Status != throng.NoPath {
		t.Errorf("%v, with %+v", got, r.state(handles[0]))
	}
}

// sprint routes one particle through checkpoints on a graph.
func sprint(t *testing.T, g throng.Graph, adjust func(*throng.Settings), from vec, checkpoints ...course.Checkpoint) (rig, throng.Handle) {
	r, c := newRig(t, adjust).graph(g), &course.Course{}
	for _, checkpoint := range checkpoints {
		c.Add(checkpoint)
	}
	r.must(r.SetCourse(c))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse}))
	return r, r.addOne(from)
}

func (r rig) expectEvents(times ...float64) {
	r.t.Helper()
	_, events := r.run(100, 0.5)
	if !slices.EqualFunc(events, times, func(e throng.Event, time float64) bool { return near(e.Time, time, 1e-5) }) {
		r.t.Errorf("events %+v, want them at %v", events, times)
	}
}

func TestGateOnTheLastWaypointIsCrossed(t *testing.T) {
	for _, x := range []float64{0.3, 0.7, 12.9} { // float32 rounds the first up, and the others down
		for _, anchor := range []*course.Anchor{nil, {ID: 1}} {
			r, _ := sprint(t, chain(vec{}, vec{X: x}), nil, vec{},
				course.Checkpoint{Position: vec{X: x}, Waypoint: anchor, Radius: 0.1, Normal: &vec{X: 1}})
			r.expectEvents(x)
		}
	}
}

func TestWalkToTheEntryMayCrossAGate(t *testing.T) {
	r, _ := sprint(t, line(), func(s *throng.Settings) { s.Path.MoveToPath = throng.WalkToPath }, vec{X: -3},
		course.Checkpoint{Radius: 1, Normal: &vec{X: 1}}, course.Checkpoint{Position: vec{X: 20}, Radius: 1})
	r.expectEvents(3, 22)
}

func TestRacerGoesOnFromASphereBetweenWaypoints(t *testing.T) {
	for next, time := range map[float64]float64{14: 13, 20: 19, -5: 10} {
		r, _ := sprint(t, line(), nil, vec{},
			course.Checkpoint{Position: vec{X: 4}, Radius: 1}, course.Checkpoint{Position: vec{X: next}, Radius: 1})
		r.expectEvents(3, time)
	}
}

func TestTrailingFinisherSurvivesAChange(t *testing.T) {
	r, h := sprint(t, line(), func(s *throng.Settings) { s.Travel.VelocityBlend = 1 }, vec{}, course.Checkpoint{Position: vec{X: 10}, Radius: 1})
	r.run(10, 1)
	r.must(r.SetSpeedScales([]throng.Handle{h}, []float64{2}))
	r.run(50, 1)
	r.expect(h, throng.Arrived, vec{X: 9})
}

func TestInvertedParticleMayJoinARace(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Path.Invert = true }).graph(line()).targets(vec{X: 20})
	r.addOne(vec{})
	r.run(5, 1)
	s := r.Settings()
	s.Path.Invert = false
	r.must(r.SetSettings(t.Context(), s))
	r.must(r.SetCourse(&course.Course{Reverse: true, Checkpoints: []course.Checkpoint{
		{ID: 1, Position: vec{X: 10}, Radius: 1}, {ID: 2, Position: vec{X: 20}, Radius: 1}}}))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse}))
	r.expectEvents(9, 17)
}

func TestReroutedRacerFinishesItsCurve(t *testing.T) {
	var ends [2]vec
	for i := range ends {
		r, h := sprint(t, chain(vec{}, vec{X: 10}, vec{X: 10, Y: 10}), func(s *throng.Settings) { s.Path.Smooth = true }, vec{},
			course.Checkpoint{Position: vec{X: 10}, Radius: 3})
		if r.run(2, 1); i == 1 {
			r.must(r.SetSpeedScales([]throng.Handle{h}, []float64{2}))
		}
		r.run(9, 1)
		ends[i] = r.state(h).Position
	}
	if ends[0].Dist(ends[1]) > 1e-4 {
		t.Errorf("it finishes at %v, and after a change of speed at %v", ends[0], ends[1])
	}
}
