package spatial

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// eachScene runs a benchmark on the standard scene by size and workers, and
// then on every shape with a radius that reaches everything.
func eachScene(b *testing.B, run func(b *testing.B, points []Vec, radius float64, o Options)) {
	for _, n := range []int{100, 1000, 100_000, 1_000_000} {
		for workers := 1; workers <= 2; workers++ {
			b.Run(fmt.Sprintf("standard/points=%d/workers=%d", n, workers), func(b *testing.B) {
				run(b, shape{point: jittered}.draw(n, 1), 1.6, Options{Pool: newPool(b, workers)})
			})
		}
	}
	for _, s := range shapes {
		b.Run("shape/"+s.name, func(b *testing.B) { run(b, s.draw(200_000, 1), 1000, Options{Pool: newPool(b, 2)}) })
	}
}

func BenchmarkNewGrid(b *testing.B) {
	eachScene(b, func(b *testing.B, points []Vec, _ float64, o Options) {
		for b.Loop() {
			mustGrid(b, points, o)
		}
	})
}

func BenchmarkBuild(b *testing.B) {
	eachScene(b, func(b *testing.B, points []Vec, radius float64, o Options) {
		b.ReportAllocs()
		for b.Loop() {
			mustConnect(b, mustGrid(b, points, o), Links{ByRadius: true, Radius: radius, MaxNeighbours: 6})
		}
	})
}

func BenchmarkBuildFromEdges(b *testing.B) {
	const width = 1024
	points, edges := make([]Vec, 0, width*width), make([]Edge, 0, 4*width*width)
	for i := range int32(width * width) {
		points = append(points, Vec{X: float64(i % width), Y: float64(i / width)})
		for _, back := range []int32{1, width - 1, width, width + 1} {
			if i >= back {
				edges = append(edges, Edge{From: i - back, To: i})
			}
		}
	}
	o := Options{Pool: newPool(b, 2)}
	for b.Loop() {
		mustConnect(b, mustGrid(b, points, o), Links{Edges: edges})
	}
}

func benchmarkQueries(b *testing.B, g *Grid, queries []Vec) {
	dst := make([]int32, len(queries))
	for b.Loop() {
		if err := g.NearestAll(b.Context(), dst, queries); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(queries)), "ns/query")
}

// BenchmarkNearestAll scatters queries over the cloud's box, outliers aside.
func BenchmarkNearestAll(b *testing.B) {
	eachScene(b, func(b *testing.B, points []Vec, _ float64, o Options) {
		bounds := boundGo(points[:len(points)/2]).union(boundGo(points[len(points)/2+1:]))
		benchmarkQueries(b, mustGrid(b, points, o), scatter(bounds.lo, bounds.hi, 1<<18))
	})
}

// BenchmarkNearestAllAmong draws queries as the points were drawn.
func BenchmarkNearestAllAmong(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			benchmarkQueries(b, mustGrid(b, s.draw(200_000, 1), Options{Pool: newPool(b, 2)}), shuffled(s.draw(200_000, 2)))
		})
	}
}

func shuffled(points []Vec) []Vec {
	rand.New(rand.NewPCG(3, 3)).Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	return points
}

// BenchmarkNearestAllOutside scatters queries over a square far wider than the cloud.
func BenchmarkNearestAllOutside(b *testing.B) {
	eachScene(b, func(b *testing.B, points []Vec, _ float64, o Options) {
		benchmarkQueries(b, mustGrid(b, points, o), scatter(Vec{X: -1e5, Y: -1e5}, Vec{X: 1e5, Y: 1e5}, 1<<16))
	})
}
