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

// A weaver chooses the radius edges.
//
// The rule takes pairs one by one, shortest first, but nearly every choice
// depends only on pairs close by. So each pass runs first on tiles of nodes, in
// parallel, and decides what nothing outside the tile could change. The few
// pairs left in doubt are then taken in order. The edges are exactly the rule's.
type weaver struct {
	*Grid
	radius float64
	k      int   // a pair is near if one end is among the other's k nearest
	cap    int32 // most edges at a node

	tileBits uint8 // a tile holds 2^tileBits nodes
	tiles    []tile
	crossing []pair  // near pairs that span two tiles, in order
	loose    []link  // edges that no tile holds
	degree   []int32 // edges at each node
	islands  sets
	horizon  []square // by node: no pair that pass 1 has yet to find is shorter
}

func newWeaver(g *Grid, radius float64, neighbours int) *weaver {
	n := len(g.points)
	w := &weaver{Grid: g, radius: radius, k: neighbours, cap: int32(neighbours), degree: make([]int32, n)}
	pages.Advise(w.degree)
	if neighbours == 0 {
		w.k, w.cap = spanningNeighbours, math.MaxInt32
	}
	w.tileBits = uint8(bits.Len(uint(min(max(n/16, 1<<10), maxTile))) - 1)
	w.tiles = make([]tile, scheduler.Shards(n, 1<<w.tileBits))
	for i := range w.tiles {
		lo, hi := scheduler.Span(n, 1<<w.tileBits, i)
		w.tiles[i] = tile{first: int32(lo), end: int32(hi)}
	}
	return w
}

func (g *Grid) pair(l link) pair { return pairOf(between(g.points[l.a], g.points[l.b]), l.a, l.b) }

func (w *weaver) tileOf(node int32) *tile { return &w.tiles[node>>w.tileBits] }

func (w *weaver) hasRoom(l link) bool { return w.degree[l.a] < w.cap && w.degree[l.b] < w.cap }

func (w *weaver) count(l link) {
	w.degree[l.a]++
	w.degree[l.b]++
}

// links yields the edges of pass 1.
func (w *weaver) links(yield func(link) bool) {
	for i := range w.tiles {
		for _, l := range w.tiles[i].joining {
			if !yield(w.tiles[i].link(l)) {
				return
			}
		}
	}
	slices.Values(w.loose)(yield)
}

// longest returns the length of the longest edge of pass 1.
func (w *weaver) longest() float64 {
	var longest square
	for l := range w.links {
		longest = max(longest, w.pair(l).square)
	}
	return longest.root()
}

// collect returns the pairs that the tiles hold in one list, in order and each once.
func (w *weaver) collect(list func(*tile) []pair) []pair {
	total := 0
	for i := range w.tiles {
		total += len(list(&w.tiles[i]))
	}
	pairs := make([]pair, 0, total)
	for i := range w.tiles {
		pairs = append(pairs, list(&w.tiles[i])...)
	}
	new(sorter).sort(pairs)
	n := min(1, total)
	for _, p := range pairs[n:] {
		pairs[n] = p
		n += oneIf(p != pairs[n-1])
	}
	return pairs[:n]
}

// joinAll takes every pair within the radius.
func (w *weaver) joinAll(ctx context.Context) error {
	crossing := make([][]link, len(w.tiles))
	err := w.pool.Run(ctx, len(w.tiles), func(_, i int) {
		t := &w.tiles[i]
		var nodes []int32
		for a := t.first; a < t.end && ctx.Err() == nil; a++ {
			nodes = w.Within(nodes[:0], w.points[a], w.radius)
			for _, b := range nodes {
				if b >= t.end {
					crossing[i] = append(crossing[i], link{a, b})
				} else if b > a {
					t.others = append(t.others, t.local(link{a, b}))
					w.count(link{a, b})
				}
			}
		}
	})
	w.loose = slices.Concat(crossing...)
	for _, l := range w.loose {
		w.count(l)
	}
	return cmp.Or(err, ctx.Err())
}
