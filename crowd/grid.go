package crowd

import (
	"context"
	"math"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

const (
	binRows   = 4096           // a bin of this many bodies is sorted within a core's cache
	runRows   = 128            // this many bodies are loaded within the first-level cache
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
		g.whole.widest, g.whole.fastest = max(g.whole.widest, s.widest), max(g.whole.fastest, s.fastest)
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
	cells, bins, xs, ys := g.coarse, g.bin[lo:hi], p.X[lo:hi], p.Y[lo:hi]
	for i := range bins {
		bins[i] = cells.of(vec{xs[i], ys[i]})
		counts[bins[i]]++
	}
	for i, avoids := range part(p.Avoids, lo, hi) {
		if avoids == 0 && p.layerBit(lo+i)&g.whole.avoided == 0 {
			counts[bins[i]]--
			bins[i] = ghost
		}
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

// binRows loads a shard's rows into their bins, a run at a time. It asks for the
// places of each run first, so that their cache lines come in side by side.
func (c *Crowd) binRows(w *worker, shard int) {
	g, bodies := &c.grid, c.tree.bodies
	next := w.sorter.counts[:copy(w.sorter.counts[:], g.nextOf(shard))]
	places, lines := &w.sorter.places, &w.sorter.lines
	for lo, hi := g.rows(shard); lo < hi; {
		n := 0
		for _, bin := range g.bin[lo:min(lo+runRows, hi)] {
			if bin == ghost {
				break
			}
			places[n], lines[n] = next[bin], pages.AddressOf(bodies, next[bin])
			next[bin]++
			n++
		}
		if n > 0 {
			pages.PrefetchEach(lines[:n])
			c.load(bodies, places[:n], lo)
		}
		lo += max(n, 1)
	}
}
