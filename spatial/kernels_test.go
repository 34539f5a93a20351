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
		var c candidates
		count := siftGo(&c, g.cells.slots, []run{{0, int32(len(points))}}, &shell{outer: float32(math.Inf(1))})
		var queries [3][lanes]float32
		for lane := range lanes {
			for axis, x := range g.cells.slots[3*lane].at {
				queries[axis][lane] = x
			}
		}
		var got, want [lanes][lanes]uint32
		var from [lanes]uint32
		for range 3 {
			rank(k, &got, &from, &queries, &c, count)
			if rankGo(&want, &from, &queries, &c, count); got != want {
				return false
			}
			for lane, key := range want[lanes-1] {
				from[lane] = key + 1
			}
		}
		return true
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
		s := shell{inner: 0.5, outer: roughSquare(slots[n].at, slots[end-1].at)}
		for axis, x := range slots[n].at {
			s.lo[axis], s.hi[axis] = min(x, slots[n/2].at[axis]), max(x, slots[n/2].at[axis])
		}
		var got, want candidates
		kept := siftGo(&want, slots, runs, &s)
		same := sift(k, &got, slots, runs, &s) == kept && slices.Equal(got.nodes[:kept], want.nodes[:kept])
		for axis := range got.at {
			same = same && slices.Equal(got.at[axis][:kept], want.at[axis][:kept])
		}
		return same
	})
}

func TestNeighbourhoodKernels(t *testing.T) {
	for _, s := range shapes {
		g := mustGrid(t, s.draw(150, 1), Options{})
		g.points = guard.Clone(t, g.points)
		unlisted := &guard.Clone(t, make([][maxTile]sqDist, 1))[0]
		for _, k := range []int{1, 6, 7, maxNeighbours} {
			var f *knnFinder
			within := &tile{first: 20, end: 141}
			f = newKNNFinder(g, k, 3, func(h *neighbourhood) {
				want, wantRanking, wantPairs := *h, f.ranking, make([]tilePair, (h.ranks+1)*lanes)
				wantCloseCalls := pickGo(&want, &wantRanking, k, &f.candidates)
				measureGo(&want, g.points)
				for lane, node := range h.nodes {
					unlisted[node-within.first] = want.squares[k/2][lane] // which gives ties
				}
				wantCount, wantAwkward := listPairsGo(wantPairs, &want, within, unlisted)
				for _, kernel := range soa.Kernels() {
					got, ranking, pairs := *h, f.ranking, guard.Clone(t, make([]tilePair, len(wantPairs)))
					closeCalls := pick(kernel, &got, &ranking, k, &f.candidates)
					measure(kernel, &got, g.points)
					count, awkward := listPairs(kernel, pairs, &got, within, unlisted)
					if got != want || ranking != wantRanking || closeCalls != wantCloseCalls || awkward != wantAwkward || !slices.Equal(pairs[:count], wantPairs[:wantCount]) {
						t.Fatalf("%s, %d neighbours of nodes %v: kernel %v differs from its Go twin", s.name, k, h.nodes, kernel)
					}
				}
			})
			f.visit(0, within.first, within.end, false)
		}
	}
}

func TestExpandKernel(t *testing.T) {
	eachTail(t, func(k soa.Kernel, _ *Grid, points []Vec) bool {
		n := len(points)
		arcs, first := guard.Clone(t, make([]tileArc, n)), int32(n/2)
		for i := range arcs {
			arcs[i] = tileArc{tileLink(i/2 | (5*i+3)%(n-n/2)<<16), int32(7 * i)}
		}
		blank := func() *Graph {
			return &Graph{
				Points: points, First: slices.Repeat([]int32{2}, n), Length: guard.Clone(t, make([]float32, 2+n)),
				Head: guard.Clone(t, make([]int32, 2+n)), Twin: guard.Clone(t, make([]int32, 2+n)),
			}
		}
		got, want := blank(), blank()
		expand(k, got, arcs, first)
		expandGo(want, arcs, first)
		return slices.Equal(got.Head, want.Head) && slices.Equal(got.Twin, want.Twin) && slices.Equal(got.Length, want.Length)
	})
}
