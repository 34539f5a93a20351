package spatial

import (
	"context"
	"math/bits"

	"github.com/throng-sim/throng/scheduler"
)

const (
	// hard stands in for the answer to a query that the cells could not settle.
	hard = None - 1

	maxPile     = 1 << 17 // queries; the more are sorted together, the tighter their packets
	maxPileSort = 4       // passes
)

// A pile is one worker's hard queries. It sorts them along a curve, so that
// each packet has its answers close together.
type pile struct {
	*Grid
	queries cloud // each one's shadow, and its index
	spare   cloud
	bins    []uint16
	curve   curve
	ends    [maxPileSort][1 << maxCurveBits]int32 // of the bins
	packet  packet
	stack   descentStack
}

// answerHard replaces so many hard answers by true ones.
func (g *Grid) answerHard(ctx context.Context, count int) error {
	b, workers := &g.bulk, g.pool.Workers()
	shards := workers * scheduler.Shards(count, workers*maxPile*7/8) // with room for chance
	shards = min(shards, scheduler.Shards(count, batchQueries))
	b.hardShard = scheduler.Shards(len(b.queries), shards)
	if b.piles == nil {
		b.piles = make([]pile, workers)
	}
	size := min(count, b.hardShard, maxPile)
	for i := range b.piles {
		p := &b.piles[i]
		p.Grid, p.queries, p.spare, p.bins = g, p.queries.resized(size), p.spare.resized(size), resized(p.bins, size)
	}
	return g.pool.Run(ctx, scheduler.Shards(len(b.queries), b.hardShard), b.answerPile)
}

func (g *Grid) answerPile(worker, shard int) {
	b, p := &g.bulk, &g.bulk.piles[worker]
	for next, end := scheduler.Span(len(b.queries), b.hardShard, shard); next < end; {
		var n int32
		for ; next < end && int(n) < len(p.bins); next++ {
			if b.dst[next] == hard {
				p.queries.points[n], p.queries.rows[n] = g.shadow(b.queries[next]), int32(next)
				n++
			}
		}
		p.sort(p.queries.slice(0, n), p.spare.slice(0, n), 0)
		p.answer(p.queries.rows[:n])
	}
}

// shadow returns the place nearest p in the tightest box round the points.
// Queries whose shadows are close mostly have answers that are too.
func (g *Grid) shadow(p Vec) Vec {
	if g.tilt != nil {
		return g.tilt.boxes[0].clamp(g.tilt.turn(p))
	}
	return g.tree[0].clamp(p)
}

// sort orders the indexes of some queries, to within a packet or two. It spoils their shadows.
func (p *pile) sort(queries, spare cloud, pass int) {
	n := len(queries.rows)
	if n <= 2*lanes || pass == maxPileSort {
		return
	}
	cuts := min(bits.Len(uint(n/2)), maxCurveBits)
	ends := p.ends[pass][:1<<cuts]
	clear(ends)
	p.curve.fit(bound(p.kernel, queries.points), cuts)
	p.curve.count(p.kernel, queries.points, p.bins[:n], ends)
	var at int32
	for bin, count := range ends {
		ends[bin], at = at, at+count
	}
	queries.deal(spare, p.bins[:n], ends)
	at = 0
	for _, end := range ends {
		if end-at > 2*lanes && int(end-at) < n {
			p.sort(spare.slice(at, end), queries.slice(at, end), pass+1)
		}
		at = end
	}
	copy(queries.rows, spare.rows)
}

// answer answers the queries with these indexes, a packet at a time.
func (p *pile) answer(indexes []int32) {
	positions := p.spare.points[:len(indexes)]
	for i, index := range indexes { // in a loop of their own, the cache misses overlap
		positions[i] = p.bulk.queries[index]
	}
	for first := 0; first < len(indexes); first += lanes {
		for lane := range lanes {
			p.setLane(&p.packet, lane, positions[min(first+lane, len(indexes)-1)])
		}
		descend(p.kernel, &p.packet, p.Grid, &p.stack)
		for lane, index := range indexes[first:min(first+lanes, len(indexes))] {
			p.bulk.dst[index] = p.packet.node(lane)
		}
	}
}
