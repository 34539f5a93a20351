package throng_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
)

// ring returns two ways from 0 to 3: a short one through 1 and a long one through 2.
func ring() throng.Graph {
	g := throng.NewGraph([]vec{{}, {X: 4, Y: 3}, {X: 4, Y: -8}, {X: 8}})
	g.Edges = []throng.Edge{{From: 0, To: 1}, {From: 1, To: 3}, {From: 0, To: 2}, {From: 2, To: 3}}
	return g
}

func (r rig) expectWaypoints(h throng.Handle, want ...int64) {
	r.t.Helper()
	r.update()
	if got := r.route(h).Waypoints; !slices.Equal(got, want) {
		r.t.Fatalf("waypoints %v, want %v", got, want)
	}
}

func TestOnlyWhatAChangeTouchesIsRedone(t *testing.T) {
	g := lattice(40, 40, 1)
	g.Channels = map[string][]float64{"penalty": make([]float64, 1600)}
	r := newRig(t, func(s *throng.Settings) {
		s.Cost.PenaltyChannel, s.Kinds = "penalty", append(s.Kinds, throng.DefaultKind())
	}).graph(g).targets(vec{})
	r.add(throng.Particles{Positions: []vec{{X: 39}, {Y: 39}}, Kinds: []int{0, 1}})
	redone := func(change func()) [4]int {
		was := r.Stats()
		change()
		r.run(1, 0.1)
		now := r.Stats()
		return [4]int{now.GraphBuilds - was.GraphBuilds, now.CostBakes - was.CostBakes, now.FieldSolves - was.FieldSolves, (now.Settled - was.Settled) / 400}
	}
	for name, c := range map[string]struct {
		change func()
		want   [4]int // graphs, bakes, fields, and quarters of the graph settled
	}{
		"the same data": {func() { r.graph(g).must(r.SetSettings(r.t.Context(), r.Settings())) }, [4]int{}},
		"a penalty":     {func() { g.Channels["penalty"][1500] = 5; r.graph(g) }, [4]int{0, 1, 1, 0}},
		"a door":        {func() { r.must(r.SetWaypointsOpen(0, false, 1510)) }, [4]int{0, 0, 1, 0}},
		"the speed":     {func() { s := r.Settings(); s.Travel.Speed = 3; r.must(r.SetSettings(r.t.Context(), s)) }, [4]int{}},
	} {
		if got := redone(c.change); got != c.want {
			t.Errorf("%s: redid %v, want %v", name, got, c.want)
		}
	}
	if got := redone(func() { r.targets(vec{X: 20}) }); got[0]+got[1] != 0 || got[2] != 1 {
		t.Errorf("a target: redid %v", got)
	}
}

func TestDoors(t *testing.T) {
	for _, mode := range []throng.Mode{throng.ModeClosest, throng.ModePosition} {
		r := newRig(t, nil).graph(ring())
		r.must(r.SetGoal(0, throng.Goal{Mode: mode, Targets: []vec{{X: 8}}}))
		h := r.add(throng.Particles{Positions: []vec{{}}, Targets: []vec{{X: 8}}})[0]
		r.run(1, 2)
		r.must(r.SetEdgesOpen(0, false, [2]int64{3, 1}))
		r.expectWaypoints(h, 1, 0, 2, 3)

		moved := ring()
		moved.Points[2].Y = -9
		r.graph(moved).expectWaypoints(h, 1, 0, 2, 3)
		r.must(r.SetWaypointsOpen(0, false, 2))
		r.run(1, 1)
		r.expect(h, throng.NoPath, vec{X: 1.6, Y: 1.2})
		r.must(r.SetEdgesOpen(0, true, [2]int64{1, 3}))
		r.expectWaypoints(h, 0, 1, 3)
		r.run(1, 8.1)
		r.expect(h, throng.Arrived, vec{X: 8})
	}
}

type tollKeeper struct{ toll float64 }

