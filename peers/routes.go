package main

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
)

// The peers' searches share no work, so the time of a sample stands for the rest.
const (
	boostShare = 20 // it runs one search in so many
	gonumShare = 400
)

func (c *contest) standardRoutes(ctx context.Context) error {
	g, err := c.standardGround(ctx, scenario.Standard.Waypoints)
	if err != nil {
		return err
	}
	field, err := c.routes(ctx, g, 20_000, 10)
	if err != nil {
		return err
	}
	frame, err := c.medianFrame(ctx, "reroute", 0, 60)
	if err == nil {
		c.report(result{"Frame with 16 moving targets", "Boost, the field alone", frame, field, 1})
	}
	return err
}

// routes compares searches between random waypoints, on one core each. It
// returns the time of Boost's field.
func (c *contest) routes(ctx context.Context, g *ground, pairs int, target float64) (time.Duration, error) {
	pairs = max(pairs/c.shrink, gonumShare)
	from, starts := g.pick(pairs)
	to, ends := g.pick(pairs)
	seeds, _ := g.pick(16)
	sample := encode(nil, uint32(pairs/boostShare))
	for i := range pairs / boostShare {
		sample = encode(sample, from[i], to[i])
	}
	if err := cmp.Or(c.write("graph", g.encode(seeds)), c.write("pairs", sample)); err != nil {
		return 0, err
	}
	var ours, boost, field []time.Duration
	var costs []float64
	for range tries {
		took, found, err := g.ourRoutes(ctx, 1, starts, ends)
		if err != nil {
			return 0, err
		}
		times, err := c.run(ctx, "boost.cpp", "graph", "pairs", "out")
		if err != nil {
			return 0, err
		}
		ours, boost, field, costs = append(ours, took), append(boost, times["astar"]), append(field, times["field"]), found
	}
	theirs, err := answers[float64](c.programs, g.built.Len()+pairs/boostShare)
	if err != nil {
		return 0, err
	}
	gonum, gonumCosts := g.gonumRoutes(from[:pairs/gonumShare], to)
	if err := cmp.Or(agree("Boost", costs, theirs[g.built.Len():]), agree("gonum", costs, gonumCosts)); err != nil {
		return 0, err
	}
	work := count(pairs) + " A* routes, " + g.name
	c.report(result{work, "Boost", slices.Min(ours), slices.Min(boost) * boostShare, target})
	c.report(result{work, "gonum", slices.Min(ours), gonum * gonumShare, 0})
	return slices.Min(field), nil
}

// ourRoutes returns the time from adding the particles to their being under way.
func (g *ground) ourRoutes(ctx context.Context, workers int, starts, ends []throng.Vec) (time.Duration, []float64, error) {
	e, whole, err := g.start(ctx, workers, throng.Goal{Mode: throng.ModePosition}, throng.Particles{Positions: starts, Targets: ends})
	if err != nil {
		return 0, nil, err
	}
	defer e.Close()
	costs := make([]float64, len(starts))
	for row := range costs {
		route, err := e.Route(e.Handle(row))
		if err != nil {
			return 0, nil, err
		}
		if costs[row] = route.Cost; !route.Found {
			costs[row] = math.Inf(1)
		}
	}
	return whole - e.Stats().Graph, costs, nil
}

func (g *ground) gonumRoutes(from, to []uint32) (time.Duration, []float64) {
	network := simple.NewWeightedDirectedGraph(0, math.Inf(1))
	for link := range g.built.Links() {
		a, b := simple.Node(link.From), simple.Node(link.To)
		if network.SetWeightedEdge(network.NewWeightedEdge(a, b, link.Length)); !link.OneWay {
			network.SetWeightedEdge(network.NewWeightedEdge(b, a, link.Length))
		}
	}
	straight := func(a, b graph.Node) float64 { return g.graph.Points[a.ID()].Dist(g.graph.Points[b.ID()]) }
	costs, began := make([]float64, len(from)), time.Now()
	for i := range from {
		tree, _ := path.AStar(simple.Node(from[i]), simple.Node(to[i]), network, straight)
		costs[i] = tree.WeightTo(int64(to[i]))
	}
	return time.Since(began), costs
}
