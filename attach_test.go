package throng_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/throng-sim/throng"
)

func attached(s *throng.Settings) { s.Path.Attach = throng.AttachToEdge }

// windingStreets returns a network with shapes, tolls, one-way streets, parallel ones, and two-way
// streets that are given as an edge each way.
func windingStreets(random *rand.Rand) throng.Graph {
	g := throng.Graph{Points: scatter(random, 30, 100), EdgeChannels: map[string][]float64{}, CostChannel: "cost"}
	for i, p := range g.Points { // as the engine holds them, so that a particle can be exactly at one
		g.Points[i] = vec{X: float64(float32(p.X)), Y: float64(float32(p.Y)), Z: float64(float32(p.Z))}
	}
	add := func(from, to int, oneWay bool, bends []vec, rate float64) {
		g.Edges, g.Shapes = append(g.Edges, throng.Edge{From: int64(from), To: int64(to), OneWay: oneWay}), append(g.Shapes, bends)
		g.EdgeChannels["cost"] = append(g.EdgeChannels["cost"], rate*length(lineOf(g, len(g.Edges)-1)))
	}
	for i, p := range g.Points {
		for j, q := range g.Points {
			if i == j || p.Dist(q) > 30 || random.IntN(2) == 0 {
				continue
			}
			// Only one of a pair's two edges may be straight, or they would overlap.
			bends := make([]vec, random.IntN(3)+min(max(i-j, 0), 1))
			for k := range bends {
				bends[k] = p.Lerp(q, float64(k+1)/float64(len(bends)+1)).Add(scatter(random, 1, 8)[0])
			}
			sort, rate := random.IntN(4), []float64{1, 1, 1, 0.5, 20}[random.IntN(5)]
			if add(i, j, sort < 2, bends, rate); sort == 0 {
				back := slices.Clone(bends)
				slices.Reverse(back)
				add(j, i, true, back, rate)
			}
		}
	}
	return g
}

func lineOf(g throng.Graph, edge int) []vec {
	return slices.Concat([]vec{g.Points[g.Edges[edge].From]}, g.Shapes[edge], []vec{g.Points[g.Edges[edge].To]})
}

func nearestOnStretch(a, b, at vec) vec {
	share := at.Sub(a).Dot(b.Sub(a)) / b.Sub(a).Dot(b.Sub(a))
	if share >= 1 {
		return b
	}
	return a.Lerp(b, max(share, 0))
}

// A splitGraph is a network split beforehand at its bends and at the points nearest some places.
type splitGraph struct {
	*simple.WeightedDirectedGraph
	nodes   map[vec]int64
	nearest []vec // by place
}

func (s splitGraph) node(at vec) simple.Node {
	if _, known := s.nodes[at]; !known {
		s.nodes[at] = int64(len(s.nodes))
		s.AddNode(simple.Node(s.nodes[at]))
	}
	return simple.Node(s.nodes[at])
}

func split(g throng.Graph, closed [2]int64, places []vec) splitGraph {
	s := splitGraph{simple.NewWeightedDirectedGraph(0, math.Inf(1)), map[vec]int64{}, slices.Repeat([]vec{{X: 1e9}}, len(places))}
	eachStretch := func(visit func(edge int, a, b vec)) {
		for edge, e := range g.Edges {
			for line := lineOf(g, edge); len(line) > 1 && closed != [2]int64{e.From, e.To} && closed != [2]int64{e.To, e.From}; line = line[1:] {
				visit(edge, line[0], line[1])
			}
		}
	}
	eachStretch(func(_ int, a, b vec) {
		for i, at := range places {
			if on := nearestOnStretch(a, b, at); on.Dist(at) < s.nearest[i].Dist(at) {
				s.nearest[i] = on
			}
		}
	})
	// A particle's position is rounded, which must not put it past a target at the same point.
	if same := slices.IndexFunc(s.nearest[1:], func(p vec) bool { return p.Dist(s.nearest[0]) < 1e-4 }); same >= 0 {
		s.nearest[0] = s.nearest[1+same]
	}
	eachStretch(func(edge int, a, b vec) {
		cuts := append(slices.DeleteFunc(slices.Clone(s.nearest), func(p vec) bool { return nearestOnStretch(a, b, p).Dist(p) > 1e-9 }), a, b)
		slices.SortFunc(cuts, func(p, q vec) int { return int(math.Copysign(1, p.Dist(a)-q.Dist(a))) })
		rate := g.EdgeChannels["cost"][edge] / length(lineOf(g, edge))
		for cuts = slices.Compact(cuts); len(cuts) > 1; cuts = cuts[1:] {
			from, to, cost := s.node(cuts[0]), s.node(cuts[1]), rate*cuts[0].Dist(cuts[1])
			if s.SetWeightedEdge(s.NewWeightedEdge(from, to, cost)); !g.Edges[edge].OneWay {
				s.SetWeightedEdge(s.NewWeightedEdge(to, from, cost))
			}
		}
	})
	return s
}