func (k *tollKeeper) Waypoint(_ int, id int64) (float64, bool) {
	if id == 1 {
		return k.toll, true
	}
	return 0, true
}

func (*tollKeeper) Edge(int, int64, int64) (float64, bool) { return 0, true }

func TestRefreshCostsAsksTheProviderAgain(t *testing.T) {
	keeper := &tollKeeper{}
	r := newRig(t, func(s *throng.Settings) { s.Kinds[0].Provider = keeper }).graph(ring()).targets(vec{X: 8})
	h := r.addOne(vec{})
	keeper.toll = 50
	r.expectWaypoints(h, 0, 1, 3)
	r.must(r.RefreshCosts(t.Context()))
	r.expectWaypoints(h, 0, 2, 3)
}

func TestInvertedParticleKeepsItsRouteUntilItBreaks(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.Path.Invert = true }).graph(ring()).targets(vec{X: 8})
	h := r.addOne(vec{})
	r.run(1, 1)
	r.targets(vec{X: 4, Y: -8})
	moved := ring()
	moved.Points[1].Y = 30
	r.graph(moved).expectWaypoints(h, 3, 1, 0)
	r.must(r.SetEdgesOpen(0, false, [2]int64{0, 1}))
	r.expectWaypoints(h, 1, 3, 2, 0)
	r.run(1, 30)
	r.expect(h, throng.Arrived, vec{})
}

func TestRandomTargetIsKeptWhileItExists(t *testing.T) {
	r := newRig(t, nil).graph(line())
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeRandom, Targets: []vec{{}, {X: 20}}, IDs: []int64{7, 8}}))
	handles := r.add(throng.Particles{Positions: slices.Repeat([]vec{{X: 10}}, 40)})
	var drawn []int64
	for _, h := range handles {
		drawn = append(drawn, r.route(h).Target)
	}
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModeRandom, Targets: []vec{{Y: 1}, {X: 11}, {X: 20, Y: 3}}, IDs: []int64{5, 6, 8}}))
	r.update()
	for i, h := range handles {
		if now := r.route(h).Target; now == 7 || drawn[i] == 8 && now != 8 {
			t.Fatalf("particle %d had target %d, and now has %d", i, drawn[i], now)
		}
	}
}

func TestParticlesStopWhenTheLastTargetGoes(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 20})
	h := r.addOne(vec{})
	r.run(1, 4)
	r.targets().run(1, 1)
	r.expect(h, throng.NoPath, vec{X: 4})
	r.targets(vec{}).run(1, 1)
	r.expect(h, throng.Moving, vec{X: 3})
}

func TestRerouteFinishesTheCurve(t *testing.T) {
	g := chain(vec{}, vec{X: 10}, vec{X: 10, Y: 10}, vec{X: 20, Y: 10})
	r := newRig(t, func(s *throng.Settings) { s.Path.Smooth = true }).graph(g).targets(vec{X: 20, Y: 10})
	h := r.addOne(vec{})
	whole := r.path(h)
	r.run(1, 12)
	g.Points[3].Y = 30
	r.graph(g).run(1, 6)
	r.expect(h, throng.Moving, pointAlong(whole, 18))
}

func TestBudgetSpreadsTheSearches(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	batch := throng.Particles{Positions: scatter(random, 20, 30), Targets: scatter(random, 20, 30), Goals: slices.Repeat([]int{0, 1}, 10)}
	start := func(budget int) (rig, []throng.Handle) {
		r := newRig(t, func(s *throng.Settings) { s.SearchBudget, s.Travel.Speed = budget, 0 }).graph(lattice(30, 30, 1.5)).targets(vec{})
		r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModePosition}))
		return r, r.add(batch)
	}
	free, want := start(0)
	r, handles := start(100)
	if r.Counts().Waiting != 20 {
		t.Fatalf("at first: %+v", r.Counts())
	}
	for r.Counts().Waiting > 0 && r.Time() < 500 {
		was := r.Stats().Settled
		if r.run(1, 1); r.Stats().Settled-was > 110 {
			t.Fatalf("one step settled %d", r.Stats().Settled-was)
		}
	}
	for i, h := range handles {
		if got, want := r.route(h).Cost, free.route(want[i]).Cost; !near(got, want, 1e-6) {
			t.Errorf("particle %d: cost %v, want %v", i, got, want)
		}
	}
	r.targets(vec{X: 29}).run(1, 1)
	if route := r.route(handles[0]); !route.Found || route.Waypoints[len(route.Waypoints)-1] != 0 {
		t.Errorf("the old route was not kept: %+v", route)
	}
}

