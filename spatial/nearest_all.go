package spatial

import (
	"context"
	"fmt"
	"math"

	"github.com/throng-sim/throng/scheduler"
)

const (
	shardQueries = 2048
	batchQueries = 256
)

// bulk is the call of NearestAll in progress, kept here so that it allocates nothing.
type bulk struct {
	dst     []int32
	queries []Vec
	work    func(worker, shard int)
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
	g.bulk.dst, g.bulk.queries = dst, queries
	err := g.pool.Run(ctx, scheduler.Shards(len(queries), shardQueries), g.bulk.work)
	g.bulk.dst, g.bulk.queries = nil, nil
	return err
}

func (g *Grid) nearestShard(_, shard int) {
	var located [batchQueries + lookAhead]slot
	var found [batchQueries]finding
	f, judge := g.cells.frame(1), g.newJudge()
	lo, hi := scheduler.Span(len(g.bulk.queries), shardQueries, shard)
	for ; lo < hi; lo += batchQueries {
		queries, dst := g.bulk.queries[lo:min(lo+batchQueries, hi)], g.bulk.dst[lo:]
		locate(g.kernel, located[:], queries, &f)
		sift(g.kernel, found[:len(queries)], located[:], &g.cells)
		for i := range queries {
			if dst[i] = found[i].node; !judge.isSure(&found[i], &located[i]) {
				dst[i] = g.nearestFrom(queries[i], found[i].node)
			}
		}
	}
}

// nearestFrom finds the node nearest p, given a guess or None.
func (g *Grid) nearestFrom(p Vec, guess int32) int32 {
	if !p.Finite() {
		return None
	}
	q := query{at: p, square: never, node: guess}
	if guess != None {
		q.square = between(p, g.points[guess])
	}
	g.improve(&q, nil)
	return q.node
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
