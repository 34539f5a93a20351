package throng_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
)

// crossings steps for some seconds, and returns all that there were.
func (r rig) crossings(seconds, dt float64) (all []throng.Crossing) {
	for range int(seconds / dt) {
		r.run(1, dt)
		all = append(all, r.Crossings()...)
	}
	return all
}

func TestCrossingHasItsTimePlaceAndDirection(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Travel.Speed = 2 }).graph(line()).targets(vec{X: 20})
	r.must(r.SetCounters([]throng.Counter{
		{Line: [2]vec{{X: 3, Y: -1}, {X: 3, Y: 1}}},
		{Line: [2]vec{{X: 10, Y: 1}, {X: 10, Y: -1}}}, // a step ends exactly on it
		{Line: [2]vec{{X: 12, Y: 1}, {X: 12, Y: 2}}},
		{Line: [2]vec{{X: 14, Y: -1, Z: 3}, {X: 14, Y: 1, Z: 3}}, Height: 2},
		{Line: [2]vec{{X: 16, Y: -1, Z: 3}, {X: 18, Y: 1, Z: 3}}},
	}))
	h := r.addOne(vec{})
	got := r.crossings(12, 1)
	want := []throng.Crossing{
		{Time: 1.5, Handle: h, Counter: 0, Direction: 1, Position: vec{X: 3}},
		{Time: 5, Handle: h, Counter: 1, Direction: -1, Position: vec{X: 10}},
		{Time: 8.5, Handle: h, Counter: 4, Direction: 1, Position: vec{X: 17}},
	}
	if len(got) != len(want) || [3]throng.Crossing(got) != [3]throng.Crossing(want) {
		t.Errorf("the crossings are %+v, want %+v", got, want)
	}
}

func TestCountersMissNobodyInAJostlingCrowd(t *testing.T) {
	for _, settings := range []crowd.Settings{crowd.DefaultSettings(), crowd.PedestrianSettings()} {
		r := crowdRig(t, func(s *throng.Settings) { s.Avoidance = &settings }).graph(lattice(15, 9, 1.5))
		r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 14, Y: 4}}, Radii: []float64{1}, RemoveOnArrival: true}))
		r.must(r.SetWalls(append(fence(vec{X: 9.5, Y: -9}, vec{X: 9.5, Y: 3.5}), fence(vec{X: 9.5, Y: 4.5}, vec{X: 9.5, Y: 19})...)))
		r.must(r.SetCounters([]throng.Counter{{Line: [2]vec{{X: 9.3, Y: -9}, {X: 9.3, Y: 19}}}, {Line: [2]vec{{X: 9.5, Y: 3.5}, {X: 9.5, Y: 4.5}}}}))
		r.add(throng.Particles{Positions: scatter(rand.New(rand.NewPCG(1, 2)), 60, 8)})
		var net, rows [2]int
		for _, c := range r.crossings(90, 0.05) {
			net[c.Counter] += c.Direction
			rows[c.Counter]++
		}
		if net != [2]int{60, 60} || rows[1] != 60 {
			t.Errorf("%v: %v crossed on balance, in %v crossings", settings.Model, net, rows)
		}
	}
}

func TestManyCountersAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	r := newRig(t, nil).graph(lattice(20, 20, 1.5)).targets(vec{X: 19, Y: 19})
	r.add(throng.Particles{Positions: scatter(random, 100, 19)})
	r.update()
	leftOf := func(a, b, p vec) bool { return b.Sub(a).Cross(p.Sub(a)).Z > 0 }
	for _, dt := range []float64{0.1, 3, 0.1} { // the mask can rule out only short moves
		var counters []throng.Counter
		for _, at := range scatter(random, 200, 19) {
			counters = append(counters, throng.Counter{Line: [2]vec{at, at.Add(vec{X: random.NormFloat64(), Y: random.NormFloat64()})}})
		}
		r.must(r.SetCounters(counters))
		var before []vec
		for row := range r.Len() {
			before = append(before, r.Positions().At(row))
		}
		r.run(1, dt)
		want := 0
		for row, from := range before {
			for _, c := range counters {
				a, b, to := c.Line[0], c.Line[1], r.Positions().At(row)
				if leftOf(a, b, from) != leftOf(a, b, to) && leftOf(from, to, a) != leftOf(from, to, b) {
					want++
				}
			}
		}
		if got := len(r.Crossings()); got != want || want == 0 {
			t.Errorf("a step of %v s has %d crossings, want %d and some", dt, got, want)
		}
	}
}

func TestCounterOnAnExitCountsThoseWhoLeave(t *testing.T) {
	r := crowdRig(t).graph(line())
	r.must(r.SetGoal(0, throng.Goal{Targets: []vec{{X: 20}}, RemoveOnArrival: true}))
	r.must(r.SetCounters([]throng.Counter{{Line: [2]vec{{X: 20, Y: -1}, {X: 20, Y: 1}}}}))
	r.addOne(vec{X: 17})
	if got := r.crossings(5, 0.05); len(got) != 1 || got[0].Direction != 1 {
		t.Errorf("the crossings are %+v", got)
	}
}

func TestCounterWithoutLengthIsRefused(t *testing.T) {
	if err := newRig(t, nil).SetCounters([]throng.Counter{{Line: [2]vec{{}, {Z: 2}}}}); !errors.Is(err, throng.ErrInvalid) {
		t.Errorf("an upright counter gives %v", err)
	}
}
