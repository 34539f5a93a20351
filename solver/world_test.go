package solver_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

var barred = float32(math.Inf(1))

func at(node int32) solver.Start { return solver.Start{Node: node, Arc: spatial.None} }

func seedAt(node int32) solver.Seed { return solver.Seed{Node: node, Arc: spatial.None} }

// graphOf joins points by two-way edges.
func graphOf(points []spatial.Vec, edges [][2]int32) *spatial.Graph {
	order := make([]int, 2*len(edges)) // 2*edge + the end that the arc leaves
	for i := range order {
		order[i] = i
	}
	end := func(i int) int32 { return edges[i/2][i%2] }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(end(a), end(b)) })
	arcOf := make([]int32, len(order))
	for arc, i := range order {
		arcOf[i] = int32(arc)
	}
	g := &spatial.Graph{Points: points, First: make([]int32, len(points)+1)}
	for _, i := range order {
		g.First[end(i)+1]++
		g.Head, g.Twin = append(g.Head, end(i^1)), append(g.Twin, arcOf[i^1])
		g.Length = append(g.Length, float32(points[end(i)].Dist(points[end(i^1)])))
	}
	for node := range points {
		g.First[node+1] += g.First[node]
	}
	return g
}

// lattice is a square grid with eight moves, on which many routes tie.
func lattice(side int32) *spatial.Graph {
	var points []spatial.Vec
	var edges [][2]int32
	for node := range side * side {
		x, y := node%side, node/side
		points = append(points, spatial.Vec{X: float64(x), Y: float64(y)})
		for _, step := range [][2]int32{{1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			if x+step[0] >= 0 && x+step[0] < side && y+step[1] < side {
				edges = append(edges, [2]int32{node, node + step[0] + step[1]*side})
			}
		}
	}
	return graphOf(points, edges)
}

// hashedTurns gives each turn one of a few costs, with no pattern.
type hashedTurns []float32

func (h hashedTurns) Turn(in, out int32) float32 {
	return h[(uint32(in)*2654435761+uint32(out)*40503)>>7%uint32(len(h))]
}

// A world is a random network, and all that is needed to check routes on it.
type world struct {
	*rand.Rand
	graph   *spatial.Graph
	factors []float32 // a weight is a length times one of these
	turns   solver.Turns
	network *solver.Network
}

func newWorld(seed int) *world {
	w := &world{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	palettes := [][]float32{
		{1}, {1, 1, 1, 2, barred}, {0, 0, 1}, {0}, {0.3, 1, 7, 900, barred},
		{1e-3, 1e-3, 1e-3, 1e30}, {1e-3, 1e30, 1e30, 1e30, 1e30}, {0, 1e-20, 1e-3, 1, 1e8, 1e30, barred},
	}
	w.factors = palettes[seed%len(palettes)]
	if w.graph = lattice(2 + w.Int32N(9)); w.IntN(2) == 0 {
		w.graph = w.tangle(2 + w.Int32N(90))
	}
	if w.IntN(2) == 0 {
		w.turns = [...]hashedTurns{{0, 1}, {0, 0.25, 3, 40}, {0, 0, 1e30}}[w.IntN(3)]
	}
	w.weigh()
	return w
}

// weigh gives the graph a network of random weights.
func (w *world) weigh() {
	weights := make([]float32, len(w.graph.Head))
	symmetric := w.IntN(3) == 0
	for arc, twin := range w.graph.Twin {
		if weights[arc] = w.weight(int32(arc)); symmetric {
			weights[twin] = weights[arc]
		}
	}
	w.network = solver.NewNetwork(w.graph, weights, w.turns)
}

// tangle has repeated edges, coincident points, islands and at times a hub.
func (w *world) tangle(nodes int32) *spatial.Graph {
	points := make([]spatial.Vec, nodes)
	for i := range points {
		points[i] = spatial.Vec{X: float64(w.IntN(9)), Y: float64(w.IntN(9)), Z: float64(w.IntN(2))}
	}
	edges := [][2]int32{{0, 1}}
	hub := 70 * w.Int32N(2)
	for i := range hub + 2*nodes {
		edge := [2]int32{w.Int32N(nodes), w.Int32N(nodes)}
		if i < hub {
			edge[0] = 0
		}
		if edge[0] != edge[1] {
			edges = append(edges, edge)
		}
	}
	return graphOf(points, edges)
}

func (w *world) node() int32 { return w.Int32N(int32(len(w.graph.Points))) }

func (w *world) arc() int32 { return w.Int32N(int32(len(w.graph.Head))) }

func (w *world) weight(arc int32) float32 {
	factor := w.factors[w.IntN(len(w.factors))]
	if factor == barred {
		return barred
	}
	return factor * w.graph.Length[arc]
}

// edit changes a few weights, and returns the arcs.
func (w *world) edit() (arcs []int32) {
	for range 1 + w.IntN(3) {
		arc := w.arc()
		w.network.SetWeight(arc, [...]float32{w.weight(arc), w.weight(arc) / 4, barred}[w.IntN(3)])
		arcs = append(arcs, arc)
	}
	return arcs
}

func (w *world) seed() solver.Seed {
	seed := solver.Seed{Node: w.node(), Arc: spatial.None, Cost: float64(w.IntN(3))}
	if w.IntN(3) == 0 {
		seed.Arc = w.arc()
		seed.Node = w.graph.Tail(seed.Arc)
	}
	return seed
}

func (w *world) seeds() []solver.Seed {
	seeds := make([]solver.Seed, 1+w.IntN(8))
	for i := range seeds {
		seeds[i] = w.seed()
	}
	return seeds
}

// starts lists every node, and then every arc's head as reached by that arc.
func (w *world) starts() (starts []solver.Start) {
	for node := range int32(len(w.graph.Points)) {
		starts = append(starts, at(node))
	}
	for arc, head := range w.graph.Head {
		starts = append(starts, solver.Start{Node: head, Arc: int32(arc)})
	}
	return starts
}

func (w *world) turn(in, out int32) float64 {
	if w.turns == nil || in == spatial.None || out == spatial.None {
		return 0
	}
	return float64(w.turns.Turn(in, out))
}

// gonumCosts returns the cost from each of w.starts(), found by gonum on a graph
// whose nodes are those starts.
func (w *world) gonumCosts(seeds []solver.Seed) []float64 {
	g, starts := w.graph, w.starts()
	sink := len(starts)
	reversed := simple.NewWeightedDirectedGraph(0, math.Inf(1))
	join := func(from, to int, cost float64) {
		if old, _ := reversed.Weight(int64(to), int64(from)); cost < old {
			reversed.SetWeightedEdge(reversed.NewWeightedEdge(simple.Node(to), simple.Node(from), cost))
		}
	}
	for i, s := range starts {
		if w.turns == nil && s.Arc != spatial.None {
			join(i, int(s.Node), 0)
			continue
		}
		for arc := g.First[s.Node]; arc < g.First[s.Node+1]; arc++ {
			join(i, len(g.Points)+int(arc), float64(w.network.Weight(arc))+w.turn(s.Arc, arc))
		}
		for _, seed := range seeds {
			if seed.Node == s.Node {
				join(i, sink, seed.Cost+w.turn(s.Arc, seed.Arc))
			}
		}
	}
	tree := path.DijkstraFrom(simple.Node(sink), reversed)
	costs := make([]float64, len(starts))
	for i := range costs {
		costs[i] = tree.WeightTo(int64(i))
	}
	return costs
}

func (w *world) gonumNodes() *multi.DirectedGraph {
	g := multi.NewDirectedGraph()
	for node := range w.graph.Points {
		g.AddNode(multi.Node(node))
	}
	for arc, head := range w.graph.Head {
		if w.network.Weight(int32(arc)) != barred {
			g.SetLine(g.NewLine(multi.Node(w.graph.Tail(int32(arc))), multi.Node(head)))
		}
	}
	return g
}

// follow returns the arcs of a field's route and its last hop.
func (w *world) follow(t *testing.T, f *solver.Field, s solver.Start) (arcs []int32, last solver.Hop) {
	for last = f.Hop(s); last.Arc >= 0; {
		if w.graph.Tail(last.Arc) != s.Node || w.graph.Head[last.Arc] != last.Node || len(arcs) > len(w.graph.Head) {
			t.Fatalf("after %v, hop %v strays or goes round", arcs, last)
		}
		arcs, s = append(arcs, last.Arc), solver.Start{Node: last.Node, Arc: last.Arc}
		if last = f.Hops()[s.Node]; w.network.Turning() {
			last = f.Hops()[s.Arc]
		}
	}
	if len(arcs) > 0 && last.Arc != solver.End {
		t.Fatalf("route %v is a dead end", arcs)
	}
	return arcs, last
}

// near reports whether two costs agree to float32 rounding.
func near(a, b float64) bool { return a == b || math.Abs(a-b) <= 0x1p-24*min(a, b) }

func solved(tb testing.TB, n *solver.Network, seeds []solver.Seed) *solver.Field {
	f := solver.NewField(n)
	f.SetSeeds(seeds)
	solve(tb, f)
	return f
}

func solve(tb testing.TB, f *solver.Field) (settled int) {
	settled, done, err := f.Solve(tb.Context(), 0)
	if !done || err != nil {
		tb.Fatalf("Solve: done %v, error %v", done, err)
	}
	return settled
}
