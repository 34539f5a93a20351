package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng-sim/throng/internal/guard"
	"github.com/throng-sim/throng/soa"
)

// eachTail runs a check for every kernel and every short count of points.
func eachTail(t *testing.T, check func(k soa.Kernel, g *Grid, points []Vec) bool) {
	for _, s := range shapes {
		g := mustGrid(t, s.draw(150, 1), Options{})
		g.cells.start, g.cells.slots = guard.Clone(t, g.cells.start), guard.Clone(t, g.cells.slots)
		points := probes(g, 8)
		slices.Reverse(points) // the extreme ones first
		for n := 1; n <= 4*lanes+1; n++ {
			for _, k := range soa.Kernels() {
				if !check(k, g, guard.Clone(t, points[:n])) {
					t.Fatalf("%s, %d points: kernel %v differs from its Go twin", s.name, n, k)
				}
			}
		}
	}
}

func TestBoundKernel(t *testing.T) {
	eachTail(t, func(k soa.Kernel, _ *Grid, points []Vec) bool {
		same := bound(k, points) == boundGo(points)
		points[len(points)/2].Y = math.NaN()
		return same && !bound(k, points).hi.Finite()
	})
}

func TestLocateKernel(t *testing.T) {
	eachTail(t, func(k soa.Kernel, g *Grid, points []Vec) bool {
		want, f := make([]slot, len(points)), g.cells.frame(0)
		got := guard.Clone(t, want)
		locate(k, got, points, &f)
		locateGo(want, points, &f)
		return slices.Equal(got, want) && slices.EqualFunc(got, points, func(s slot, p Vec) bool { return s.number == g.cells.index(p) })
	})
}

func TestScanBlockKernel(t *testing.T) {
	eachTail(t, func(k soa.Kernel, g *Grid, points []Vec) bool {
		queries, f := guard.Clone(t, make([]slot, len(points)+lookAhead)), g.cells.frame(1)
		locateGo(queries, points, &f)
		want := make([]roughNearest, len(points))
		got := guard.Clone(t, want)
		scanBlock(k, got, queries, &g.cells)
		scanBlockGo(want, queries, &g.cells)
		return slices.EqualFunc(got, want, func(a, b roughNearest) bool {
			return a.best == b.best && a.second == b.second && (a.node == b.node || a.best == a.second)
		})
	})
}

func TestRankKernel(t *testing.T) {
	eachTail(t, func(k soa.Kernel, g *Grid, points []Vec) bool {
		slots := guard.Clone(t, g.cells.slots[:len(points)])
		var queries [3][lanes]float32
		for lane := range lanes {
			for axis, x := range g.cells.slots[3*lane].at {
				queries[axis][lane] = x
			}
		}
		var got, want [lanes][lanes]uint32
		var from [lanes]uint32
		for range 3 {
			rank(k, &got, &from, &queries, slots)
			if rankGo(&want, &from, &queries, slots); got != want {
				return false
			}
			for lane, key := range want[lanes-1] {
				from[lane] = key + 1
			}
		}
		return true
	})
}

func TestFilterBoxKernel(t *testing.T) {
	eachTail(t, func(k soa.Kernel, g *Grid, points []Vec) bool {
		slots := guard.Clone(t, g.cells.slots[:len(points)])
		var corners [2]slot
		for axis, x := range slots[0].at {
			y := slots[len(slots)/2].at[axis]
			corners[0].at[axis], corners[1].at[axis] = min(x, y), max(x, y)
		}
		got, want := guard.Clone(t, slots), slices.Clone(slots)
		return slices.Equal(got[:filterBox(k, got, slots, &corners)], want[:filterBoxGo(want, slots, &corners)])
	})
}

func checkDescend(t *testing.T, g *Grid) {
	t.Helper()
	g.points, g.rows, g.tree = guard.Clone(t, g.points), guard.Clone(t, g.rows), guard.Clone(t, g.tree)
	if g.oriented != nil {
		g.oriented.boxes = guard.Clone(t, g.oriented.boxes)
	}
	stack := &guard.Clone(t, make([]descentStack, 1))[0]
	for queries := range slices.Chunk(probes(g, 8), lanes) {
		var asked packet
		for lane := range lanes {
			g.setLane(&asked, lane, queries[lane%len(queries)])
		}
		want := asked
		descendGo(&want, g)
		for _, k := range soa.Kernels() {
			got := asked
			if descend(k, &got, g, stack); got.tie != want.tie || got.square != want.square {
				t.Fatalf("%d points: kernel %v differs from its Go twin for %v", len(g.points), k, queries)
			}
		}
	}
}

func TestDescendKernel(t *testing.T) {
	for n := 1; n <= 2*leafSize+1; n++ {
		checkDescend(t, mustGrid(t, shapeNamed("repeats").draw(n, 1), Options{}))
	}
	for _, s := range shapes {
		checkDescend(t, mustGrid(t, s.draw(1100, 1), Options{}))
	}
	halving := shape{point: func(_ *rand.Rand, i, _ int) Vec { return Vec{X: math.Ldexp(1, -i)} }}
	checkDescend(t, mustGrid(t, halving.draw(400, 1), Options{})) // deeper than the kernel's stack
}

func TestSiftKernel(t *testing.T) {
	eachTail(t, func(k soa.Kernel, g *Grid, points []Vec) bool {
		slots, n, end := g.cells.slots, int32(len(points)), int32(len(g.points))
		runs := guard.Clone(t, []run{{0, n}, {n, n}, {end - n, end}})
		one, other := roughSquare(slots[n].at, slots[0].at), roughSquare(slots[n].at, slots[end-1].at)
		s := shell{slots[n].at, min(one, other), max(one, other)}
		want := make([]int32, 2*n+lanes)
		got := guard.Clone(t, want)
		return slices.Equal(got[:sift(k, got, slots, runs, &s)], want[:siftGo(want, slots, runs, &s)])
	})
}

func TestMeasureKernels(t *testing.T) {
	eachTail(t, func(k soa.Kernel, _ *Grid, points []Vec) bool {
		n := len(points)
		links, squares, lengths := guard.Clone(t, make([]link, n)), make([]sqDist, n), make([]float32, n)
		for i := range links {
			links[i] = link{int32(i), int32((5*i + 3) % n)}
		}
		gotSquares, gotLengths := guard.Clone(t, squares), guard.Clone(t, lengths)
		measure(k, gotSquares, links, points)
		measureGo(squares, links, points)
		measureLengths(k, gotLengths, links, points)
		measureLengthsGo(lengths, links, points)
		return slices.Equal(gotSquares, squares) && slices.Equal(gotLengths, lengths)
	})
}
