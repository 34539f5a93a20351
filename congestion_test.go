package throng_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/floor"
	"github.com/throng-sim/throng/soa"
)

// twoExits has a crowd of 300 beside a door of 0.8, and a door of 4 that is 30 away.
func twoExits(t *testing.T, adjust func(*throng.Settings)) (rig, []throng.Handle) {
	r := newRig(t, func(s *throng.Settings) {
		straightening(s)
		s.Avoidance, s.Travel.Speed, s.Congestion = new(crowd.PedestrianSettings()), 1.34, new(throng.DefaultCongestion())
		adjust(s)
	})
	r.graph(r.floorGraph(0.18, floor.Polygon{{
		{Y: -8}, {X: 30, Y: -8}, {X: 30, Y: 8}, {Y: 8}, {Y: 0.4}, {X: -1, Y: 0.4}, {X: -1, Y: -0.4}, {Y: -0.4},
	}}))
	r.must(r.SetGoal(0, throng.Goal{Lines: [][2]vec{{{X: -1, Y: -0.4}, {X: -1, Y: 0.4}}, {{X: 30, Y: -2}, {X: 30, Y: 2}}}, RemoveOnArrival: true}))
	random, places := rand.New(rand.NewPCG(1, 1)), []vec{}
	for i := range 300 {
		places = append(places, vec{X: 1 + 0.8*float64(i/20) + 0.2*random.Float64(), Y: 0.75*float64(i%20) - 7.2 + 0.2*random.Float64()})
	}
	return r, r.add(throng.Particles{Positions: places})
}

func TestCongestionSendsSomeToAnotherExitAndNotBackAgain(t *testing.T) {
	r, handles := twoExits(t, func(*throng.Settings) {})
	var left [2]int
	targets, changes := make([]int64, len(handles)), make([]int, len(handles))
	for range 125 {
		arrivals, _ := r.run(10, 0.1)
		for _, a := range arrivals {
			left[a.Target]++
		}
		for i, h := range handles {
			if target, err := r.Target(h); err == nil && target != targets[i] {
				targets[i], changes[i] = target, changes[i]+1
			}
		}
	}
	waverers := len(slices.DeleteFunc(changes, func(n int) bool { return n < 3 }))
	if t.Log(left, waverers); left[0]+left[1] != 300 || min(left[0], left[1]) < 50 || waverers > 15 {
		t.Errorf("%v leave by the two exits in 125 s, and %d change their minds thrice", left, waverers)
	}

	r, _ = twoExits(t, func(s *throng.Settings) { s.Congestion = nil })
	if arrivals, _ := r.run(1250, 0.1); len(arrivals) > 250 {
		t.Errorf("%d leave even without congestion, so the scene tests nothing", len(arrivals))
	}
}

func TestCongestionIsTheSameForAnyWorkersAndEndsWhenTurnedOff(t *testing.T) {
	a, handles := twoExits(t, func(s *throng.Settings) { s.Workers, s.Kernel = 1, soa.Go })
	b, _ := twoExits(t, func(s *throng.Settings) { s.Workers = 3 })
	fresh, err := a.Field(t.Context(), 0, 0)
	a.must(err)
	a.run(250, 0.1)
	b.run(250, 0.1)
	if !slices.Equal(a.Positions().X, b.Positions().X) || !slices.Equal(a.Positions().Y, b.Positions().Y) {
		t.Error("the positions depend on the workers or the kernel")
	}
	sameCosts := func() bool {
		now, err := a.Field(t.Context(), 0, 0)
		a.must(err)
		return slices.Equal(now[0], fresh[0])
	}
	if sameCosts() {
		t.Errorf("a crowd of %d has changed no cost", len(handles))
	}
	s := a.Settings()
	s.Congestion = nil
	if a.must(a.SetSettings(t.Context(), s)); !sameCosts() {
		t.Error("the crowd's costs outlast congestion")
	}
}
