package throng_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng"
)

// A rerouting is a randomWorld with doors and a goal, which works out by brute
// force where a particle under way should go.
type rerouting struct {
	randomWorld
	goal       throng.Goal
	shutEdges  map[[2]int64]bool
	shutPoints map[int64]bool
}

func (w *rerouting) enterable(row int) bool { return w.usable(row) && !w.shutPoints[int64(row)] }

// arcs returns the pairs of waypoints that may be travelled between.
func (w *rerouting) arcs() (arcs [][2]int) {
	for _, e := range w.graph.Edges {
		from, to := int(e.From), int(e.To)
		if w.shutEdges[[2]int64{e.From, e.To}] || !w.usable(from) || !w.usable(to) {
			continue
		}
		if w.enterable(to) {
			arcs = append(arcs, [2]int{from, to})
		}
		if w.enterable(from) && !e.OneWay {
			arcs = append(arcs, [2]int{to, from})
		}
	}
	return arcs
}

// costsTo returns the cost to the best of the targets from v, reached from u or -1.
func (w *rerouting) costsTo(targets []vec) func(u, v int) float64 {
	bridge := slices.Repeat([]float64{math.Inf(1)}, len(w.graph.Points))
	for _, target := range targets {
		exit := w.nearest(target, w.enterable)
		bridge[exit] = min(bridge[exit], w.graph.Points[exit].Dist(target))
	}
	arcs := w.arcs()
	costs := slices.Repeat([]float64{math.Inf(1)}, len(arcs))
	from := func(u, v int) float64 {
		best := bridge[v]
		for i, out := range arcs {
			if out[0] == v {
				best = min(best, w.edgeCost(u, v, out[1])+costs[i])
			}
		}
		return best
	}
	for changed := true; changed; {
		changed = false
		for i, arc := range arcs {
			if cost := from(arc[0], arc[1]); cost < costs[i] {
				costs[i], changed = cost, true
			}
		}
	}
	return from
}

// ways returns the whole cost by each waypoint that a particle on an edge may head for.
func (w *rerouting) ways(at vec, u, v int, targets []vec) map[int]float64 {
	rest, ways, points := w.costsTo(targets), map[int]float64{}, w.graph.Points
	for _, arc := range w.arcs() {
		if arc != [2]int{u, v} && arc != [2]int{v, u} {
			continue
		}
		distance, passed := points[u].Dist(points[v]), at.Dist(points[arc[0]])
		if scale, tags := w.settings.Kinds[0].TagCostMultipliers, w.graph.Channels["tag"]; scale != nil {
			distance *= (scale[int(tags[u])] + scale[int(tags[v])]) / 2
		}
		saved := distance * passed / (passed + at.Dist(points[arc[1]]))
		ways[arc[1]] = w.edgeCost(-1, arc[0], arc[1]) - saved + rest(arc[0], arc[1])
	}
	if len(ways) == 0 {
		entry := w.nearest(at, w.enterable)
		ways[entry] = rest(-1, entry)
	}
	return ways
}

func (w *rerouting) edit(r rig, random *rand.Rand) {
	g := &w.graph
	row, edge := 2+random.IntN(len(g.Points)-2), g.Edges[random.IntN(len(g.Edges))]
	switch pair := [2]int64{edge.From, edge.To}; random.IntN(6) {
	case 0:
		g.Points[row] = g.Points[row].Add(scatter(random, 1, 0.5)[0])
	case 1:
		g.Channels["penalty"][row] = random.Float64() * 5
	case 2:
		g.Channels["tag"][row] = float64(random.IntN(4))
	case 3:
		w.shutEdges[pair] = !w.shutEdges[pair]
		r.must(r.SetEdgesOpen(0, !w.shutEdges[pair], pair))
	case 4:
		w.shutPoints[int64(row)] = !w.shutPoints[int64(row)]
		r.must(r.SetWaypointsOpen(0, !w.shutPoints[int64(row)], int64(row)))
	case 5:
		w.goal.Targets[0] = scatter(random, 1, 10)[0]
		r.must(r.SetGoal(0, w.goal))
	}
	r.graph(*g)
}

// A position is where on an edge a particle is, and which target it is bound for.
type position struct {
	at     vec
	u, v   int
	target int64
}

// onEdge returns a particle's position, if it is between the ends of an edge.
func (w *rerouting) onEdge(r rig, h throng.Handle) (p position, on bool) {
	route, path, points := r.route(h), r.path(h), w.graph.Points
	if len(route.Waypoints) < 2 || len(path) < 2 {
		return p, false
	}
	p = position{path[0], int(route.Waypoints[0]), int(route.Waypoints[1]), route.Target}
	return p, path[1].Dist(points[p.v]) < 1e-5 && p.at.Dist(points[p.u]) > 1e-4
}

// checkEnd checks that a particle which was on an edge heads for the cheaper end.
func (w *rerouting) checkEnd(r rig, h throng.Handle, was position, targets []vec) {
	r.t.Helper()
	ways, got := w.ways(was.at, was.u, was.v, targets), math.Inf(1)
	if path := r.path(h); len(path) > 1 {
		got = ways[w.nearest(path[1], func(int) bool { return true })]
	}
	if !near(got, slices.Min(slices.Collect(maps.Values(ways))), 1e-5) {
		r.t.Errorf("from %+v it takes %+v, but the ways cost %v", was, r.route(h), ways)
	}
}

func TestReroutesMatchBruteForce(t *testing.T) {
	checked := 0
	for seed := range uint64(18) {
		random := rand.New(rand.NewPCG(seed, 13))
		w := &rerouting{randomWorld: newRandomWorld(random), shutEdges: map[[2]int64]bool{}, shutPoints: map[int64]bool{}}
		w.graph.Points[1].X += 0.3
		w.settings.Path.Smooth = false
		w.goal = throng.Goal{Mode: throng.Mode(seed % 3), Targets: scatter(random, []int{3, 3, 1, 1, 300, 1}[seed%6], 10)}
		batch := throng.Particles{Positions: scatter(random, 4, 10)}
		if seed%6 == 5 {
			batch.Targets = scatter(random, 4, 10)
		}
		r := w.start(t)
		r.must(r.SetGoal(0, w.goal))
		handles := r.add(batch)
		for range 30 {
			r.run(1, 0.21)
			before := map[int]position{}
			for i, h := range handles {
				if p, on := w.onEdge(r, h); on {
					before[i] = p
				}
			}
			for range 3 {
				w.edit(r, random)
			}
			r.update()
			for i, was := range before {
				targets := w.goal.Targets
				if batch.Targets != nil {
					targets = batch.Targets[i:][:1]
				} else if w.goal.Mode == throng.ModeRandom {
					targets = targets[was.target:][:1]
				}
				w.checkEnd(r, handles[i], was, targets)
			}
			checked += len(before)
		}
	}
	if checked < 500 {
		t.Errorf("only %d reroutes were checked", checked)
	}
}
