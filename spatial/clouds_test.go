package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/scheduler"
)

// A shape draws the i-th of n points. Most shapes have a spacing of about 1.
type shape struct {
	name  string
	point func(r *rand.Rand, i, n int) Vec
}

func side(n int) int { return int(math.Ceil(math.Sqrt(float64(n)))) }

func jittered(r *rand.Rand, i, n int) Vec {
	jitter := func(most float64) float64 { return (2*r.Float64() - 1) * most }
	return Vec{float64(i%side(n)) + jitter(0.35), float64(i/side(n)) + jitter(0.35), jitter(0.2)}
}

func even(r *rand.Rand, _, n int) Vec {
	return Vec{X: r.Float64(), Y: r.Float64()}.Scale(float64(side(n)))
}

var shapes = []shape{
	{"even", even},
	{"jittered", jittered},
	{"upright", func(r *rand.Rand, i, n int) Vec { p := jittered(r, i, n); return Vec{p.X, p.Z, p.Y} }},
	{"volume", func(r *rand.Rand, _, n int) Vec {
		return Vec{r.Float64(), r.Float64(), r.Float64()}.Scale(math.Cbrt(float64(n)))
	}},
	{"lattice", func(_ *rand.Rand, i, n int) Vec { // with holes as wide as the blocks between them
		x, y, block := i%side(n), i/side(n), side(n)/8+1
		return Vec{X: float64(x + x/block*block*(y/block%2)), Y: float64(y)}
	}},
	{"line", func(r *rand.Rand, _, n int) Vec { return Vec{Y: r.Float64() * float64(n)} }},
	{"diagonal", func(r *rand.Rand, _, n int) Vec { return Vec{1, 1, 1}.Scale(r.Float64() * float64(side(n))) }},
	{"slope", func(r *rand.Rand, i, n int) Vec { p := even(r, i, n); return Vec{p.X, p.Y, 0.7*p.X - 0.2*p.Y} }},
	{"blobs", func(r *rand.Rand, i, _ int) Vec {
		return Vec{r.NormFloat64() + float64(i%2*900), r.NormFloat64(), r.NormFloat64()}
	}},
	{"clusters", func(r *rand.Rand, i, n int) Vec {
		return even(rand.New(rand.NewPCG(uint64(i%side(n)), 1)), i, n).Add(Vec{X: r.NormFloat64(), Y: r.NormFloat64()}.Scale(0.3))
	}},
	{"outlier", func(r *rand.Rand, i, n int) Vec {
		return even(r, i, n).Add(Vec{1e9, -1e9, 1e9}.Scale(float64(oneIf(i == n/2))))
	}},
	{"copies", func(_ *rand.Rand, i, _ int) Vec { return Vec{X: float64(i % 2 * 500)} }},
	{"repeats", func(r *rand.Rand, _, n int) Vec {
		return Vec{float64(r.IntN(side(n)/3 + 1)), float64(r.IntN(side(n)/3 + 1)), float64(r.IntN(2))}
	}},
	{"map", func(r *rand.Rand, i, n int) Vec { return jittered(r, i, n).Add(Vec{636_000.1, 5_400_000.1, 425}) }},
}

func shapeNamed(name string) shape {
	return shapes[slices.IndexFunc(shapes, func(s shape) bool { return s.name == name })]
}

func (s shape) draw(n int, seed uint64) []Vec {
	r := rand.New(rand.NewPCG(seed, uint64(n)))
	points := make([]Vec, n)
	for i := range points {
		points[i] = s.point(r, i, n)
	}
	return points
}

// scatter returns n points spread evenly over a box.
func scatter(lo, hi Vec, n int) []Vec {
	size := hi.Sub(lo)
	return shape{point: func(r *rand.Rand, _, _ int) Vec {
		return lo.Add(Vec{size.X * r.Float64(), size.Y * r.Float64(), size.Z * r.Float64()})
	}}.draw(n, 2)
}

func newPool(tb testing.TB, workers int) *scheduler.Pool {
	pool := scheduler.New(workers)
	tb.Cleanup(pool.Close)
	return pool
}

func mustGrid(tb testing.TB, points []Vec, o Options) *Grid {
	tb.Helper()
	g, err := NewGrid(tb.Context(), points, o)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func mustConnect(tb testing.TB, g *Grid, links Links) (*Graph, float64) {
	tb.Helper()
	graph, radius, err := g.Connect(tb.Context(), links)
	if err != nil {
		tb.Fatal(err)
	}
	return graph, radius
}
