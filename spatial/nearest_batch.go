package spatial

import (
	"context"
	"math/bits"

	"github.com/throng-sim/throng/scheduler"
)

const (
	// unresolved stands in for the answer to a query that the cells could not settle.
	unresolved = None - 1

	maxBatch      = 1 << 17 // queries; the more are sorted together, the tighter their packets
	maxSortPasses = 4       // passes
)

// A queryBatch is one worker's unresolved queries. It sorts them along a Morton curve,
// so that the queries of each packet have their answers close together.
type queryBatch struct {
	*Grid
	queries cloud // each one's projection, and its index
	spare   cloud
	bins    []uint16
	curve   mortonCurve
	ends    [maxSortPasses][1 << maxCurveBits]int32 // of the bins
	packet  packet
	stack   descentStack
}

// resolveByTree answers the unresolved queries, of which there are count.
func (g *Grid) resolveByTree(ctx context.Context, count int) error {
	b, workers := &g.bulk, g.pool.Workers()
	shards := workers * scheduler.Shards(count, workers*maxBatch*7/8) // a shard may hold more than its share
	shards = min(shards, scheduler.Shards(count, batchQueries))
	b.treeShard = scheduler.Shards(len(b.queries), shards)
	if b.batches == nil {
		b.batches = make([]queryBatch, workers)
	}
	size := min(count, b.treeShard, maxBatch)
	for i := range b.batches {
		p := &b.batches[i]
		p.Grid, p.queries, p.spare, p.bins = g, p.queries.resized(size), p.spare.resized(size), resizeScratch(p.bins, size)
	}
	return g.pool.Run(ctx, scheduler.Shards(len(b.queries), b.treeShard), b.resolveShard)
}

func (g *Grid) resolveShard(worker, shard int) {
	b, p := &g.bulk, &g.bulk.batches[worker]
	for next, end := scheduler.Span(len(b.queries), b.treeShard, shard); next < end; {
		var n int32
		for ; next < end && int(n) < len(p.bins); next++ {
			if b.dst[next] == unresolved {
				p.queries.points[n], p.queries.rows[n] = g.project(b.queries[next]), int32(next)
				n++
			}
		}
		p.sort(p.queries.slice(0, n), p.spare.slice(0, n), 0)
		p.answer(p.queries.rows[:n])
	}
}

// project returns the place nearest p in the tightest box round the points. Queries
// whose projections are close mostly have answers that are too.
func (g *Grid) project(p Vec) Vec {
	if g.oriented != nil {
		return g.oriented.boxes[0].clamp(g.oriented.rotate(p))
	}
	return g.tree[0].clamp(p)
}

// sort orders the indexes of some queries, to within a packet or two. It overwrites
// their projections.
func (p *queryBatch) sort(queries, spare cloud, pass int) {
	n := len(queries.rows)
	if n <= 2*lanes || pass == maxSortPasses {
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
	queries.scatter(spare, p.bins[:n], ends)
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
func (p *queryBatch) answer(indexes []int32) {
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
