package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
)

// A ground is a graph to compare on.
type ground struct {
	graph  throng.Graph
	random *rand.Rand
	built  throng.BuiltGraph
}

func newGround(ctx context.Context, graph throng.Graph) (*ground, error) {
	graph.Channels, graph.CostChannel = nil, "" // the peers are given lengths alone
	g := &ground{graph: graph, random: rand.New(rand.NewPCG(3, 4))}
	e, _, err := g.start(ctx, 0, throng.Goal{}, throng.Particles{})
	if err != nil {
		return nil, err
	}
	defer e.Close()
	g.built = e.Graphs()[0]
	return g, nil
}

func (c *contest) standardGround(ctx context.Context, waypoints int) (*ground, error) {
	s, err := scenario.New("closest", scenario.Size{Waypoints: waypoints / c.Shrink})
	if err != nil {
		return nil, err
	}
	return newGround(ctx, s.Graph)
}

// start returns a new engine at frame 0. The readings are on the clock: "graph" is for making the
// engine and its graph, and "time" is for the rest.
func (g *ground) start(ctx context.Context, workers int, goal throng.Goal, particles throng.Particles) (*throng.Engine, readings, error) {
	settings := throng.DefaultSettings()
	settings.Workers, settings.Travel.Speed, settings.Travel.SpeedVar = workers, scenario.Speed, scenario.SpeedVar
	if goal.Mode == throng.ModePosition {
		settings.RouteIndex = throng.IndexOff // these rows measure A*; the index has its own
	}
	runtime.GC()
	began := time.Now()
	e, err := throng.New(settings)
	if err != nil {
		return nil, nil, err
	}
	err = e.SetGraphs(ctx, g.graph)
	graph := time.Since(began)
	if err := cmp.Or(err, e.SetGoal(0, goal), e.Add(particles, nil), e.Update(ctx)); err != nil {
		e.Close()
		return nil, nil, err
	}
	return e, readings{"graph": graph.Seconds(), "time": (time.Since(began) - graph).Seconds()}, nil
}

// scatter returns points that are spread evenly through the waypoints' bounds.
func (g *ground) scatter(count int) []throng.Vec {
	lo, hi := g.built.Bounds()
	size, points := hi.Sub(lo), make([]throng.Vec, count)
	for i := range points {
		points[i] = lo.Add(throng.Vec{X: size.X * g.random.Float64(), Y: size.Y * g.random.Float64(), Z: size.Z * g.random.Float64()})
	}
	return points
}

// pick returns random waypoints of the largest island, as rows and as positions.
// A search between islands would only show how a library gives up.
func (g *ground) pick(count int) (rows []int, points []throng.Vec) {
	islands, total := g.built.Islands()
	sizes, largest := make([]int, total), 0
	for _, island := range islands {
		if sizes[island]++; sizes[island] > sizes[largest] {
			largest = island
		}
	}
	for len(rows) < count {
		if row := g.random.IntN(len(islands)); islands[row] == largest {
			rows, points = append(rows, row), append(points, g.graph.Points[row])
		}
	}
	return rows, points
}
