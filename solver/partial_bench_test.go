package solver_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// A city is a grid of 512 by 512 cells with eight moves, a quarter of it built on.
type city struct {
	world
	grid *spatial.Grid
}

func newCity(tb testing.TB) *city {
	const side = 512
	c := &city{world: world{Rand: rand.New(rand.NewPCG(1, 2))}}
	var built [side + 1][side + 2]bool // with a border
	for range 220 {
		x, y, width, height := c.IntN(side), c.IntN(side), 6+c.IntN(28), 6+c.IntN(28)
		for i := range width * height {
			built[min(y+i/width, side)][min(x+i%width, side)+1] = true
		}
	}
	var points []spatial.Vec
	for i := range side * side {
		if !built[i/side][i%side+1] {
			points = append(points, spatial.Vec{X: float64(i % side), Y: float64(i / side)})
		}
	}
	c.grid = must(spatial.NewGrid(tb.Context(), points, spatial.Options{}))
	var err error
	if c.graph, _, err = c.grid.Connect(tb.Context(), spatial.Links{ByRadius: true, Radius: 1.5}); err != nil {
		tb.Fatal(err)
	}
	c.network = solver.NewNetwork(c.graph, slices.Clone(c.graph.Length), nil)
	return c
}

func (c *city) around(count int) []int32 {
	return c.grid.KNearest(nil, c.graph.Points[c.node()], count)
}

// BenchmarkSquads has 100 fields of 167 followers each. An iteration gives 15 of them
// a new seed, and shuts and opens a block of 16 nodes for them all.
func BenchmarkSquads(b *testing.B) {
	b.Run("whole", func(b *testing.B) { benchmarkSquads(b, false, false) })
	b.Run("partial", func(b *testing.B) { benchmarkSquads(b, true, false) })
	b.Run("scattered", func(b *testing.B) { benchmarkSquads(b, true, true) })
}

func benchmarkSquads(b *testing.B, partial, scattered bool) {
	const followers, orders = 167, 15
	c, fields := newCity(b), make([]*solver.Field, 100)
	settled := 0
	order := func(f *solver.Field) {
		f.SetSeeds([]solver.Seed{seedAt(c.node())})
		settled += solve(b, f)
	}
	before := liveBytes()
	for i := range fields {
		starts := c.around(2 * followers)[followers:]
		for j := 0; scattered && j < followers; j++ {
			starts[j] = c.node()
		}
		fields[i] = partialField(c.network, nil, starts)
		fields[i].SetPartial(partial)
		order(fields[i])
	}
	var ordering, repairing time.Duration
	settled = 0
	for b.Loop() {
		start := time.Now()
		for range orders {
			order(fields[c.IntN(len(fields))])
		}
		ordering, start = ordering+time.Since(start), time.Now()
		block := c.around(16)
		for _, open := range []bool{false, true} {
			var arcs []int32
			for _, node := range block {
				arcs = append(arcs, c.setNode(node, open)...)
			}
			for _, f := range fields {
				f.Touch(arcs)
				solve(b, f)
			}
		}
		repairing += time.Since(start)
	}
	b.ReportMetric(float64(ordering.Microseconds())/float64(orders*b.N), "µs/order")
	b.ReportMetric(float64(settled)/float64(orders*b.N), "settled/order")
	b.ReportMetric(float64(repairing.Microseconds())/float64(2*len(fields)*b.N), "µs/door/field")
	b.ReportMetric(float64(liveBytes()-before)/1e3/float64(len(fields)), "kB/field")
	runtime.KeepAlive(fields)
	runtime.KeepAlive(c)
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
