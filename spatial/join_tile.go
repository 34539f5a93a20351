package spatial

import (
	"context"
)

// joinIslands is pass 1: it takes the pairs that join two islands.
func (w *weaver) joinIslands(ctx context.Context) error {
	if err := w.allocate(ctx, table((*[]int32)(&w.islands), len(w.points)), table(&w.horizon, len(w.points))); err != nil {
		return err
	}
	benches := make([]*workbench, w.pool.Workers())
	err := w.pool.Run(ctx, len(w.tiles), func(worker, i int) {
		if benches[worker] == nil {
			benches[worker] = newWorkbench(w)
		}
		benches[worker].run(&w.tiles[i])
	})
	if err != nil {
		return err
	}
	return w.joinAcrossTiles(ctx)
}

// A workbench is one worker's scratch memory for one tile after another.
type workbench struct {
	*weaver
	tile         *tile
	finder       finder
	pairs, spare []tilePair
	sorter       sorter
	ties         []pair
	assumed      sets // islands, by anchor, that will be one by the pair in hand

	// These are by node of the tile.
	unlisted [maxTile]pair   // the first pair that is not with one of its k nearest
	roomy    [maxTile]uint32 // below this short square, it cannot be full
	island   [maxTile]uint16 // the node that heads its island
	next     [maxTile]uint16 // round the ring of its island's nodes
	heads    [maxTile]head
}

// A head describes an island of the tile.
type head struct {
	sure   uint32 // below this short square, only the tile's own edges leave it
	size   uint16
	anchor uint16 // stands for it in assumed
}

func newWorkbench(w *weaver) *workbench {
	b := &workbench{weaver: w, pairs: make([]tilePair, 0, min(1<<w.tileBits, len(w.points))*min(w.k, 8)*2/3)}
	f := &b.finder
	f.Grid, f.k, f.radius, f.guess, f.yield = w.Grid, w.k, w.radius, 2*w.cells.width, b.list
	f.gathered, f.candidates = make([]slot, 0, maxCandidates), make([]slot, 0, maxCandidates)
	return b
}

func (b *workbench) run(t *tile) {
	size := int(t.end - t.first)
	b.tile, b.pairs, b.assumed = t, b.pairs[:0], resized(b.assumed, size)
	b.assumed.reset()
	clear(b.unlisted[:size])
	b.finder.visit(0, t.first, t.end)
	b.sortPairs()
	b.join()
	islands := b.islands[t.first:t.end]
	for node, head := range b.island[:size] {
		if islands[node] = t.first + int32(head); int(head) == node {
			islands[node] = -int32(b.heads[head].size)
		}
	}
}

// join goes through the tile's pairs in order.
func (b *workbench) join() {
	t := b.tile
	t.joining = make([]tileLink, 0, t.end-t.first)
	others, n := make([]tileLink, len(b.pairs)), 0
	for _, p := range b.pairs {
		if u, v := tileLink(p).ends(); b.island[u] == b.island[v] || !b.take(p) {
			others[n] = tileLink(p)
			n++
		}
	}
	t.others = others[:n]
	degree := b.degree[t.first:t.end]
	for _, l := range t.joining {
		u, v := l.ends()
		degree[u]++
		degree[v]++
	}
}

// take joins two islands, if neither end can be full and this is surely the
// shortest pair that leaves one of the islands. Otherwise it leaves a doubt.
func (b *workbench) take(p tilePair) bool {
	u, v := tileLink(p).ends()
	large, small := b.island[u]%maxTile, b.island[v]%maxTile
	// Arithmetic, because these branches would be mispredicted half the time.
	swap := (large ^ small) * uint16(oneIf(b.heads[large].size < b.heads[small].size))
	large, small = (large^swap)%maxTile, (small^swap)%maxTile
	x, y := &b.heads[large], &b.heads[small]
	if roomy := p.short() < min(b.roomy[u], b.roomy[v]); !roomy || p.short() >= max(x.sure, y.sure) {
		b.doubt(tileLink(p), x, y, roomy)
		return false
	}
	x.anchor ^= (x.anchor ^ y.anchor) * uint16(oneIf(y.sure == 0))
	x.sure, x.size = min(x.sure, y.sure), x.size+y.size
	for node := small; b.island[node] == small; node = b.next[node] % maxTile {
		b.island[node] = large
	}
	b.next[large], b.next[small] = b.next[small], b.next[large]
	b.tile.joining = append(b.tile.joining, tileLink(p))
	return true
}

// doubt leaves a pair for later. If its ends have room, their islands will then
// be one, whether by this pair or before it, so no longer pair can join them.
func (b *workbench) doubt(l tileLink, x, y *head, roomy bool) {
	x.sure, y.sure = 0, 0
	if from, to := b.assumed.find(int32(x.anchor)), b.assumed.find(int32(y.anchor)); from != to {
		b.tile.doubtful = append(b.tile.doubtful, b.pair(b.tile.link(l)))
		if roomy {
			b.assumed.unite(from, to)
		}
	}
}
