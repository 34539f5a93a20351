package spatial

import (
	"context"
)

// joinIslands is pass 1: it takes the pairs that join two islands.
func (e *edgeBuilder) joinIslands(ctx context.Context) error {
	if err := e.allocate(ctx, table((*[]int32)(&e.components), len(e.points)), table(&e.searchedTo, len(e.points))); err != nil {
		return err
	}
	joiners := make([]*tileJoiner, e.pool.Workers())
	err := e.pool.Run(ctx, len(e.tiles), func(worker, i int) {
		if joiners[worker] == nil {
			joiners[worker] = newTileJoiner(e)
		}
		joiners[worker].run(&e.tiles[i])
	})
	if err != nil {
		return err
	}
	return e.joinAcrossTiles(ctx)
}

// A tileJoiner runs pass 1 within one tile after another. Each worker has its own.
type tileJoiner struct {
	*edgeBuilder
	tile         *tile
	finder       knnFinder
	pairs, spare []tilePair
	sorter       sorter
	ties         []pair
	// Components, by anchor, that will have been joined by the time of the present pair,
	// even though the pair that joins them is undecided.
	assumed unionFind

	// These are by node of the tile.
	unlisted     [maxTile]pair   // the first pair that is not with one of its k nearest
	hasRoomBelow [maxTile]uint32 // below this short distance, it cannot be full
	rootOf       [maxTile]uint16 // the root of its component
	next         [maxTile]uint16 // the next in a circular list of its component's nodes
	roots        [maxTile]tileComponent
}

// A tileComponent describes a component of the tile, and is kept at its root.
type tileComponent struct {
	certainBelow uint32 // below this short distance, only the tile's own pairs leave it
	size         uint16
	anchor       uint16 // stands for it in assumed
}

func newTileJoiner(e *edgeBuilder) *tileJoiner {
	j := &tileJoiner{edgeBuilder: e, pairs: make([]tilePair, 0, min(1<<e.tileBits, len(e.points))*min(e.k, 8)*2/3)}
	f := &j.finder
	f.Grid, f.k, f.radius, f.guess, f.yield = e.Grid, e.k, e.radius, 2*e.cells.width, j.addNeighbours
	f.gathered, f.candidates = make([]slot, 0, maxCandidates), make([]slot, 0, maxCandidates)
	return j
}

func (j *tileJoiner) run(t *tile) {
	size := int(t.end - t.first)
	j.tile, j.pairs, j.assumed = t, j.pairs[:0], resizeScratch(j.assumed, size)
	j.assumed.reset()
	clear(j.unlisted[:size])
	j.finder.visit(0, t.first, t.end)
	j.sortPairs()
	j.join()
	islands := j.components[t.first:t.end]
	for node, head := range j.rootOf[:size] {
		if islands[node] = t.first + int32(head); int(head) == node {
			islands[node] = -int32(j.roots[head].size)
		}
	}
}

// join goes through the tile's pairs in order.
func (j *tileJoiner) join() {
	t := j.tile
	t.joining = make([]tileLink, 0, t.end-t.first)
	others, n := make([]tileLink, len(j.pairs)), 0
	for _, p := range j.pairs {
		if u, v := tileLink(p).ends(); j.rootOf[u] == j.rootOf[v] || !j.take(p) {
			others[n] = tileLink(p)
			n++
		}
	}
	t.others = others[:n]
	degree := j.degree[t.first:t.end]
	for _, l := range t.joining {
		u, v := l.ends()
		degree[u]++
		degree[v]++
	}
}

// take joins two components, if neither end can be full and this is surely the
// shortest pair that leaves one of them, which is the cut property of spanning trees.
// Otherwise it postpones the pair.
func (j *tileJoiner) take(p tilePair) bool {
	u, v := tileLink(p).ends()
	large, small := j.rootOf[u]%maxTile, j.rootOf[v]%maxTile
	// Arithmetic, because these branches would be mispredicted half the time.
	swap := (large ^ small) * uint16(oneIf(j.roots[large].size < j.roots[small].size))
	large, small = (large^swap)%maxTile, (small^swap)%maxTile
	x, y := &j.roots[large], &j.roots[small]
	if hasRoom := p.short() < min(j.hasRoomBelow[u], j.hasRoomBelow[v]); !hasRoom || p.short() >= max(x.certainBelow, y.certainBelow) {
		j.postpone(tileLink(p), x, y, hasRoom)
		return false
	}
	x.anchor ^= (x.anchor ^ y.anchor) * uint16(oneIf(y.certainBelow == 0))
	x.certainBelow, x.size = min(x.certainBelow, y.certainBelow), x.size+y.size
	for node := small; j.rootOf[node] == small; node = j.next[node] % maxTile {
		j.rootOf[node] = large
	}
	j.next[large], j.next[small] = j.next[small], j.next[large]
	j.tile.joining = append(j.tile.joining, tileLink(p))
	return true
}

// postpone leaves a pair for the componentJoiner to decide. If its ends have room,
// their components will be one after it, whether by this pair or an earlier one, so no
// longer pair between them need be postponed.
func (j *tileJoiner) postpone(l tileLink, x, y *tileComponent, hasRoom bool) {
	x.certainBelow, y.certainBelow = 0, 0
	if from, to := j.assumed.find(int32(x.anchor)), j.assumed.find(int32(y.anchor)); from != to {
		j.tile.undecided = append(j.tile.undecided, j.pair(j.tile.link(l)))
		if hasRoom {
			j.assumed.unite(from, to)
		}
	}
}