func TestNotDoneWhileABudgetedSearchMayFreeSomeone(t *testing.T) {
	r := newRig(t, func(s *throng.Settings) { s.SearchBudget = 10 }).graph(lattice(200, 1, 1)).targets(vec{})
	r.must(r.SetWaypointsOpen(0, false, 1))
	h := r.addOne(vec{X: 199})
	r.run(100, 1)
	r.expect(h, throng.NoPath, vec{X: 199})
	r.must(r.SetWaypointsOpen(0, true, 1))
	for r.update(); !r.Counts().Done(); {
		r.run(1, 1)
	}
	r.expect(h, throng.Arrived, vec{})
}

func TestOwnTargetCountsUntilItIsCleared(t *testing.T) {
	r := newRig(t, nil).graph(line())
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition, Targets: []vec{{}}}))
	handles := r.add(throng.Particles{Positions: []vec{{X: 10}, {X: 10}}, Targets: []vec{{X: 20}, {X: 20}}})
	r.run(1, 1)
	r.must(r.ClearTargets(handles[1:]))
	r.run(1, 1)
	if got := r.AppendVelocities(nil); !slices.Equal(got, []vec{{X: 1}, {X: -1}}) {
		t.Errorf("velocities %v", got)
	}
}

func TestAnEmptyListOfEdgesJoinsNothing(t *testing.T) {
	g := line()
	g.Edges = g.Edges[:0]
	r := newRig(t, nil).graph(g).targets(vec{X: 20})
	r.expect(r.addOne(vec{}), throng.NoPath, vec{})
}

func TestTeleportRoutesAsIfNew(t *testing.T) {
	r := newRig(t, nil).graph(line()).targets(vec{X: 20})
	h := r.addOne(vec{X: 20})
	r.must(r.Teleport([]throng.Handle{h}, []vec{{X: 9, Y: 3}}))
	r.run(1, 5)
	if r.expect(h, throng.Moving, vec{X: 15}); !near(r.state(h).PathPercent, 50, 1e-5) {
		t.Errorf("%+v", r.state(h))
	}
}

func TestWaypointsMayMoveFarFromTheOrigin(t *testing.T) {
	r := newRig(t, nil)
	far := vec{X: 5e6, Y: 0.1}
	h := r.addOne(far.Add(vec{X: 0.06}))
	r.graph(line()).graph(chain(far, far.Add(vec{X: 0.1}), far.Add(vec{X: 0.2}))).targets(far)
	r.run(1, 0.03)
	r.expect(h, throng.Moving, far.Add(vec{X: 0.07}))
}

func TestChurnReusesMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	r := newRig(t, nil).graph(lattice(20, 20, 1))
	r.must(r.SetGoal(0, throng.Goal{Mode: throng.ModePosition}))
	var handles []throng.Handle
	var settled int
	for frame := range 600 {
		handles = append(handles, r.add(throng.Particles{Positions: scatter(random, 20, 20), Targets: scatter(random, 20, 20)})...)
		if frame >= 10 {
			r.must(r.Remove(handles[:20]))
			handles = handles[20:]
		}
		if frame == 50 {
			settled = r.Stats().ParticleBytes
		}
	}
	if got := r.Stats().ParticleBytes; got != settled {
		t.Errorf("%d bytes grew to %d", settled, got)
	}
}
