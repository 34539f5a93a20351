package hub

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/simple"

	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

var barred = float32(math.Inf(1))

func plenty() Options {
	kernels := soa.Kernels()
	return Options{Kernel: kernels[len(kernels)-1], Memory: 1 << 32}
}

// A world is a random network.
type world struct {
	*rand.Rand
	graph   *spatial.Graph
	network *solver.Network
}

// shapes give the place of the i-th of side × side points, and how to link them.
var shapes = map[string]struct {
	links spatial.Links
	place func(r *rand.Rand, x, y, side float64) spatial.Vec
}{
	"grid": {spatial.Links{Radius: 1.5}, func(_ *rand.Rand, x, y, _ float64) spatial.Vec { return spatial.Vec{X: x, Y: y} }},
	"standard": {spatial.Links{Radius: 1.6, MaxNeighbours: 6}, func(r *rand.Rand, x, y, _ float64) spatial.Vec {
		return spatial.Vec{X: x + 0.7*r.Float64(), Y: y + 0.7*r.Float64(), Z: 0.4 * r.Float64()}
	}},
	"islands": {spatial.Links{Radius: 1.2}, func(r *rand.Rand, _, _, side float64) spatial.Vec {
		return spatial.Vec{X: 5e6 + side*r.Float64(), Z: side * r.Float64()}
	}},
	"cloud": {spatial.Links{Radius: 2, MaxNeighbours: 8}, func(r *rand.Rand, _, _, side float64) spatial.Vec {
		return spatial.Vec{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}.Scale(math.Cbrt(side * side))
	}},
	"coincident": {spatial.Links{Radius: 1}, func(_ *rand.Rand, x, y, _ float64) spatial.Vec {
		return spatial.Vec{X: math.Floor(x / 3), Y: y}
	}},
}

func newWorld(t testing.TB, shape string, side, seed int, extraEdges bool) *world {
	w := &world{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	points := make([]spatial.Vec, side*side)
	for i := range points {
		points[i] = shapes[shape].place(w.Rand, float64(i%side), float64(i/side), float64(side))
	}
	links := shapes[shape].links
	links.ByRadius = true
	for i := 0; extraEdges && i < side; i++ {
		edge := spatial.Edge{From: w.Int32N(int32(len(points))), To: w.Int32N(int32(len(points)))}
		links.Edges = append(links.Edges, edge, edge)
	}
	grid, err := spatial.NewGrid(t.Context(), points, spatial.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if w.graph, _, err = grid.Connect(t.Context(), links); err != nil {
		t.Fatal(err)
	}
	w.weigh([]float32{1}, true)
	return w
}

// weigh makes each weight the arc's length times one of some factors.
func (w *world) weigh(factors []float32, symmetric bool) {
	weights := slices.Clone(w.graph.Length)
	for arc, twin := range w.graph.Twin {
		if factor := factors[w.IntN(len(factors))]; factor == barred {
			weights[arc] = barred
		} else {
			weights[arc] = w.graph.Length[arc] * factor
		}
		if symmetric {
			weights[twin] = weights[arc]
		}
	}
	w.network = solver.NewNetwork(w.graph, weights, nil)
}

func (w *world) node() int32 { return w.Int32N(int32(len(w.graph.Points))) }

func (w *world) trips(n int) []Trip {
	trips := make([]Trip, n)
	for i := range trips {
		trips[i] = Trip{w.node(), w.node()}
	}
	return trips
}

func (w *world) gonum() *simple.WeightedDirectedGraph {
	g := simple.NewWeightedDirectedGraph(0, math.Inf(1))
	for node := range w.graph.Points {
		g.AddNode(simple.Node(node))
	}
	for arc, head := range w.graph.Head {
		tail, weight := w.graph.Tail(int32(arc)), float64(w.network.Weight(int32(arc)))
		if old, _ := g.Weight(int64(tail), int64(head)); weight < old {
			g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(tail), simple.Node(head), weight))
		}
	}
	return g
}

func (w *world) metric(t testing.TB, o Options) (*Metric, error) {
	topology, err := NewTopology(t.Context(), w.graph, o)
	if err != nil {
		return nil, err
	}
	return NewMetric(t.Context(), topology, w.network, o)
}

// routes returns each trip's route, or nil where it was left out.
func routes(t testing.TB, m *Metric, o Options, trips []Trip) []*Route {
	all := make([]*Route, len(trips))
	err := NewQuery(m, o).Routes(t.Context(), trips, func(_, trip int, r Route) {
		if all[trip] != nil {
			t.Errorf("trip %d is answered twice", trip)
		}
		all[trip] = &Route{append([]byte{}, r.Hops...), r.Cost, r.Length}
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}
