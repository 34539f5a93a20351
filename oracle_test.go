package throng_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/smooth"
)

// A randomWorld is a small graph with one-way edges, repeated points and mixed costs.
type randomWorld struct {
	graph    throng.Graph
	settings throng.Settings
}

func newRandomWorld(random *rand.Rand) randomWorld {
	const count = 40
	w := randomWorld{graph: throng.Graph{Points: scatter(random, count, 10)}, settings: throng.DefaultSettings()}
	g, s := &w.graph, &w.settings
	g.Channels = map[string][]float64{"tag": make([]float64, count), "penalty": make([]float64, count)}
	g.Points[1] = g.Points[0]
	for i, p := range g.Points {
		g.Channels["tag"][i] = float64(random.IntN(12) / 3 % 4)
		g.Channels["penalty"][i] = []float64{0, 0, 0, -3, 1.5, 1e4}[random.IntN(6)]
		for j, q := range g.Points[:i] {
			if p.Dist(q) < 2.7 {
				g.Edges = append(g.Edges, throng.Edge{From: int64(i), To: int64(j), OneWay: random.IntN(5) == 0})
			}
		}
	}
	if random.IntN(2) == 0 {
		s.Cost.PenaltyChannel = "penalty"
		kind := &s.Kinds[0]
		kind.TagCostMultipliers, kind.TagEntryCosts = make([]float64, cost.Tags), make([]float64, cost.Tags)
		copy(kind.TagCostMultipliers, []float64{1, 0, 0.3, 4})
		kind.TagEntryCosts[1] = 700
		kind.TraversableTags = ^int32(random.IntN(2) << 3)
	}
	if random.IntN(2) == 0 {
		s.Cost.Turn = &cost.Turn{Weight: 3, Ramp: cost.Curve{{0, 0.1}, {90, 1}, {180, 0.2}}}
	}
	s.Path.Smooth, s.Path.SmoothSamples = random.IntN(2) == 0, 1+random.IntN(4)
	return w
}

func (w randomWorld) start(t *testing.T) rig {
	return newRig(t, func(s *throng.Settings) { *s = w.settings }).graph(w.graph)
}

func (w randomWorld) usable(row int) bool {
	return w.settings.Kinds[0].TraversableTags>>int(w.graph.Channels["tag"][row])&1 != 0
}

func (w randomWorld) nearest(at vec, accept func(row int) bool) int {
	best := -1
	for row, p := range w.graph.Points {
		if accept(row) && (best < 0 || p.Dist(at) < w.graph.Points[best].Dist(at)) {
			best = row
		}
	}
	return best
}

// edgeCost is the formula of docs/costs.md, for going from a (or -1) through u to v.
func (w randomWorld) edgeCost(a, u, v int) float64 {
	points, tags, kind := w.graph.Points, w.graph.Channels["tag"], w.settings.Kinds[0]
	distance := points[u].Dist(points[v])
	total := distance
	if kind.TagEntryCosts != nil {
		total = distance*(kind.TagCostMultipliers[int(tags[u])]+kind.TagCostMultipliers[int(tags[v])])/2 +
			kind.TagEntryCosts[int(tags[v])]/1000 + max(w.graph.Channels["penalty"][v], 0)
	}
	if turn := w.settings.Cost.Turn; turn != nil && a >= 0 && points[a] != points[u] && distance > 0 {
		cosine := points[u].Sub(points[a]).Unit().Dot(points[v].Sub(points[u]).Unit())
		angle := math.Acos(min(max(cosine, -1), 1)) * 180 / math.Pi
		total += turn.Weight * distance * min(0.1+0.9*angle/90, 1-0.8*(angle-90)/90)
	}
	return total
}

// costsFrom returns the cost from an entry to every waypoint, by gonum's search on the graph of edges.
func (w randomWorld) costsFrom(entry int) []float64 {
	arcs := [][2]int{{-1, entry}}
	for _, e := range w.graph.Edges {
		if from, to := int(e.From), int(e.To); w.usable(from) && w.usable(to) {
			if arcs = append(arcs, [2]int{from, to}); !e.OneWay {
				arcs = append(arcs, [2]int{to, from})
			}
		}
	}
	g := simple.NewWeightedDirectedGraph(0, math.Inf(1))
	g.AddNode(simple.Node(0))
	for i, in := range arcs {
		for j, out := range arcs {
			if in[1] == out[0] {
				g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(i), simple.Node(j), w.edgeCost(in[0], out[0], out[1])))
			}
		}
	}
	tree, costs := path.DijkstraFrom(simple.Node(0), g), slices.Repeat([]float64{math.Inf(1)}, len(w.graph.Points))
	for i, arc := range arcs {
		costs[arc[1]] = min(costs[arc[1]], tree.WeightTo(int64(i)))
	}
	return costs
}

