package spatial

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/scheduler"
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
	var outward, postponed [][]pair
	for _, j := range joiners {
		if j != nil {
			outward, postponed = append(outward, j.outward), append(postponed, j.postponed)
		}
	}
	return e.joinAcrossTiles(ctx, outward, postponed)
}

// A tileJoiner runs pass 1 within one tile after another. Each worker has its own.
type tileJoiner struct {
	*edgeBuilder
	tile         *tile
	finder       *knnFinder
	pairs, spare []tilePair
	sorter       sorter
	ties         []pair
	outward      []pair     // of all its tiles: near pairs with one end outside
	postponed    []pair     // likewise, those that it left undecided
	room         []tileLink // for its next tiles' lists
	// Components, by anchor, that will have been joined by the time of the present pair,
	// even though the pair that joins them is undecided.
	assumed unionFind

	// These are by node of the tile.
	unlisted     [maxTile]sqDist // of the first pair that is not with one of its k nearest
	unlistedTie  [maxTile]uint64 // of that pair
	hasRoomBelow [maxTile]uint32 // below this short distance, it cannot be full
	parent       [maxTile]uint16 // in a union-find forest of the components; a root is its own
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
	few := len(e.points) / (4 * e.pool.Workers())
	j.outward, j.postponed = pages.Unwritten[pair](few)[:0], pages.Unwritten[pair](few)[:0]
	j.finder = newKNNFinder(e.Grid, e.k, e.radius, j.addNeighbourhood)
	return j
}

func (j *tileJoiner) run(t *tile) {
	size := int(t.end - t.first)
	pages.Prefetch(j.points[t.first:t.end])
	j.tile, j.pairs, j.assumed = t, j.pairs[:0], resizeScratch(j.assumed, size)
	j.assumed.reset()
	j.finder.visit(0, t.first, t.end, false)
	j.sortPairs()
	j.join()
	islands := j.components[t.first:t.end]
	for node := range islands {
		root := j.find(uint32(node))
		if islands[node] = t.first + int32(root); int(root) == node {
			islands[node] = -int32(j.roots[root].size)
		}
	}
}

// join goes through the tile's pairs in order. Whether a pair lies within a component cannot
// be predicted, so each batch is first rid of most such pairs without a branch.
func (j *tileJoiner) join() {
	t := j.tile
	if need := len(j.pairs) + 1; len(j.room) < need {
		// One allocation serves many tiles, so that it can have huge pages.
		j.room = pages.Unwritten[tileLink](need * scheduler.Shards(len(j.tiles), 2*j.pool.Workers()))
	}
	t.joining = j.room[:0]
	var open [256]uint8
	for batch := range slices.Chunk(j.pairs, len(open)) {
		j.take(batch, open[:j.listOpen(&open, batch)])
	}
	others, n := j.room[len(t.joining):], 0
	for _, p := range j.pairs {
		others[n] = tileLink(p)
		n += oneIf(p != 0)
	}
	t.others, j.room = others[:n], others[n:]
	degree := j.degree[t.first:t.end]
	for _, l := range t.joining {
		u, v := l.ends()
		degree[u]++
		degree[v]++
	}
}

// listOpen lists the pairs whose ends have different grandparents, and returns their number.
func (j *tileJoiner) listOpen(open *[256]uint8, pairs []tilePair) (count int) {
	for i, p := range pairs {
		u, v := tileLink(p).ends()
		a, b := j.parent[j.parent[u]%maxTile], j.parent[j.parent[v]%maxTile]
		j.parent[u], j.parent[v], open[uint8(count)] = a, b, uint8(i)
		count += oneIf(a != b)
	}
	return count
}

// find returns the root of a node's component. The first steps need no test, since a root is
// its own parent.
func (j *tileJoiner) find(node uint32) uint32 {
	root := uint32(j.parent[j.parent[node%maxTile]%maxTile])
	for uint32(j.parent[root%maxTile]) != root {
		root = uint32(j.parent[root%maxTile])
	}
	return root % maxTile
}

// take joins the components of each listed pair, if neither end can be full and this is
// surely the shortest pair that leaves one of them, which is the cut property of spanning
// trees. It then sets the pair to 0. Otherwise it postpones the pair.
func (j *tileJoiner) take(pairs []tilePair, listed []uint8) {
	for _, i := range listed {
		p := pairs[i]
		u, v := tileLink(p).ends()
		a, b := j.find(u), j.find(v)
		if a == b {
			continue
		}
		x, y := j.roots[a], j.roots[b]
		if hasRoom := p.short() < min(j.hasRoomBelow[u], j.hasRoomBelow[v]); !hasRoom || p.short() >= max(x.certainBelow, y.certainBelow) {
			j.postpone(tileLink(p), &j.roots[a], &j.roots[b], hasRoom)
			continue
		}
		// Arithmetic, because branches would be mispredicted half the time.
		x.anchor ^= (x.anchor ^ y.anchor) & -uint16(oneIf(y.certainBelow == 0))
		swap := (a ^ b) & -uint32(oneIf(x.size < y.size))
		large, small := (a^swap)%maxTile, (b^swap)%maxTile
		j.roots[large], j.parent[small] = tileComponent{min(x.certainBelow, y.certainBelow), x.size + y.size, x.anchor}, uint16(large)
		j.tile.joining, pairs[i] = append(j.tile.joining, tileLink(p)), 0
	}
}

// postpone leaves a pair for the componentJoiner to decide. If its ends have room,
// their components will be one after it, whether by this pair or an earlier one, so no
// longer pair between them need be postponed.
func (j *tileJoiner) postpone(l tileLink, x, y *tileComponent, hasRoom bool) {
	x.certainBelow, y.certainBelow = 0, 0
	if from, to := j.assumed.find(int32(x.anchor)), j.assumed.find(int32(y.anchor)); from != to {
		j.postponed = append(j.postponed, j.pair(j.tile.link(l)))
		if hasRoom {
			j.assumed.unite(from, to)
		}
	}
}
