package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
)

// A ground is a graph to compare on.
type ground struct {
	name   string
	graph  throng.Graph
	random *rand.Rand
	built  throng.BuiltGraph
}

func newGround(ctx context.Context, name string, graph throng.Graph) (*ground, error) {
	graph.Channels, graph.CostChannel = nil, "" // the peers are given lengths alone
	g := &ground{name: name, graph: graph, random: rand.New(rand.NewPCG(3, 4))}
	e, _, err := g.start(ctx, 0, throng.Goal{}, throng.Particles{})
	if err != nil {
		return nil, err
	}
	defer e.Close()
	g.built = e.Graphs()[0]
	return g, nil
}

// start returns an engine at frame 0, and the time that took.
func (g *ground) start(ctx context.Context, workers int, goal throng.Goal, particles throng.Particles) (*throng.Engine, time.Duration, error) {
	settings := throng.DefaultSettings()
	settings.Workers, settings.Travel.Speed, settings.Travel.SpeedVar = workers, scenario.Speed, scenario.SpeedVar
	if goal.Mode == throng.ModePosition {
		settings.RouteIndex = throng.IndexOff // these rows measure A*; the index has its own
	}
	runtime.GC()
	began := time.Now()
	e, err := throng.New(settings)
	if err != nil {
		return nil, 0, err
	}
	if err := cmp.Or(e.SetGraphs(ctx, g.graph), e.SetGoal(0, goal), e.Add(particles, nil), e.Update(ctx)); err != nil {
		e.Close()
		return nil, 0, err
	}
	return e, time.Since(began), nil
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
func (g *ground) pick(count int) (rows []uint32, points []throng.Vec) {
	islands, total := g.built.Islands()
	sizes, largest := make([]int, total), 0
	for _, island := range islands {
		if sizes[island]++; sizes[island] > sizes[largest] {
			largest = island
		}
	}
	for len(rows) < count {
		if row := g.random.IntN(len(islands)); islands[row] == largest {
			rows, points = append(rows, uint32(row)), append(points, g.graph.Points[row])
		}
	}
	return rows, points
}

// encode returns the file that boost.cpp describes.
func (g *ground) encode(seeds []uint32) []byte {
	var arcs []uint32
	for link := range g.built.Links() {
		from, to, weight := uint32(link.From), uint32(link.To), math.Float32bits(float32(link.Length))
		if arcs = append(arcs, from, to, weight); !link.OneWay {
			arcs = append(arcs, to, from, weight)
		}
	}
	data := encode(nil, uint32(len(g.graph.Points)), uint32(len(arcs)/3), uint32(len(seeds)))
	return encode(encode(encodePoints(data, g.graph.Points), arcs...), seeds...)
}

func encodePoints(dst []byte, points []throng.Vec) []byte {
	numbers := make([]float64, 0, 3*len(points))
	for _, p := range points {
		numbers = append(numbers, p.X, p.Y, p.Z)
	}
	return encode(dst, numbers...)
}

// agree checks a peer's costs against ours, to float32 rounding.
func agree(peer string, ours, theirs []float64) error {
	for i, cost := range theirs {
		if cost != ours[i] && !(math.Abs(cost-ours[i]) <= 1e-4*min(cost, ours[i])) {
			return fmt.Errorf("answer %d is %v, but %s gives %v", i, ours[i], peer, cost)
		}
	}
	return nil
}
