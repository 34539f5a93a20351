package crowd

import (
	"context"
	"math"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

const (
	binRows   = 4096           // a bin of this many bodies is sorted within a core's cache
	shardRows = 4096           // the fewest rows worth handing to a worker
	maxShards = 64             // bounds the table of counts
	ghost     = math.MaxUint16 // the bin of a row that avoids nothing and that nothing avoids
)

// A grid sorts particles by cell in two stages, so that neither jumps about
// memory: rows are dealt into a few coarse bins, then each bin is sorted alone.
type grid struct {
	count, shardSize, shards int

	surveys []survey // for each shard
	whole   survey
	coarse  cells
	bin     []uint16 // for each row
	next    []int32  // for each shard and bin: a count, then where its next body goes
	starts  []int32  // where each bin begins, and the last ends
}

func (g *grid) rows(shard int) (lo, hi int) { return scheduler.Span(g.count, g.shardSize, shard) }

func (g *grid) nextOf(shard int) []int32 {
	return g.next[shard*g.coarse.count():][:g.coarse.count()]
}

// sortByCell checks the rows, and builds the tree of those that take part.
func (c *Crowd) sortByCell(ctx context.Context) error {
	g := &c.grid
	g.count = len(c.particles.X)
	g.shardSize = max(shardRows, scheduler.Shards(g.count, maxShards))
	g.shards = scheduler.Shards(g.count, g.shardSize)
	g.surveys = slice.Resize(g.surveys, g.shards)
	if err := c.run(ctx, g.shards, (*Crowd).surveyRows); err != nil {
		return err
	}
	g.whole = survey{bounds: emptyRect}
	for _, s := range g.surveys {
		if s.err != nil {
			return s.err
		}
		g.whole.bounds = g.whole.bounds.union(s.bounds)
		g.whole.avoided |= s.avoided
		g.whole.widest = max(g.whole.widest, s.widest)
	}

	g.coarse = cellsOver(g.whole.bounds, scheduler.Shards(g.count, binRows), 0)
	g.bin = slice.Resize(g.bin, g.count)
	g.next = slice.Resize(g.next, g.shards*g.coarse.count())
	if err := c.run(ctx, g.shards, (*Crowd).countRows); err != nil {
		return err
	}
	c.tree.reset(g.layOutBins())
	c.reserveSorters()
	if err := c.run(ctx, g.shards, (*Crowd).binRows); err != nil {
		return err
	}
	if err := c.run(ctx, g.coarse.count(), (*Crowd).sortBin); err != nil {
		return err
	}
	c.tree.finish(g.starts)
	return nil
}

func (c *Crowd) countRows(w *worker, shard int) {
	p, g := &c.particles, &c.grid
	counts := w.sorter.counts[:g.coarse.count()]
	clear(counts)
	lo, hi := g.rows(shard)
	for row := lo; row < hi; row++ {
		if p.avoids(row) == 0 && p.layerBit(row)&g.whole.avoided == 0 {
			g.bin[row] = ghost
			continue
		}
		bin := g.coarse.of(vec{p.X[row], p.Y[row]})
		g.bin[row] = bin
		counts[bin]++
	}
	copy(g.nextOf(shard), counts)
}

// layOutBins turns the counts into places, and returns the number of bodies.
func (g *grid) layOutBins() int {
	bins := g.coarse.count()
	g.starts = slice.Resize(g.starts, bins+1)
	var total int32
	for bin := range bins {
		g.starts[bin] = total
		for i := bin; i < len(g.next); i += bins {
			g.next[i], total = total, total+g.next[i]
		}
	}
	g.starts[bins] = total
	return int(total)
}

func (c *Crowd) binRows(w *worker, shard int) {
	g := &c.grid
	next := w.sorter.counts[:copy(w.sorter.counts[:], g.nextOf(shard))]
	lo, hi := g.rows(shard)
	for row := lo; row < hi; row++ {
		if bin := g.bin[row]; bin != ghost {
			c.load(&c.tree.bodies[next[bin]], row)
			next[bin]++
		}
	}
}
