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
	f := &b.finder
	f.grid, f.k, f.radius, f.guess = w.Grid, w.k, w.radius, 2*w.cells.width
	b.last = resized(b.last, int(t.end-t.first))
	pairs, last := b.pairs[:0], b.last
	for i := range last {
		last[i] = pair{}
	}
	for node := t.first; node < t.end; node++ {
		nearest := f.neighbours(node)
		n := len(pairs)
		pairs = slices.Grow(pairs, len(nearest))[:n+len(nearest)]
		for _, p := range nearest {
			// The lower end has listed the pair already, unless it is this
			// node, is in another tile, or has k nearer ones.
			lower := uint32(p.link().a - t.first)
			pairs[n] = p
			n += oneIf(last[min(lower, uint32(node-t.first))].before(p))
		}
		pairs, last[node-t.first] = pairs[:n], farthestPair
		if len(nearest) == w.k {
			last[node-t.first] = nearest[w.k-1]
		}
		w.horizon[node] = last[node-t.first].square
	}
	b.pairs = pairs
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
