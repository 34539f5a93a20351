package spatial

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/scheduler"
)

// spanningNeighbours is how many neighbours seed a spanning tree without a cap.
const spanningNeighbours = 6

// An edgeBuilder chooses the radius edges, by the rule given at [Links].
//
// The rule takes pairs one by one, shortest first, but nearly every choice depends
// only on pairs close by. So each pass runs first on tiles of nodes, in parallel, and
// decides what nothing outside the tile could change. The few pairs left undecided are
// then taken in order. The edges are exactly the rule's.
type edgeBuilder struct {
	*Grid
	radius float64
	k      int   // a pair is near if one end is among the other's k nearest
	cap    int32 // most edges at a node

	tileBits   uint8 // a tile holds 2^tileBits nodes
	tiles      []tile
	crossing   []pair  // near pairs that span two tiles, in order
	untiled    []link  // edges that no tile holds
	degree     []int32 // edges at each node
	components unionFind
	searchedTo []sqDist // by node: no pair that pass 1 has yet to find is shorter
}

func newEdgeBuilder(g *Grid, radius float64, neighbours int) *edgeBuilder {
	n := len(g.points)
	e := &edgeBuilder{Grid: g, radius: radius, k: neighbours, cap: int32(neighbours), degree: make([]int32, n)}
	pages.Advise(e.degree)
	if neighbours == 0 {
		e.k, e.cap = spanningNeighbours, math.MaxInt32
	}
	e.tileBits = uint8(bits.Len(uint(min(max(n/16, 1<<10), maxTile))) - 1)
	e.tiles = make([]tile, scheduler.Shards(n, 1<<e.tileBits))
	for i := range e.tiles {
		lo, hi := scheduler.Span(n, 1<<e.tileBits, i)
		e.tiles[i] = tile{first: int32(lo), end: int32(hi)}
	}
	return e
}

func (g *Grid) pair(l link) pair { return pairOf(sqDistance(g.points[l.a], g.points[l.b]), l.a, l.b) }

func (e *edgeBuilder) tileOf(node int32) *tile { return &e.tiles[node>>e.tileBits] }

func (e *edgeBuilder) hasRoom(l link) bool { return e.degree[l.a] < e.cap && e.degree[l.b] < e.cap }

func (e *edgeBuilder) count(l link) {
	e.degree[l.a]++
	e.degree[l.b]++
}

// links yields the edges of pass 1.
func (e *edgeBuilder) links(yield func(link) bool) {
	for i := range e.tiles {
		for _, l := range e.tiles[i].joining {
			if !yield(e.tiles[i].link(l)) {
				return
			}
		}
	}
	slices.Values(e.untiled)(yield)
}

// longest returns the length of the longest edge of pass 1.
func (e *edgeBuilder) longest() float64 {
	var longest sqDist
	for l := range e.links {
		longest = max(longest, e.pair(l).square)
	}
	return longest.root()
}

// collect returns the pairs of some lists in one, in order and each once. It uses the lists' memory.
func collect(lists [][]pair) []pair {
	pairs := lists[0]
	for _, list := range lists[1:] {
		pairs = append(pairs, list...)
	}
	new(sorter).sort(pairs)
	n := min(1, len(pairs))
	for _, p := range pairs[n:] {
		pairs[n] = p
		n += oneIf(p != pairs[n-1])
	}
	return pairs[:n]
}

// joinAll takes every pair within the radius.
func (e *edgeBuilder) joinAll(ctx context.Context) error {
	crossing := make([][]link, len(e.tiles))
	err := e.pool.Run(ctx, len(e.tiles), func(_, i int) {
		t := &e.tiles[i]
		var nodes []int32
		for a := t.first; a < t.end && ctx.Err() == nil; a++ {
			nodes = e.Within(nodes[:0], e.points[a], e.radius)
			for _, b := range nodes {
				if b >= t.end {
					crossing[i] = append(crossing[i], link{a, b})
				} else if b > a {
					t.others = append(t.others, t.local(link{a, b}))
					e.count(link{a, b})
				}
			}
		}
	})
	e.untiled = slices.Concat(crossing...)
	for _, l := range e.untiled {
		e.count(l)
	}
	return cmp.Or(err, ctx.Err())
}
