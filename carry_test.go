package throng_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
)

func carrying(g throng.Graph) throng.Graph {
	g.Carry = true
	return g
}

// moved returns a graph with each point passed through a function.
func moved(g throng.Graph, to func(vec) vec) throng.Graph {
	g.Points = slices.Clone(g.Points)
	for i, p := range g.Points {
		g.Points[i] = to(p)
	}
	return g
}

func expectVec(t *testing.T, what string, got, want vec, tolerance float64) {
	t.Helper()
	if !(got.Dist(want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestCarriedParticleLosesNoGround(t *testing.T) {
	g := carrying(line())
	r := newRig(t, nil).graph(g).targets(vec{X: 20})
	h := r.addOne(vec{})
	for frame := 1; frame <= 120; frame++ {
		r.graph(moved(g, func(p vec) vec { return p.Add(vec{Z: 0.2 * float64(frame)}) })).targets(vec{X: 20, Z: 0.2 * float64(frame)})
		r.run(1, 0.1)
	}
	s := r.state(h)
	expectVec(t, "the position", s.Position, vec{X: 12, Z: 24}, 1e-3)
	expectVec(t, "the velocity", s.Velocity, vec{X: 1, Z: 2}, 1e-3)
	if builds := r.Stats().GraphBuilds; builds != 1 || !near(s.PathPercent, 60, 1e-3) {
		t.Errorf("%d builds and %v%% of the path, want 1 and 60", builds, s.PathPercent)
	}
	r.run(1, 0.1)
	expectVec(t, "the velocity once the graph is still", r.state(h).Velocity, vec{X: 1}, 1e-4)
}

func TestCarriedParticlesKeepTheirShareOfTheEdge(t *testing.T) {
	g := carrying(line())
	r := newRig(t, nil).graph(g).targets(vec{X: 20})
	hs := r.add(throng.Particles{Positions: []vec{{}, {}, {X: 10}, {X: 10}}, Births: []float64{0, 0, 0, 5}, Starts: []float64{0, 0, 5, 5}})
	r.run(4, 1)
	r.must(r.SetLocked(hs[1:2], true))
	r.update()
	// The first edge turns a quarter, and becomes three times as long.
	r.must(r.MoveWaypoints(t.Context(), 0, []vec{{}, {Y: 30}, {X: 20}}))
	r.run(1, 1)
	for i, want := range []vec{{Y: 13}, {Y: 12}, {Y: 30}, {Y: 30}} {
		expectVec(t, []string{"the walker", "the locked one", "the one that waits", "the newborn"}[i], r.state(hs[i]).Position, want, 1e-4)
	}
	expectVec(t, "the locked one's velocity", r.state(hs[1]).Velocity, vec{X: -4, Y: 12}, 1e-4)
}

func TestRerouteEvery(t *testing.T) {
	for _, every := range []int{0, 1, 5} {
		g := carrying(chain(vec{X: -100}, vec{}, vec{X: 10, Y: 1}, vec{X: 20}, vec{X: 10, Y: -2}))
		g.Edges, g.RerouteEvery = append(g.Edges, throng.Edge{From: 4, To: 1}), every
		r := newRig(t, nil).graph(g).targets(vec{X: 20})
		h := r.addOne(vec{X: -100})
		g.Points[2].Y = 9
		r.graph(g)
		steps := 0
		for ; slices.Contains(r.route(h).Waypoints, 2) && steps < 10; steps++ {
			r.run(1, 0.1)
		}
		if steps != max(every, 1) {
			t.Errorf("RerouteEvery %d: the route changed in step %d", every, steps)
		}
	}
}

// After any poses, routes cost what they do in an engine that was given only the last.
func TestCarriedRoutesAreThoseOfTheLastPose(t *testing.T) {
	for name, adjust := range map[string]func(*throng.Settings){
		"plain":  nil,
		"turns":  func(s *throng.Settings) { s.Cost.Turn = new(cost.DefaultTurn()) },
		"smooth": func(s *throng.Settings) { s.Path.Smooth = true },
	} {
		for _, mode := range []throng.Mode{throng.ModeClosest, throng.ModePosition} {
			random, g := rand.New(rand.NewPCG(1, 2)), carrying(quads(14, 14, 1))
			batch := throng.Particles{Positions: scatter(random, 200, 13), Targets: scatter(random, 200, 13)}
			ready := func(g throng.Graph) rig {
				r := newRig(t, adjust).graph(g)
				r.must(r.SetGoal(0, throng.Goal{Mode: mode, Targets: []vec{{X: 3.2, Y: 9.1}}}))
				r.must(r.SetEdgesOpen(0, false, [2]int64{20, 21}, [2]int64{100, 114}))
				return r
			}
			r, posed := ready(g), g
			r.add(throng.Particles{Positions: batch.Positions[:50], Targets: batch.Targets[:50]})
			for range 5 {
				posed = moved(posed, func(p vec) vec {
					return p.Add(vec{X: random.Float64() - 0.5, Y: random.Float64() - 0.5, Z: random.Float64()})
				})
				r.graph(posed).run(1, 0.3)
			}
			fresh := ready(posed)
			want := fresh.add(batch)
			for i, h := range r.add(batch) {
				if got, want := r.route(h).Cost, fresh.route(want[i]).Cost; !near(got, want, 1e-5) {
					t.Fatalf("%s, mode %d: particle %d's route costs %v, want %v", name, mode, i, got, want)
				}
			}
		}
	}
}

func TestCarryFollowsIDsThroughARebuild(t *testing.T) {
	r := newRig(t, nil).graph(carrying(line())).targets(vec{X: 20})
	h := r.addOne(vec{})
	r.run(4, 1)
	r.graph(throng.Graph{
		Name: "main", Carry: true, Points: []vec{{X: 20, Z: 3}, {X: 5, Y: 50}, {X: 10, Z: 3}, {Z: 3}}, IDs: []int64{2, 7, 1, 0},
		Edges: []throng.Edge{{From: 2, To: 1}, {From: 1, To: 7}, {From: 0, To: 1}},
	}).run(1, 1)
	expectVec(t, "the position", r.state(h).Position, vec{X: 5, Z: 3}, 1e-4)
	expectVec(t, "the velocity", r.state(h).Velocity, vec{X: 1, Z: 3}, 1e-4)
}

func TestCarriedFarStaysPrecise(t *testing.T) {
	g := carrying(line())
	r := newRig(t, nil).graph(g)
	h, by := r.addOne(vec{}), vec{}
	for range 1000 {
		by.Y += 100
		r.graph(moved(g, func(p vec) vec { return p.Add(by) })).targets(vec{X: 20}.Add(by)).run(1, 0.01)
	}
	expectVec(t, "the position", r.state(h).Position, vec{X: 10}.Add(by), 1e-2)
	if origin := r.Positions().Origin; math.Abs(origin.Y-by.Y) > 500 {
		t.Errorf("the origin stayed at %v", origin)
	}
}

func TestCrowdRidesAMovingDeck(t *testing.T) {
	walk := func(drift vec) (positions []vec) {
		g := carrying(quads(30, 6, 1))
		r := newRig(t, func(s *throng.Settings) { s.Avoidance = new(crowd.DefaultSettings()) }).graph(g).targets(vec{X: 29, Y: 2})
		hs := r.add(throng.Particles{Positions: []vec{{Y: 2}, {X: 3, Y: 2}}})
		by := vec{}
		for range 100 {
			by = by.Add(drift)
			r.graph(moved(g, func(p vec) vec { return p.Add(by) })).targets(vec{X: 29, Y: 2}.Add(by)).run(1, 0.1)
		}
		return []vec{r.state(hs[0]).Position.Sub(by), r.state(hs[1]).Position.Sub(by)}
	}
	still := walk(vec{})
	for i, got := range walk(vec{X: -0.25, Y: 0.5, Z: 0.125}) {
		expectVec(t, "the place on the deck", got, still[i], 0.05)
	}
}

func TestMoveWaypointsRefuses(t *testing.T) {
	r := newRig(t, nil).graph(line())
	errs := []error{r.MoveWaypoints(t.Context(), 0, line().Points)}
	r.graph(carrying(line()))
	errs = append(errs, r.MoveWaypoints(t.Context(), 0, []vec{{}}), r.MoveWaypoints(t.Context(), 0, []vec{{}, {}, {X: math.NaN()}}))
	for i, err := range errs {
		if !errors.Is(err, throng.ErrInvalid) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}
