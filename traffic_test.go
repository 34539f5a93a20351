package throng_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
)

func counting(s *throng.Settings) { s.CountEdges = true }

// entered returns the counts that are not 0, by the edge's ends and row.
func (r rig) entered() map[[3]int64]int64 {
	counts := map[[3]int64]int64{}
	for c := range r.EdgeCounts() {
		if c.Entered != 0 {
			counts[[3]int64{c.From, c.To, int64(c.Row)}] = c.Entered
		}
	}
	return counts
}

func (r rig) expectEntered(want map[[3]int64]int64) {
	r.t.Helper()
	if got := r.entered(); !maps.Equal(got, want) {
		r.t.Fatalf("the counts are %v, want %v", got, want)
	}
}

// detour joins (0, 0) to (10, 0) by way of y = -20.
func detour() throng.Graph {
	g := chain(vec{}, vec{X: 10})
	g.Shapes = [][]vec{{{}, {Y: -20}, {X: 10, Y: -20}, {X: 10}}}
	return g
}

func TestAShapeIsTravelledBothWaysAndTurnedRoundOn(t *testing.T) {
	r := newRig(t, nil).graph(detour()).targets(vec{X: 10})
	h := r.addOne(vec{})
	if route := r.route(h); route.Cost != 50 || route.Length != 50 || !slices.Equal(route.Waypoints, []int64{0, 1}) {
		t.Fatalf("the route is %+v", route)
	}
	r.run(33, 1)
	r.expect(h, throng.Moving, vec{X: 10, Y: -17})
	r.targets(vec{})
	r.run(8, 1)
	r.expect(h, throng.Moving, vec{X: 5, Y: -20})
	if arrivals, _ := r.run(30, 1); len(arrivals) != 1 || !near(arrivals[0].Time, 66, 1e-5) {
		t.Fatalf("the arrivals are %v", arrivals)
	}
}

func TestAnEdgesSpeedChangesTimesAndNotCosts(t *testing.T) {
	g := line()
	g.EdgeChannels, g.SpeedChannel = map[string][]float64{"pace": {2, 0.5}}, "pace"
	for _, dt := range []float64{0.1, 30} {
		r := newRig(t, nil).graph(g).targets(vec{X: 20})
		cost := r.route(r.addOne(vec{})).Cost
		if arrivals, _ := r.run(int(30/dt), dt); cost != 20 || len(arrivals) != 1 || !near(arrivals[0].Time, 25, 1e-5) {
			t.Errorf("with steps of %v s, the cost is %v and the arrivals are %v", dt, cost, arrivals)
		}
	}
	g.EdgeChannels["pace"][1] = 0
	if err := newRig(t, nil).SetGraphs(t.Context(), g); !errors.Is(err, throng.ErrInvalid) {
		t.Errorf("a speed of 0 gives %v", err)
	}
}

func TestCountsEqualTheRoutesThatWereTravelled(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 14))
		w := newRandomWorld(random)
		w.settings.CountEdges = true
		r := w.start(t)
		r.must(r.SetGoal(0, throng.Goal{Mode: []throng.Mode{throng.ModeClosest, throng.ModePosition}[seed%2], Targets: scatter(random, 1, 10)}))
		handles := r.add(throng.Particles{Positions: scatter(random, 200, 10), Targets: scatter(random, 200, 10)})
		want, got := map[[2]int64]int64{}, map[[2]int64]int64{}
		for _, h := range handles {
			for waypoints := r.route(h).Waypoints; len(waypoints) > 1; waypoints = waypoints[1:] {
				want[[2]int64(waypoints)]++
			}
		}
		for !r.Counts().Done() {
			r.run(1, []float64{0.3, 7}[seed/2%2])
			onEdge := map[[2]int64]int32{}
			for _, h := range handles {
				if waypoints := r.route(h).Waypoints; len(waypoints) > 1 {
					onEdge[[2]int64(waypoints)]++
				}
			}
			for c := range r.EdgeCounts() {
				if load := r.EdgeLoads()[c.Index]; load != onEdge[[2]int64{c.From, c.To}] {
					t.Fatalf("seed %d: %+v has a load of %d, want %d", seed, c, load, onEdge[[2]int64{c.From, c.To}])
				}
			}
		}
		for edge, count := range r.entered() {
			got[[2]int64(edge[:2])] += count
		}
		if !maps.Equal(got, want) {
			t.Fatalf("seed %d: the counts are %v, want %v", seed, got, want)
		}
	}
}