// check compares a route with the cheapest to any of the targets, and returns its whole path.
func (w randomWorld) check(t *testing.T, route throng.Route, from vec, targets []vec) []vec {
	t.Helper()
	entry := w.nearest(from, w.usable)
	costs, want := w.costsFrom(entry), math.Inf(1)
	for _, target := range targets {
		exit := w.nearest(target, w.usable)
		want = min(want, costs[exit]+w.graph.Points[exit].Dist(target))
	}
	if route.Partial != math.IsInf(want, 1) {
		t.Fatalf("route %+v, want cost %v", route, want)
	}
	if route.Partial {
		gap := math.Inf(1)
		for _, target := range targets {
			end := w.nearest(target, func(row int) bool { return !math.IsInf(costs[row], 1) })
			gap = min(gap, w.graph.Points[end].Dist(target))
		}
		end := route.Waypoints[len(route.Waypoints)-1]
		if !slices.ContainsFunc(targets, func(target vec) bool { return w.graph.Points[end].Dist(target) == gap }) {
			t.Fatalf("route %+v does not end %v from a target", route, gap)
		}
		want = costs[end]
	}
	if !near(route.Cost, want, 1e-5) || w.graph.Points[route.Waypoints[0]] != w.graph.Points[entry] {
		t.Fatalf("route %+v, want cost %v from %d", route, want, entry)
	}
	var corners []vec
	for _, id := range route.Waypoints {
		corners = append(corners, w.graph.Points[id])
	}
	if w.settings.Path.Smooth {
		corners = smooth.AppendPath(nil, corners, w.settings.Path.SmoothSamples)
	}
	return append(corners, route.End)
}

func TestRoutesAndTravelMatchAnIndependentSearch(t *testing.T) {
	for seed := range uint64(90) {
		random := rand.New(rand.NewPCG(seed, 7))
		w := newRandomWorld(random)
		goal := throng.Goal{Mode: throng.Mode(seed % 3), Targets: scatter(random, 3, 10), GoNearest: true}
		batch := throng.Particles{Positions: append(scatter(random, 5, 10), w.graph.Points[0])}
		if goal.Mode == throng.ModePosition {
			goal.Targets, batch.Targets = nil, scatter(random, 6, 10)
		} else if seed%6 == 1 {
			goal.Targets = scatter(random, 300, 10) // too many for a field each
		}
		forward := w.start(t)
		w.settings.Path.Invert = true
		backward := w.start(t)
		forward.must(forward.SetGoal(0, goal))
		backward.must(backward.SetGoal(0, goal))
		ahead, behind := forward.add(batch), backward.add(batch)

		var paths [][]vec
		for i, h := range ahead {
			route, targets := forward.route(h), goal.Targets
			if goal.Mode == throng.ModePosition {
				targets = batch.Targets[i : i+1]
			} else if goal.Mode == throng.ModeRandom && !route.Partial {
				targets = targets[route.Target:][:1]
			}
			if target, err := forward.Target(h); err != nil || target != route.Target {
				t.Fatalf("seed %d: target %d, %v, but route %+v", seed, target, err, route)
			}
			paths = append(paths, w.check(t, route, batch.Positions[i], targets))
			if !near(route.Length, length(paths[i]), 1e-5) {
				t.Fatalf("seed %d: route %+v, want length %v", seed, route, length(paths[i]))
			}
		}
		for range 40 {
			for i, whole := range paths {
				covered, total := forward.Time(), length(whole)
				checkTravel(t, seed, forward.state(ahead[i]), pointAlong(whole, covered), covered, total)
				checkTravel(t, seed, backward.state(behind[i]), pointAlong(whole, max(total-covered, 0)), covered, total)
			}
			dt := random.Float64() * random.Float64() * 2
			forward.run(1, dt)
			backward.run(1, dt)
		}
	}
}

func checkTravel(t *testing.T, seed uint64, s throng.State, want vec, covered, total float64) {
	t.Helper()
	percent := 100.0
	if covered < total-1e-5 {
		percent = 100 * covered / total
	}
	if s.Position.Dist(want) > 1e-4 || !near(s.PathPercent, percent, 1e-3) || (s.Status == throng.Moving) != (percent < 100) {
		t.Fatalf("seed %d, after %v of %v: %+v, want %v and %v%%", seed, covered, total, s, want, percent)
	}
}
