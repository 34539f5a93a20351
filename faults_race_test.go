package throng_test

import (
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

// These tests each hold a fault that came from a course meeting another feature.

// racer returns a rig with one racer at the origin.
func racer(t *testing.T, adjust func(*throng.Settings), g throng.Graph, c course.Course) (rig, throng.Handle) {
	t.Helper()
	r := newRig(t, adjust).graph(g)
	for i := range c.Checkpoints {
		c.Checkpoints[i].ID = int64(i)
	}
	r.must(r.SetCourse(&c))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse}))
	return r, r.addOne(vec{})
}

func TestATrailingRacerArrivesOnceWhenAvoidanceBegins(t *testing.T) {
	for steps := range 60 {
		r, _ := racer(t, trail, square(), course.Course{Checkpoints: []course.Checkpoint{{Position: vec{X: 2}, Radius: 1}}})
		arrivals, events := r.run(steps, 0.1)
		r.adjust(avoid)
		now := r.Time()
		later, laterEvents := r.run(30, 0.1)
		if len(arrivals)+len(later) != 1 || len(events)+len(laterEvents) != 1 || len(later) == 1 && later[0].Time < now {
			t.Fatalf("avoidance began at %v s, between the arrivals %v and %v, and the events %v and %v", now, arrivals, later, events, laterEvents)
		}
	}
}

func TestRacersFinishLapsThatNeverLeaveASphere(t *testing.T) {
	ring := chain(vec{}, vec{X: 4}, vec{X: 4, Y: 4}, vec{Y: 4})
	ring.Edges = append(ring.Edges, throng.Edge{From: 3, To: 0})
	far := course.Checkpoint{Position: vec{X: 4, Y: 4}, Radius: 0.5}
	for name, checkpoints := range map[string][]course.Checkpoint{
		"one sphere":          {{Position: vec{X: 4}, Radius: 1}},
		"overlapping spheres": {{Position: vec{X: 4}, Radius: 4.5}, far},
		"a wide gate":         {{Position: vec{X: 2}, Radius: 20, Normal: &vec{X: 1}}, far},
		"a rim on the edge":   {{Position: vec{X: 2, Y: -1}, Radius: 1, Normal: &vec{X: 1}}, far},
	} {
		for way, adjust := range map[string]func(*throng.Settings){"plain": nil, "trailing": trail, "avoiding": avoid} {
			r, h := racer(t, adjust, ring, course.Course{Checkpoints: checkpoints, Closed: true, Laps: 3})
			atOnce := len(r.Events())
			if _, events := r.run(1000, 0.1); r.state(h).Status != throng.Arrived || atOnce+len(events) != 3*len(checkpoints)+1 {
				t.Errorf("%s, %s: it is %v after %d events", name, way, r.state(h).Status, len(events))
			}
		}
	}
}

func TestPathPercentCountsEveryLap(t *testing.T) {
	ring := chain(vec{}, vec{X: 10}, vec{X: 10, Y: 10}, vec{Y: 10})
	ring.Edges = append(ring.Edges, throng.Edge{From: 3, To: 0})
	c := course.Course{Closed: true, Laps: 5000}
	for _, at := range ring.Points {
		c.Checkpoints = append(c.Checkpoints, course.Checkpoint{Position: at, Radius: 1e-3})
	}
	r, h := racer(t, nil, ring, c)
	r.run(1, 55)
	if got, want := r.state(h).PathPercent, 100*55./(5000*40); !near(got/want, 1, 1e-3) {
		t.Errorf("the path percent is %v, want %v", got, want)
	}
}

func TestATeleportKeepsATrailingParticlesProgress(t *testing.T) {
	r := newRig(t, trail).graph(square()).targets(vec{})
	h := r.addOne(vec{})
	r.must(r.SetCourse(&course.Course{Checkpoints: []course.Checkpoint{{Radius: 1}, {ID: 1, Position: vec{Y: 9}, Radius: 1}}}))
	_, events := r.run(1, 0.1)
	r.must(r.Teleport([]throng.Handle{h}, []vec{{X: 2}}))
	if _, more := r.run(50, 0.1); len(events)+len(more) != 1 {
		t.Errorf("the first checkpoint is told as %v, and then %v", events, more)
	}
}

func TestAFinisherThatIsSentRoundAgainPassesTheStartOnItsEdge(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 20})
	r.must(r.SetCourse(&course.Course{Checkpoints: []course.Checkpoint{{Radius: 5}}}))
	h := r.addOne(vec{})
	r.run(1, 1)
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse}))
	r.run(1, 30)
	r.expect(h, throng.Arrived, vec{X: 1})
}

func TestAPartialRacerGoesOnWhenItsGateOpens(t *testing.T) {
	g := square()
	r, h := racer(t, nil, g, course.Course{Checkpoints: []course.Checkpoint{{Position: vec{X: 0.9}, Radius: 0.5, Normal: &vec{X: 1}}}})
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse, GoNearest: true}))
	r.must(r.SetEdgesOpen(0, false, [2]int64{0, 1}))
	r.run(1, 5)
	r.expect(h, throng.Partial, vec{})
	r.must(r.SetEdgesOpen(0, true, [2]int64{0, 1}))
	r.run(1, 5)
	r.expect(h, throng.Arrived, vec{X: 0.9})
}

func TestARacerPassesASphereThatAWallKeepsItJustOutOf(t *testing.T) {
	r, h := racer(t, avoid, chain(vec{}, vec{X: -2}), course.Course{Checkpoints: []course.Checkpoint{{Position: vec{X: 2}, Radius: 1}}})
	r.must(r.SetWalls([]throng.Wall{{{X: 1.05, Y: -9}, {X: 1.05, Y: 9}}}))
	if r.run(50, 0.1); r.state(h).Status != throng.Arrived {
		t.Errorf("it is %v at %v", r.state(h).Status, r.state(h).Position)
	}
}

func TestARacerWithNoSpeedDoesNotArriveBeforeItFinishes(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Path.Spread, s.Path.RelativePosition = 0.3, 100 }).graph(line())
	r.must(r.SetCourse(&course.Course{Checkpoints: []course.Checkpoint{{Position: vec{X: 10}, Radius: 1}}}))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeCourse}))
	r.add(throng.Particles{Positions: []vec{{X: 10}}, SpeedScales: []float64{0}})
	if arrivals, events := r.run(3, 0.1); len(arrivals) != len(events) {
		t.Errorf("the arrivals are %v, and the events %v", arrivals, events)
	}
}