func TestCountsTellParallelEdgesApartAndOutlastTheirEdges(t *testing.T) {
	g := line()
	g.Edges = append(g.Edges, throng.Edge{From: 0, To: 1})
	g.EdgeChannels, g.CostChannel = map[string][]float64{"cost": {10, 10, 3}}, "cost"
	r := newRig(t, counting).graph(g).targets(vec{X: 20})
	handles := r.add(throng.Particles{Positions: []vec{{}, {}, {}}, Starts: []float64{0, 0, 100}})
	r.run(12, 1)
	want := map[[3]int64]int64{{0, 1, 2}: 2, {1, 2, 1}: 2}
	r.expectEntered(want)

	r.must(r.Remove(handles[1:]))
	shorter := chain(vec{X: 10}, vec{X: 20})
	shorter.IDs, shorter.Edges = []int64{1, 2}, []throng.Edge{{From: 2, To: 1}, {From: 1, To: 2, OneWay: true}}
	r.graph(shorter).update()
	if r.expectEntered(want); slices.Max(r.EdgeLoads()) != 1 {
		t.Fatalf("the loads are %v", r.EdgeLoads())
	}
	r.graph(g).update()
	r.expectEntered(want)
	r.ResetEdgeCounts()
	r.expectEntered(map[[3]int64]int64{})
}

func TestNobodyEntersAnEdgeWithoutMoving(t *testing.T) {
	r := newRig(t, counting).graph(line()).targets(vec{X: 20})
	r.addOne(vec{X: 10})
	r.targets(vec{}).run(20, 1)
	r.expectEntered(map[[3]int64]int64{{1, 0, 0}: 1})
}

func TestALoadSlowsItsEdge(t *testing.T) {
	// Ten others fill half of an edge with room for twenty, and a quarter of one with two lanes.
	for lanes, speed := range map[float64]float64{1: 0.5, 2: 0.75} {
		g := chain(vec{}, vec{X: 100})
		g.EdgeChannels, g.LanesChannel = map[string][]float64{"lanes": {lanes}}, "lanes"
		r := newRig(t, func(s *throng.Settings) { s.Travel.JamDensity = 0.2 }).graph(g).targets(vec{X: 100})
		handles := r.add(throng.Particles{Positions: make([]vec, 11)})
		r.run(11, 1)
		r.expect(handles[0], throng.Moving, vec{X: 1 + 10*speed})
		r.must(r.Remove(handles[1:]))
		r.run(11, 1)
		r.expect(handles[0], throng.Moving, vec{X: 11 + 11*speed})
	}
}

// A stream fills a short street, beside which runs one that is half as long again.
func TestCongestionSendsSomeRoundALoadedEdge(t *testing.T) {
	g := chain(vec{X: -10}, vec{}, vec{X: 100}, vec{X: 110})
	g.Edges, g.Shapes = append(g.Edges, throng.Edge{From: 1, To: 2}), [][]vec{3: {{Y: 25}, {X: 100, Y: 25}}}
	g.EdgeChannels, g.LanesChannel = map[string][]float64{"lanes": {100, 1, 100, 100}}, "lanes"
	play := func(congestion *throng.Congestion) (round int64, meanTime float64) {
		r := newRig(t, func(s *throng.Settings) { s.Travel.JamDensity, s.Congestion = 1, congestion }).graph(g).targets(vec{X: 110})
		stream := throng.Particles{Positions: slices.Repeat([]vec{{X: -10}}, 300)}
		for i := range stream.Positions {
			stream.Starts = append(stream.Starts, float64(i))
		}
		r.add(stream)
		arrivals, _ := r.run(5000, 1)
		if len(arrivals) != len(stream.Positions) {
			t.Fatalf("%d arrived", len(arrivals))
		}
		for _, a := range arrivals {
			meanTime += (a.Time - float64(a.ID)) / float64(len(arrivals))
		}
		return r.entered()[[3]int64{1, 2, 3}], meanTime
	}
	nobody, jammed := play(nil)
	some, eased := play(new(throng.DefaultCongestion()))
	if nobody != 0 || some < 100 || eased > jammed/4 {
		t.Errorf("%d go round and the mean trip is %v s; with congestion, %d and %v s", nobody, jammed, some, eased)
	}
}
