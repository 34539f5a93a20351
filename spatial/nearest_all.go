package spatial

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/throng-sim/throng/scheduler"
)

const (
	shardQueries = 2048
	batchQueries = 256
	maxQueries   = math.MaxInt32 // at one go
)

// bulk is the call of NearestAll in progress, kept here so that it allocates nothing.
type bulk struct {
	dst        []int32
	queries    []Vec
	unresolved atomic.Int64 // how many queries the cells left
	treeShard  int          // queries in a shard of the tree search, resolved or not
	batches    []queryBatch // by worker

	scanShard, resolveShard func(worker, shard int)
}

// NearestAll sets dst[i] to Nearest(queries[i], nil), many times faster.
func (g *Grid) NearestAll(ctx context.Context, dst []int32, queries []Vec) error {
	if len(dst) < len(queries) {
		return fmt.Errorf("dst has room for %d of %d answers: make it as long as the queries", len(dst), len(queries))
	}
	if len(g.points) == 0 {
		for i := range queries {
			dst[i] = None
		}
		return nil
	}
	b := &g.bulk
	defer func() { b.dst, b.queries = nil, nil }()
	for {
		n := min(len(queries), maxQueries)
		b.dst, b.queries, dst, queries = dst[:n], queries[:n], dst[n:], queries[n:]
		err := g.pool.Run(ctx, scheduler.Shards(n, shardQueries), b.scanShard)
		if count := b.unresolved.Swap(0); err == nil && count > 0 {
			err = g.resolveByTree(ctx, int(count))
		}
		if err != nil || len(queries) == 0 {
			return err
		}
	}
}

// scanShard answers the queries that the cells can, and marks the others as
// unresolved.
func (g *Grid) scanShard(_, shard int) {
	var located [batchQueries + lookAhead]slot
	var found [batchQueries]roughNearest
	var uncertain [batchQueries]uint16
	f, certifier := g.cells.frame(1), g.newCertifier()
	lo, hi := scheduler.Span(len(g.bulk.queries), shardQueries, shard)
	left := 0
	// The loop ends early once most of a batch is uncertain, since scanning cells is then
	// wasted.
	for uncertainCount := 0; lo < hi && uncertainCount < batchQueries*3/4; lo += batchQueries {
		queries, dst := g.bulk.queries[lo:min(lo+batchQueries, hi)], g.bulk.dst[lo:]
		locate(g.kernel, located[:], g.bulk.queries[lo:min(lo+len(located), hi)], &f) // with the next few, to prefetch for
		scanBlock(g.kernel, found[:len(queries)], located[:], &g.cells)
		uncertainCount = 0
		for i := range queries {
			dst[i], uncertain[uncertainCount] = found[i].node, uint16(i)
			rival := found[i].rival(&located[i])
			uncertainCount += 1 - oneIf(rival < found[i].second && (rival < 1 || certifier.isAbove(rival, &located[i])))
		}
		for _, i := range uncertain[:uncertainCount] {
			// With so many uncertain, packets through the tree are quicker than confirming each.
			if uncertainCount > batchQueries/4 {
				dst[i] = None
			}
			dst[i] = g.confirm(queries[i], dst[i])
			left += oneIf(dst[i] == unresolved)
		}
	}
	for ; lo < hi; lo++ {
		g.bulk.dst[lo] = g.confirm(g.bulk.queries[lo], None)
		left += oneIf(g.bulk.dst[lo] == unresolved)
	}
	g.bulk.unresolved.Add(int64(left))
}

// confirm returns the node nearest p by scanning the cells as far out as a guess, or
// unresolved if there is no guess or those cells hold too many points.
func (g *Grid) confirm(p Vec, guess int32) int32 {
	if !p.Finite() {
		return None
	}
	if guess != None {
		if q := (query{at: p, square: sqDistance(p, g.points[guess]), node: guess}); g.scanCloser(&q, nil) {
			return q.node
		}
	}
	return unresolved
}

// A certifier tells when an answer found in float32 is surely the exact one. Its
// lengths are in cell widths.
type certifier struct {
	thin   int     // an axis that is one cell thick
	lo, hi float32 // where the points are along it
}

func (g *Grid) newCertifier() certifier {
	thin := g.cells.order[2]
	r := g.cells.axes[thin]
	if r.last > 0 {
		return certifier{thin, -math.MaxFloat32, math.MaxFloat32}
	}
	return certifier{thin, float32((g.tree[0].lo.array()[thin] - r.origin) * r.scale), float32((g.tree[0].hi.array()[thin] - r.origin) * r.scale)}
}

// rival returns the square within which another node may be the nearest after all, through rounding.
// The node found is sure if the runner-up is beyond that, and so are all points outside the block
// that was scanned. Those are at least a cell away.
func (f *roughNearest) rival(q *slot) float32 {
	return f.best + (1+f.best)*roundingSlack(abs32(q.at[0])+abs32(q.at[1])+abs32(q.at[2]))
}

// isAbove reports whether a query is so high above a flat cloud that all points outside its block
// are beyond a square.
func (j *certifier) isAbove(square float32, q *slot) bool {
	height := max(j.lo-q.at[j.thin], q.at[j.thin]-j.hi, 0)
	return square < 1+height*height
}

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
