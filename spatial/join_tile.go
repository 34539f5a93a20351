package spatial

import (
	"context"
	"slices"
)

// joinIslands is pass 1: it takes the pairs that join two islands.
func (w *weaver) joinIslands(ctx context.Context) error {
	w.islands, w.horizon = make(sets, len(w.points)), make([]square, len(w.points))
	benches := make([]workbench, w.pool.Workers())
	err := w.pool.Run(ctx, len(w.tiles), func(worker, i int) {
		b, t := &benches[worker], &w.tiles[i]
		b.findNearPairs(w, t)
		b.sorter.sort(b.pairs)
		b.join(w, t)
	})
	if err != nil {
		return err
	}
	return w.joinAcrossTiles(ctx)
}

// A workbench is one worker's scratch memory. Its slices are by node of the tile.
type workbench struct {
	finder finder
	sorter sorter
	pairs  []pair
	last   []pair  // the farthest of the k nearest
	unmet  []int32 // how many of the k nearest are still to come
	open   []bool  // by root: a pair that the tile cannot decide may have joined it
}

// findNearPairs lists, once each, the pairs of the tile's nodes with their k nearest.
func (b *workbench) findNearPairs(w *weaver, t *tile) {
	b.finder.reset(w.Grid, w.k, w.radius)
	b.pairs, b.last = b.pairs[:0], resized(b.last, int(t.end-t.first)+1)
	last := b.last // from 1; the first stays zero, and stands for other tiles
	clear(last)
	b.finder.visit(0, t.first, t.end, func(node int32, nearest []pair) {
		pairs := slices.Grow(b.pairs, len(nearest))
		n := len(pairs)
		pairs = pairs[:n+len(nearest)]
		for _, p := range nearest {
			// The lower end has listed the pair already, unless it is this
			// node, is in another tile, or has k nearer ones.
			lower := p.link().a - t.first + 1
			pairs[n] = p
			n += oneIf(last[lower&^(lower>>31)].before(p))
		}
		farthest := farthestPair
		if len(nearest) == w.k {
			farthest = nearest[w.k-1]
		}
		b.pairs, last[node-t.first+1], w.horizon[node] = pairs[:n], farthest, farthest.square
	})
}

// join takes a pair if it is surely the shortest that leaves its island, and
// each end is among the other's k nearest, so that neither can be full.
func (b *workbench) join(w *weaver, t *tile) {
	size := t.end - t.first
	b.unmet, b.open = resized(b.unmet, int(size)), resized(b.open, int(size))
	unmet, open, islands := b.unmet, b.open, w.islands[t.first:t.end]
	islands.reset()
	clear(open)
	for i := range unmet {
		unmet[i] = int32(w.k)
	}
	joining, others := make([]link, 0, size), make([]link, 0, len(b.pairs))
	for _, p := range b.pairs {
		l := p.link()
		u, v := l.a-t.first, l.b-t.first
		if u < 0 || v >= size {
			if u < 0 {
				u = v
			}
			unmet[u]--
			open[islands.find(u)] = true
			t.crossing = append(t.crossing, p)
			continue
		}
		unmet[u]--
		unmet[v]--
		fewest := min(unmet[u], unmet[v])
		switch x, y := islands.find(u), islands.find(v); {
		case x == y:
			open[x] = oneIf(open[x])|oneIf(fewest <= 0) != 0
			others = append(others, l)
		case fewest >= 0 && oneIf(open[x])&oneIf(open[y]) == 0:
			open[islands.unite(x, y)] = oneIf(open[x])|oneIf(open[y])|oneIf(fewest == 0) != 0
			joining = append(joining, l)
			w.count(l)
		default:
			open[x], open[y] = true, true
			others = append(others, l)
			t.doubtful = append(t.doubtful, p)
		}
	}
	t.joining, t.others = joining, others
	for u := range size {
		islands.find(u)
	}
	for u, parent := range islands {
		if parent >= 0 {
			islands[u] = parent + t.first
		}
	}
}