// expectCheapest checks each particle's route, from where it is now, against gonum.
func (r rig) expectCheapest(g throng.Graph, closed [2]int64, handles []throng.Handle, targets func(i int) []vec) {
	r.t.Helper()
	for i, h := range handles {
		state := r.state(h)
		s := split(g, closed, append([]vec{state.Position}, targets(i)...))
		tree, want := path.DijkstraFrom(s.node(s.nearest[0]), s), math.Inf(1)
		for k, target := range targets(i) {
			want = min(want, tree.WeightTo(s.node(s.nearest[k+1]).ID())+s.nearest[k+1].Dist(target))
		}
		route := r.route(h)
		if len(route.Waypoints) == 1 && r.Time() > 0 {
			continue // it has left the graph
		}
		if route.Found == math.IsInf(want, 1) || route.Found && !near(route.Cost, want, 1e-3) {
			r.t.Fatalf("at %v s, %+v has the route %+v; want a cost of %v", r.Time(), state, route, want)
		}
	}
}

func TestRoutesFromInsideEdgesAgreeWithGonumOnASplitGraph(t *testing.T) {
	open := [2]int64{-1, -1}
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 5))
		g, own, group := windingStreets(random), scatter(random, 25, 100), scatter(random, 1+int(seed%4), 100)
		r := newRig(t, func(s *throng.Settings) {
			s.Path.Attach, s.Path.MoveToPath = throng.AttachToEdge, []throng.Placement{throng.SnapToPath, throng.WalkToPath}[seed/4%2]
			if seed%3 == 0 {
				s.RouteIndex = throng.IndexOn
			}
		}).graph(g).targets(group...)
		r.must(r.SetGoal(1, throng.Goal{Mode: throng.ModePosition}))
		starts := scatter(random, len(own), 100)
		for i := range 8 { // these begin close to their targets, often on the same edge
			starts[i] = own[i].Add(scatter(random, 1, 4)[0])
			starts[i+8] = group[0].Add(scatter(random, 1, 4)[0])
		}
		followers := r.add(throng.Particles{Positions: starts})
		travellers := r.add(throng.Particles{Positions: starts, Targets: own, Goals: slices.Repeat([]int{1}, len(own))})
		check := func(closed [2]int64) {
			r.expectCheapest(g, closed, followers, func(int) []vec { return group })
			r.expectCheapest(g, closed, travellers, func(i int) []vec { return own[i : i+1] })
		}
		check(open)
		costs, err := r.Costs(t.Context(), 0, starts, own)
		r.must(err)
		for i, h := range travellers {
			if route := r.route(h); route.Found == math.IsInf(costs[i], 1) || route.Found && !near(costs[i], route.Cost, 1e-4) {
				t.Fatalf("a query gives %v for %+v", costs[i], route)
			}
		}
		if seed/4%2 == 0 { // all are on edges, so the oracle can start from their positions
			r.run(3, 2)
			group = scatter(random, 2, 100)
			closed := g.Edges[random.IntN(len(g.Edges))]
			r.must(r.SetEdgesOpen(0, false, [2]int64{closed.From, closed.To}))
			r.targets(group...).update()
			followers = slices.DeleteFunc(followers, func(h throng.Handle) bool { return r.state(h).Status == throng.NoPath })
			check([2]int64{closed.From, closed.To})
		}
		r.expectArrivalsOnTime(append(followers, travellers...))
	}
}

// expectArrivalsOnTime checks that each route takes as long as its length, and that its percentage agrees.
func (r rig) expectArrivalsOnTime(handles []throng.Handle) {
	r.t.Helper()
	due, start := map[throng.Handle]float64{}, r.Time()
	for _, h := range handles {
		if route := r.route(h); route.Found && !r.state(h).Arrived {
			due[h] = start + route.Length
		}
	}
	for len(due) > 0 && r.Time() < 5000 {
		arrivals, _ := r.run(1, 3)
		for _, a := range arrivals {
			if want, ok := due[a.Handle]; ok && !near(a.Time, want, 1e-4) {
				r.t.Fatalf("%+v was due at %v", a, want)
			}
			delete(due, a.Handle)
		}
		for h, at := range due {
			if got := r.state(h).PathPercent; start == 0 && !near(got, 100*r.Time()/at, 1e-3) {
				r.t.Fatalf("at %v s of %v, it has gone %v%%", r.Time(), at, got)
			}
		}
	}
	if len(due) > 0 {
		r.t.Fatalf("%d never arrived", len(due))
	}
}

func TestAChaserMovesAsLittleAsItsTarget(t *testing.T) {
	for _, aside := range []float64{0, 3} {
		r := newRig(t, attached).graph(line()).targets(vec{X: 14.9, Y: aside})
		h := r.addOne(vec{X: 10})
		r.run(10, 1)
		if arrivals, _ := r.targets(vec{X: 15.1, Y: aside}).run(1, 1); len(arrivals) != 1 || !near(arrivals[0].Time, 10.2, 1e-5) {
			t.Errorf("%v aside, the arrivals are %v", aside, arrivals)
		}
		r.expect(h, throng.Arrived, vec{X: 15.1, Y: aside})
	}
}

func TestATargetThatStepsOntoAFollowersEdgeIsMet(t *testing.T) {
	r := newRig(t, attached).graph(line()).targets(vec{X: 15})
	h := r.addOne(vec{})
	r.run(2, 1)
	r.targets(vec{X: 5}).run(4, 1)
	r.expect(h, throng.Arrived, vec{X: 5})
}
