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
	dst       []int32
	queries   []Vec
	hard      atomic.Int64 // queries
	hardShard int          // queries, hard or not
	piles     []pile       // by worker

	siftShard, answerPile func(worker, shard int)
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
		err := g.pool.Run(ctx, scheduler.Shards(n, shardQueries), b.siftShard)
		if count := b.hard.Swap(0); err == nil && count > 0 {
			err = g.answerHard(ctx, int(count))
		}
		if err != nil || len(queries) == 0 {
			return err
		}
	}
}

// siftShard answers the queries that the cells can, and marks the others as hard.
func (g *Grid) siftShard(_, shard int) {
	var located [batchQueries + lookAhead]slot
	var found [batchQueries]finding
	var doubtful [batchQueries]uint16
	f, judge := g.cells.frame(1), g.newJudge()
	lo, hi := scheduler.Span(len(g.bulk.queries), shardQueries, shard)
	left := 0
	for doubts := 0; lo < hi && doubts < batchQueries*3/4; lo += batchQueries { // until sifting is not worth it
		queries, dst := g.bulk.queries[lo:min(lo+batchQueries, hi)], g.bulk.dst[lo:]
		locate(g.kernel, located[:], queries, &f)
		sift(g.kernel, found[:len(queries)], located[:], &g.cells)
		doubts = 0
		for i := range queries {
			dst[i], doubtful[doubts] = found[i].node, uint16(i)
			doubts += oneIf(!judge.isSure(&found[i], &located[i]))
		}
		for _, i := range doubtful[:doubts] {
			if doubts > batchQueries/4 { // so many make tight packets
				dst[i] = None
			}
			dst[i] = g.confirm(queries[i], dst[i])
			left += oneIf(dst[i] == hard)
		}
	}
	for ; lo < hi; lo++ {
		g.bulk.dst[lo] = g.confirm(g.bulk.queries[lo], None)
		left += oneIf(g.bulk.dst[lo] == hard)
	}
	g.bulk.hard.Add(int64(left))
}

// confirm returns the node nearest p if the cells out to a guess hold it, or else hard.
func (g *Grid) confirm(p Vec, guess int32) int32 {
	if !p.Finite() {
		return None
	}
	if guess != None {
		if q := (query{at: p, square: between(p, g.points[guess]), node: guess}); g.scanCloser(&q, nil) {
			return q.node
		}
	}
	return hard
}

// A judge knows when a rough finding is the exact answer. It counts in cell widths.
type judge struct {
	thin   int     // an axis that is one cell thick
	lo, hi float32 // where the points are along it
}

func (g *Grid) newJudge() judge {
	thin := g.cells.order[2]
	r := g.cells.axes[thin]
	if r.last > 0 {
		return judge{thin, -math.MaxFloat32, math.MaxFloat32}
	}
	return judge{thin, float32((g.tree[0].lo.array()[thin] - r.origin) * r.scale), float32((g.tree[0].hi.array()[thin] - r.origin) * r.scale)}
}

// isSure requires a clear lead over the runner-up, and over any point outside
// the block, which is a cell away at least, as well as any height above the cloud.
func (j *judge) isSure(f *finding, q *slot) bool {
	rival := f.best + (1+f.best)*roundingSlack(abs32(q.at[0])+abs32(q.at[1])+abs32(q.at[2]))
	if rival < 1 {
		return rival < f.second
	}
	height := max(j.lo-q.at[j.thin], q.at[j.thin]-j.hi, 0)
	return rival < f.second && rival < 1+height*height
}

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
