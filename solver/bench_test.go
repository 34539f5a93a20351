package solver_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// standardWorld has the standard scene's graph, with costs "plain", "turn" or "mixed".
func standardWorld(tb testing.TB, nodes int, costs string) *world {
	w := &world{Rand: rand.New(rand.NewPCG(1, 2))}
	jitter := func(size float64) float64 { return size * (2*w.Float64() - 1) }
	side := int(math.Ceil(math.Sqrt(float64(nodes))))
	points := make([]spatial.Vec, nodes)
	for i := range points {
		points[i] = spatial.Vec{X: float64(i%side) + jitter(.35), Y: float64(i/side) + jitter(.35), Z: jitter(.2)}
	}
	grid := must(spatial.NewGrid(tb.Context(), points, spatial.Options{}))
	var err error
	if w.graph, _, err = grid.Connect(tb.Context(), spatial.Links{ByRadius: true, Radius: 1.6, MaxNeighbours: 6}); err != nil {
		tb.Fatal(err)
	}

	settings, kind, part := cost.DefaultSettings(), cost.DefaultKind(), cost.Part{Hi: int32(nodes)}
	switch costs {
	case "turn":
		settings.Turn = new(cost.DefaultTurn())
	case "mixed":
		tags, penalties := make([]float64, nodes), make([]float64, nodes)
		for i := range tags {
			tags[i], penalties[i] = float64(i*7%4), float64(i*13%10)/5
		}
		part.Channels = map[string][]float64{"tag": tags, "penalty": penalties}
		slope := cost.DefaultModifier()
		slope.Source, slope.Channel = cost.Edge, "slope"
		settings.PenaltyChannel, settings.Modifiers = "penalty", []cost.Modifier{slope}
		kind.TagCostMultipliers, kind.TagEntryCosts = make([]float64, cost.Tags), make([]float64, cost.Tags)
		copy(kind.TagCostMultipliers, []float64{1, 0, .5, 2.5})
		kind.TagEntryCosts[3] = 20000
	}
	baked := must(must(cost.NewModel(w.graph, []cost.Part{part}, settings, spatial.Vec{Z: 1})).Bake(kind))
	w.turns, w.network = baked.Turns, solver.NewNetwork(w.graph, baked.Weights, baked.Turns)
	return w
}

func (w *world) scatter(seeds []solver.Seed) []solver.Seed {
	for i := range seeds {
		seeds[i] = solver.Seed{Node: w.node(), Arc: spatial.None, Cost: w.Float64() / 2}
	}
	return seeds
}

func BenchmarkField(b *testing.B) {
	for _, nodes := range []int{100_000, 1_000_000} {
		for _, costs := range []string{"plain", "mixed", "turn"} {
			b.Run(fmt.Sprint(nodes, "/", costs), func(b *testing.B) {
				w, pool := standardWorld(b, nodes, costs), scheduler.New(0)
				defer pool.Close()
				b.Run("one", func(b *testing.B) { w.benchmarkField(b, nil) })
				b.Run("all", func(b *testing.B) { w.benchmarkField(b, pool) })
			})
		}
	}
}

// benchmarkField solves for 16 targets that all move each time.
func (w *world) benchmarkField(b *testing.B, pool *scheduler.Pool) {
	f, seeds := solver.NewField(w.network), make([]solver.Seed, 16)
	again := func() {
		f.SetSeeds(w.scatter(seeds))
		if _, _, err := f.SolveOn(b.Context(), pool); err != nil {
			b.Fatal(err)
		}
	}
	again() // the first two solves allocate the labels
	again()
	b.ReportAllocs()
	for b.Loop() {
		again()
	}
}

func BenchmarkCloseEdge(b *testing.B) {
	w := standardWorld(b, 100_000, "plain")
	f := solved(b, w.network, w.scatter(make([]solver.Seed, 16)))
	var times []time.Duration
	for b.Loop() {
		arc := w.arc()
		edge := []int32{arc, w.graph.Twin[arc]}
		set := func(weight float32) {
			w.network.SetWeight(edge[0], weight)
			w.network.SetWeight(edge[1], weight)
			f.Touch(edge)
			solve(b, f)
		}
		start := time.Now()
		set(barred)
		times = append(times, time.Since(start))
		set(w.graph.Length[arc])
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2]), "p50-ns")
	b.ReportMetric(float64(times[len(times)*99/100]), "p99-ns")
}

// BenchmarkRandomPairs routes on one core, preparation included.
func BenchmarkRandomPairs(b *testing.B) {
	b.Run("shuffled", func(b *testing.B) { benchmarkPairs(b, false) })
	b.Run("sorted", func(b *testing.B) { benchmarkPairs(b, true) })
}

func benchmarkPairs(b *testing.B, sorted bool) {
	type pair struct{ start, exit int32 }
	w, s, pairs := standardWorld(b, 100_000, "plain"), solver.NewSearch(), make([]pair, 20_000)
	var route []int32
	total := 0
	for b.Loop() {
		for i := range pairs {
			pairs[i] = pair{w.node(), w.node()}
		}
		if sorted {
			slices.SortFunc(pairs, func(p, q pair) int {
				return cmp.Or(cmp.Compare(p.exit/1024, q.exit/1024), cmp.Compare(p.start, q.start))
			})
		}
		n := solver.NewNetwork(w.graph, slices.Clone(w.graph.Length), nil)
		prepare(b, n, nil, len(pairs))
		for _, p := range pairs {
			s.Begin(n, p.exit, solver.Directed)
			_, settled := reach(b, s, at(p.start), 0)
			route, total = s.AppendArcs(route[:0], at(p.start)), total+settled
		}
	}
	b.ReportMetric(float64(total)/float64(len(pairs)*b.N), "settled/pair")
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(len(pairs)*b.N), "µs/pair")
}
