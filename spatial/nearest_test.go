package spatial

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/throng-sim/throng/soa"
)

// byDistance lists every node, nearest p first, with ties to the earlier row.
func byDistance(g *Grid, p Vec) []int32 {
	nodes, squares := make([]int32, len(g.points)), make([]float64, len(g.points))
	for node, q := range g.points {
		nodes[node], squares[node] = int32(node), p.Sub(q).Dot(p.Sub(q))
	}
	slices.SortFunc(nodes, func(a, b int32) int { return cmp.Or(cmp.Compare(squares[a], squares[b]), int(g.rows[a]-g.rows[b])) })
	return nodes
}

// probes returns queries on, between, around and far from the points.
func probes(g *Grid, each int) []Vec {
	lo, hi := g.Bounds()
	queries := slices.Concat(scatter(lo, hi, each), scatter(lo.Sub(Vec{3, 3, 3}), hi.Add(Vec{3, 3, 3}), each/2))
	queries = append(queries, scatter(Vec{-1e6, -1e6, -1e6}, Vec{1e6, 1e6, 1e6}, each/4)...)
	for i, shift := range scatter(Vec{-1, -1, -1}, Vec{1, 1, 1}, each) {
		p := g.sample(i, each)
		queries = append(queries, p, p.Add(shift), p.Add(Vec{X: 0.5, Y: 0.5}), p.Lerp(g.points[min(i*len(g.points)/each+1, len(g.points)-1)], 0.5))
	}
	return append(queries, Vec{1e300, 0, -1e300}, Vec{1e30, 1e30, 0})
}

func checkQueries(t *testing.T, points []Vec) {
	t.Helper()
	g := mustGrid(t, points, Options{})
	for node, row := range g.Rows() {
		if g.Points()[node] != points[row] {
			t.Fatalf("node %d is not row %d", node, row)
		}
	}
	rare := func(node int32) bool { return node%11 == 3 }
	for _, p := range probes(g, 12) {
		nodes := byDistance(g, p)
		if got := g.Nearest(p, nil); got != nodes[0] {
			t.Fatalf("nearest %v: got %d, want %d", p, got, nodes[0])
		}
		want := int32(None)
		if i := slices.IndexFunc(nodes, rare); i >= 0 {
			want = nodes[i]
		}
		if got := g.Nearest(p, rare); got != want {
			t.Fatalf("nearest accepted %v: got %d, want %d", p, got, want)
		}
		for _, k := range []int{1, 6, 50} {
			if got, want := g.KNearest(nil, p, k), nodes[:min(k, len(nodes))]; !slices.Equal(got, want) {
				t.Fatalf("%d nearest %v: got %v, want %v", k, p, got, want)
			}
		}
		for _, radius := range []float64{1.3, 20.1} {
			want := slices.DeleteFunc(slices.Clone(nodes), func(node int32) bool { return g.points[node].Dist(p) > tolerantRadius(radius, p) })
			slices.Sort(want)
			if got := g.Within(nil, p, radius); !slices.Equal(got, want) {
				t.Fatalf("within %v of %v: got %v, want %v", radius, p, got, want)
			}
		}
	}
}

func TestQueriesAgreeWithBruteForce(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			for _, n := range []int{1, 2, 17, 1100} {
				checkQueries(t, s.draw(n, 1))
			}
		})
	}
}

func TestExtremeCoordinates(t *testing.T) {
	for _, scale := range []float64{5e-324, 1e-160, 1e-40, 1e40, 1e160, 1e307} {
		points := scatter(Vec{-17, -17, -17}, Vec{17, 17, 17}, 200)
		for i := range points {
			points[i] = points[i].Scale(scale)
		}
		g := mustGrid(t, points, Options{})
		got := make([]int32, len(points))
		if err := g.NearestAll(t.Context(), got, points); err != nil {
			t.Fatal(err)
		}
		for i, p := range points {
			if want := byDistance(g, p)[0]; got[i] != want {
				t.Fatalf("scale %v, nearest %v: got %d, want %d", scale, p, got[i], want)
			}
		}
		graph, _ := mustConnect(t, g, Links{Auto: true, MaxNeighbours: 4})
		if _, islands := graph.Islands(); islands != 1 {
			t.Errorf("scale %v: %d islands", scale, islands)
		}
	}
}

func TestNearestAllAgreesWithNearest(t *testing.T) {
	pool := newPool(t, 3)
	for _, s := range shapes {
		for _, kernel := range soa.Kernels() {
			for _, n := range []int{3, 10_000} {
				g := mustGrid(t, s.draw(n, 1), Options{pool, kernel})
				queries := append(probes(g, 450), Vec{X: math.NaN()}, Vec{Z: math.NaN()}, Vec{Y: math.Inf(-1)})
				got := make([]int32, len(queries))
				if err := g.NearestAll(t.Context(), got, queries); err != nil {
					t.Fatal(err)
				}
				for i, p := range queries {
					if want := g.Nearest(p, nil); got[i] != want {
						t.Fatalf("%s, %v, nearest %v: got %d, want %d", s.name, kernel, p, got[i], want)
					}
				}
			}
		}
	}
}

func TestNearestAllWithMoreThanAPileHolds(t *testing.T) {
	g := mustGrid(t, shapeNamed("diagonal").draw(50, 1), Options{})
	far := scatter(Vec{20, -90, -90}, Vec{90, -20, 90}, maxBatch+9)
	queries := slices.Concat(far, slices.Repeat([]Vec{{X: math.NaN()}}, len(far))) // all in one shard
	got := make([]int32, len(queries))
	if err := g.NearestAll(t.Context(), got, queries); err != nil {
		t.Fatal(err)
	}
	for i, p := range queries {
		if want := g.Nearest(p, nil); got[i] != want {
			t.Fatalf("nearest %v: got %d, want %d", p, got[i], want)
		}
	}
}

func TestNearestAllocatesNothing(t *testing.T) {
	g := mustGrid(t, shapes[0].draw(1000, 1), Options{Pool: newPool(t, 2)})
	queries := probes(g, 1000)
	dst := make([]int32, len(queries))
	allocations := testing.AllocsPerRun(5, func() {
		skip := g.Nearest(queries[0], nil)
		g.Nearest(queries[0], func(node int32) bool { return node != skip })
		g.Within(g.KNearest(dst[:0], queries[0], 6), queries[0], 10)
		if err := g.NearestAll(t.Context(), dst, queries); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}
