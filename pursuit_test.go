package throng_test

import (
	"errors"
	"testing"

	"github.com/throng-sim/throng"
)

func TestAChaserCatchesWhomItFollowsAndStopsWhenThatIsGone(t *testing.T) {
	for _, adjust := range []func(*throng.Settings){nil, avoidAndWalk} {
		r := newRig(t, adjust).graph(lattice(30, 3, 1)).targets(vec{X: 29})
		r.must(r.SetGoal(1, throng.Goal{Follow: []int64{0}}))
		h := r.add(throng.Particles{Positions: []vec{{X: 6}, {}}, Goals: []int{0, 1}, SpeedScales: []float64{1, 2}})
		arrivals, _ := r.run(80, 0.1)
		// It gains 1 a second on a lead of 6, and less while it avoids its quarry.
		if len(arrivals) == 0 || arrivals[0].ID != 1 || arrivals[0].Target != 0 || arrivals[0].Time < 5 || arrivals[0].Time > 7.5 {
			t.Fatalf("the arrivals are %+v", arrivals)
		}
		r.must(r.Remove(h[:1]))
		if r.run(1, 0.1); r.state(h[1]).Status != throng.NoPath {
			t.Errorf("with nobody to follow, it is %v", r.state(h[1]).Status)
		}
	}
}

func TestAFlightGoesByRoutesAndNotByTheCrow(t *testing.T) {
	// A U with arms 2 apart. The threat is at the top of the left one.
	var points []vec
	for y := 10.; y >= 0; y-- {
		points = append(points, vec{Y: y})
	}
	for y := 0.; y <= 10; y++ {
		points = append(points, vec{X: 2, Y: y})
	}
	for _, budget := range []int{0, 3} {
		r := newRig(t, func(s *throng.Settings) { s.SearchBudget = budget }).graph(chain(points...))
		flee := throng.Goal{Mode: throng.ModeFlee, Targets: points[:1], SafeDistance: 14}
		r.must(r.SetGoal(0, flee))
		h := r.add(throng.Particles{Positions: []vec{{Y: 7}, {X: 2, Y: 10}}})
		r.run(100, 0.25)
		r.expect(h[0], throng.Arrived, vec{X: 2, Y: 2})
		r.expect(h[1], throng.Arrived, vec{X: 2, Y: 10}) // near as the crow flies, and safe all along

		flee.Targets = []vec{{X: 2}}
		r.must(r.SetGoal(0, flee))
		if arrivals, _ := r.run(100, 0.25); len(arrivals) == 0 {
			t.Error("nobody fled again")
		}
		r.expect(h[0], throng.Arrived, vec{X: 2, Y: 10}) // cornered
		r.expect(h[1], throng.Arrived, vec{X: 2, Y: 10})
	}
}

func TestAGoalThatCannotFollowOrFleeIsRefused(t *testing.T) {
	r := newRig(t, nil)
	for i, g := range []throng.Goal{
		{Mode: throng.ModeFlee}, {Follow: []int64{1, 1}}, {Follow: []int64{1}, Targets: []vec{{}}}, {Mode: throng.ModeCourse, Follow: []int64{1}},
	} {
		if err := r.SetGoal(0, g); !errors.Is(err, throng.ErrInvalid) {
			t.Errorf("goal %d: %v", i, err)
		}
	}
}
