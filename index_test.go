package throng_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
)

// jittered returns a lattice on which no two routes cost the same.
func jittered(random *rand.Rand, side int) throng.Graph {
	g := lattice(side, side, 1.6)
	for i, shift := range scatter(random, len(g.Points), 0.6) {
		g.Points[i] = g.Points[i].Add(shift)
	}
	return g
}

func TestTheIndexAndSearchesGiveTheSameRun(t *testing.T) {
	for name, adjust := range map[string]func(*throng.Settings){
		"plain":    func(*throng.Settings) {},
		"walking":  func(s *throng.Settings) { s.Path.MoveToPath = throng.WalkToPath },
		"smooth":   func(s *throng.Settings) { s.Path.Smooth, s.Path.RelativePosition = true, 20 },
		"inverted": func(s *throng.Settings) { s.Path.Invert = true },
	} {
		play := func(use throng.IndexUse) (r rig, states []throng.State) {
			random := rand.New(rand.NewPCG(1, 1))
			r = newRig(t, func(s *throng.Settings) { adjust(s); s.RouteIndex = use }).graph(jittered(random, 25))
			handles := r.ownTargets(scatter(random, 200, 25), scatter(random, 200, 25))
			for round := range 6 {
				r.run(2, 0.7)
				for _, h := range handles {
					states = append(states, r.state(h))
				}
				r.must(r.SetWaypointsOpen(0, round%2 == 1, 310, 311, 312, 313))
				r.must(r.Retarget(handles[:100], scatter(random, 100, 25)))
			}
			return r, states
		}
		on, got := play(throng.IndexOn)
		off, want := play(throng.IndexOff)
		for i, s := range got {
			if s.Status != want[i].Status || s.Position.Dist(want[i].Position) > 1e-3 || !near(s.PathPercent, want[i].PathPercent, 1e-3) {
				t.Fatalf("%s: with the index %+v, and without it %+v", name, s, want[i])
			}
		}
		if stats := on.Stats(); stats.Indexed < stats.Searches*9/10 || off.Stats().Indexed > 0 {
			t.Errorf("%s: the index serves %d of %d when on, and %d when off", name, stats.Indexed, stats.Searches, off.Stats().Indexed)
		}
	}
}

func TestTheIndexMeasuresRoutesInThePresentPose(t *testing.T) {
	g := carrying(line())
	r := newRig(t, func(s *throng.Settings) { s.RouteIndex = throng.IndexOn }).graph(g)
	r.ownTargets([]vec{{}}, []vec{{X: 20}})
	r.graph(moved(g, func(p vec) vec { return p.Scale(2) })).run(1, 1)
	h := r.ownTargets([]vec{{}}, []vec{{X: 40}})[0]
	if r.run(1, 10); !near(r.state(h).PathPercent, 25, 1e-4) || r.Stats().Indexed < 2 {
		t.Errorf("after 10 of 40 it is %+v, with %+v", r.state(h), r.Stats())
	}
}

func TestTheEngineChoosesTheIndexForLargeBatches(t *testing.T) {
	for _, c := range []struct {
		trips, megabytes int
		indexed          bool
	}{{200, 0, false}, {8000, 0, true}, {8000, 1, false}} {
		random := rand.New(rand.NewPCG(1, 1))
		r := newRig(t, func(s *throng.Settings) { s.RouteIndexMB = c.megabytes }).graph(jittered(random, 60))
		r.ownTargets(scatter(random, c.trips, 60), scatter(random, c.trips, 60))
		if indexed := r.Stats().Indexed; indexed > c.trips/2 != c.indexed || r.Counts().Waiting > 0 {
			t.Errorf("%+v: the index serves %d, with %+v", c, indexed, r.Counts())
		}
	}
}

func TestRandomTargetsGetTheSameRoutesInAnyCompany(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	targets, from := scatter(random, 2000, 39), scatter(random, 3000, 39)
	start := func(count int) (rig, []throng.Handle) {
		r := newRig(t, nil).graph(lattice(40, 40, 1.5))
		r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeRandom, Targets: targets}))
		return r, r.add(throng.Particles{Positions: from[:count]})
	}
	whole, all := start(len(from))
	share, few := start(20)
	for i, h := range few {
		if got, want := share.route(h), whole.route(all[i]); !slices.Equal(got.Waypoints, want.Waypoints) {
			t.Fatalf("among few a particle gets %v, and among many %v", got, want)
		}
	}
	if whole.Stats().Indexed < len(from)/2 {
		t.Errorf("the index serves only %d", whole.Stats().Indexed)
	}
}

func TestACancelledIndexLeavesTheEngineUsable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	g, from, to := lattice(20, 20, 1.5), scatter(random, 100, 19), scatter(random, 100, 19)
	alone := func(s *throng.Settings) { s.Workers, s.RouteIndex = 1, throng.IndexOn }
	whole := newRig(t, alone).graph(g)
	want := whole.ownTargets(from, to)
	for length, err := 0, context.Canceled; err != nil; length += 1 + length/10 {
		r, handles := newRig(t, alone).graph(g), make([]throng.Handle, len(from))
		r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
		r.must(r.Add(throng.Particles{Positions: from, Targets: to}, handles))
		if err = r.Update(fuse{t.Context(), new(length)}); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		r.update()
		for i, h := range handles {
			if got := r.route(h); !slices.Equal(got.Waypoints, whole.route(want[i]).Waypoints) {
				t.Fatalf("cancelled after %d looks, particle %d gets %+v", length, i, got)
			}
		}
	}
}
