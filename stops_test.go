package throng_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
)

// dayOut has one particle visit a place, the closest shop, one place twice, and home.
func dayOut(t *testing.T, adjust func(*throng.Settings)) (rig, throng.Handle) {
	r := newRig(t, adjust).graph(chain(vec{X: -30}, vec{}, vec{X: 10}, vec{X: 20}))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeStops}))
	r.must(r.SetGoal(1, throng.Goal{Targets: []vec{{X: -30}, {X: 20}}, RemoveOnArrival: true}))
	h := r.addOne(vec{})
	r.must(r.SetStops([]throng.Handle{h}, [][]throng.Stop{{
		{Position: vec{X: 10}, Dwell: 5.25}, {Goal: 1, ToGoal: true, Dwell: 1, Leave: 40.5}, {Position: vec{X: 10}}, {Position: vec{X: 10}, Dwell: 2}, {},
	}}))
	return r, h
}

func TestStopsAreReachedAtTheSameTimesForAnyStep(t *testing.T) {
	for _, dt := range []float64{0.1, 1, 7, 70} {
		r, h := dayOut(t, nil)
		arrivals, _ := r.run(int(70/dt), dt)
		times, targets := []float64{10, 25.25, 50.5, 50.5, 62.5}, []int64{-1, 1, -1, -1, -1}
		if len(arrivals) != len(times) {
			t.Fatalf("with steps of %v s, the arrivals are %v", dt, arrivals)
		}
		for i, a := range arrivals {
			if a.Stop != i || a.Target != targets[i] || !near(a.Time, times[i], 1e-5) {
				t.Errorf("with steps of %v s, arrival %d is %+v", dt, i, a)
			}
		}
		r.expect(h, throng.Arrived, vec{})
	}
}

func TestADayGoesWithOtherSettings(t *testing.T) {
	for name, adjust := range map[string]func(*throng.Settings){
		"avoidance": func(s *throng.Settings) { s.Avoidance = new(crowd.DefaultSettings()) },
		"trailing":  func(s *throng.Settings) { s.Travel.VelocityBlend = 30 },
		"spread":    func(s *throng.Settings) { s.Path.Spread, s.Path.Smooth = 1, true },
		"a budget":  func(s *throng.Settings) { s.SearchBudget = 2 },
	} {
		r, h := dayOut(t, adjust)
		arrivals, _ := r.run(800, 0.1)
		if s := r.state(h); len(arrivals) != 5 || arrivals[4].Time < 61 || arrivals[4].Time > 66 || !s.Arrived || s.Position.Len() > 0.6 {
			t.Errorf("with %s, it ends as %+v after %v", name, s, arrivals)
		}
	}
}

func TestWaitingCostsNoSearch(t *testing.T) {
	r, h := dayOut(t, nil)
	r.run(30, 1)
	before := r.Stats()
	for step := range 10 {
		r.must(r.SetEdgesOpen(0, step%2 == 1, [2]int64{2, 3}))
		r.run(1, 1)
		r.expect(h, throng.Waiting, vec{X: 20})
	}
	if after := r.Stats(); after.Settled != before.Settled || r.state(h).Goal != 0 || r.Counts().Done() {
		t.Errorf("it went from %+v to %+v, and is %+v", before, after, r.state(h))
	}
}

func TestAHostChangesAnItinerary(t *testing.T) {
	r, h := dayOut(t, nil)
	replace := func(stops ...throng.Stop) { r.must(r.SetStops([]throng.Handle{h}, [][]throng.Stop{stops})) }
	expectArrival := func(seconds, stop int, time float64) {
		t.Helper()
		if arrivals, _ := r.run(seconds, 1); len(arrivals) != 1 || arrivals[0].Stop != stop || !near(arrivals[0].Time, time, 1e-5) {
			t.Fatalf("the arrivals are %v", arrivals)
		}
	}
	r.run(12, 1)
	replace(throng.Stop{}) // it stays out its time
	expectArrival(18, 1, 25.25)
	replace(throng.Stop{Position: vec{X: 20}}) // it had finished
	r.run(5, 1)
	replace(throng.Stop{Dwell: 100}, throng.Stop{}) // it turns round
	expectArrival(10, 2, 40)
	if left, _ := r.AppendStops(nil, h); len(left) != 1 {
		t.Fatalf("%v are left", left)
	}
	r.must(r.AssignGoal([]throng.Handle{h}, 1))
	if err := r.SetStops([]throng.Handle{h}, [][]throng.Stop{{{}}}); !errors.Is(err, throng.ErrInvalid) {
		t.Errorf("stops under another goal give %v", err)
	}
	expectArrival(120, -1, 65)
}

// With so many people, routes are found ahead of time. A street then closes, and spoils some.
func TestRoutesFoundAheadAreTheShortest(t *testing.T) {
	const people, side = 24_000, 12
	random := rand.New(rand.NewPCG(3, 14))
	r := newRig(t, nil).graph(lattice(side, side, 1))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeStops}))
	homes, days := make([]vec, people), make([][]throng.Stop, people)
	for i := range days {
		homes[i] = vec{X: float64(random.IntN(side)), Y: float64(random.IntN(side))}
		days[i] = []throng.Stop{{Position: homes[i], Leave: 100 * random.Float64()}, {Position: vec{X: float64(random.IntN(side)), Y: float64(random.IntN(side))}}}
	}
	r.must(r.SetStops(r.add(throng.Particles{Positions: homes}), days))
	r.run(10, 1)
	if searches := r.Stats().Searches; searches < people*9/10 {
		t.Fatalf("only %d routes were found ahead", searches)
	}
	for y := range int64(side - 1) { // only the top row still leads from x = 5 to x = 6
		r.must(r.SetEdgesOpen(0, false, [2]int64{y*side + 5, y*side + 6}))
	}
	arrivals, _ := r.run(140, 1)
	checked := 0
	for _, a := range arrivals {
		day := days[a.ID]
		from, to := day[0].Position, day[1].Position
		length := max(from.X-to.X, to.X-from.X) + max(from.Y-to.Y, to.Y-from.Y)
		if (from.X < 5.5) != (to.X < 5.5) {
			length += 2 * (side - 1 - max(from.Y, to.Y))
		}
		if day[0].Leave > 10 {
			if checked++; !near(a.Time, day[0].Leave+length, 1e-5) {
				t.Fatalf("%+v arrives at %v", day, a.Time)
			}
		}
	}
	if checked < people*8/10 {
		t.Errorf("only %d arrived", checked)
	}
}
