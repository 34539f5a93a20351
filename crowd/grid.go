package crowd

import (
	"context"
	"fmt"
	"math"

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
	binned  []body

	// Scratch for sortBin, of which each bin uses its own part.
	order, spare []int32
	cell         []uint16
}

// A survey is what must be known of all rows before any can be binned.
type survey struct {
	bounds  rect
	avoided uint32 // layers that some row avoids
	bad     int    // the first row with a fault, or -1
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
	g.surveys = resize(g.surveys, g.shards)
	if err := c.run(ctx, g.shards, (*Crowd).surveyRows); err != nil {
		return err
	}
	g.whole = survey{bounds: emptyRect}
	for _, s := range g.surveys {
		if s.bad >= 0 {
			return fmt.Errorf("particle in row %d: %s", s.bad, c.particles.fault(s.bad, c.settles()))
		}
		g.whole.bounds = g.whole.bounds.union(s.bounds)
		g.whole.avoided |= s.avoided
	}

	g.coarse = cellsOver(g.whole.bounds, scheduler.Shards(g.count, binRows))
	g.bin = resize(g.bin, g.count)
	g.next = resize(g.next, g.shards*g.coarse.count())
	if err := c.run(ctx, g.shards, (*Crowd).countRows); err != nil {
		return err
	}
	c.tree.reset(g.layOutBins())
	if err := c.run(ctx, g.shards, (*Crowd).binRows); err != nil {
		return err
	}
	if err := c.run(ctx, g.coarse.count(), (*Crowd).sortBin); err != nil {
		return err
	}
	c.tree.finish(g.starts)
	return nil
}

func (c *Crowd) surveyRows(_ *worker, shard int) {
	p, s := &c.particles, survey{bounds: emptyRect, bad: -1}
	lo, hi := c.grid.rows(shard)
	for row := lo; row < hi; row++ {
		if p.fault(row, c.settles()) != "" {
			s.bad = row
			break
		}
		s.bounds = s.bounds.with(vec{p.X[row], p.Y[row]})
		s.avoided |= p.avoids(row)
	}
	c.grid.surveys[shard] = s
}

func (c *Crowd) countRows(w *worker, shard int) {
	p, g := &c.particles, &c.grid
	counts := w.counts[:g.coarse.count()]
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
	g.starts = resize(g.starts, bins+1)
	var total int32
	for bin := range bins {
		g.starts[bin] = total
		for i := bin; i < len(g.next); i += bins {
			g.next[i], total = total, total+g.next[i]
		}
	}
	g.starts[bins] = total
	n := int(total)
	g.binned, g.order, g.spare, g.cell = resize(g.binned, n), resize(g.order, n), resize(g.spare, n), resize(g.cell, n)
	return n
}

func (c *Crowd) binRows(w *worker, shard int) {
	g := &c.grid
	next := w.counts[:copy(w.counts[:], g.nextOf(shard))]
	lo, hi := g.rows(shard)
	for row := lo; row < hi; row++ {
		if bin := g.bin[row]; bin != ghost {
			c.load(&g.binned[next[bin]], row)
			next[bin]++
		}
	}
}

func (c *Crowd) sortBin(w *worker, bin int) {
	g := &c.grid
	lo, hi := int(g.starts[bin]), int(g.starts[bin+1])
	for i := lo; i < hi; i++ {
		g.order[i] = int32(i)
	}
	g.refine(w, lo, hi)
	for i := lo; i < hi; i++ {
		c.tree.bodies[i] = g.binned[g.order[i]]
	}
	for leaf := scheduler.Shards(lo, lanes); leaf < hi/lanes; leaf++ {
		c.tree.fit(leaf)
	}
}

// refine sorts a part of the order on a grid fitted to that part, and then any
// full cell again. So no cell size suits one density and fails at another.
func (g *grid) refine(w *worker, lo, hi int) {
	order, spare, cell := g.order[lo:hi], g.spare[lo:hi], g.cell[lo:hi]
	bounds := emptyRect
	for _, i := range order {
		bounds = bounds.with(g.binned[i].position)
	}
	fine := cellsOver(bounds, len(order)/2)
	if len(order) <= lanes || fine.perUnit == 0 {
		return
	}
	next := w.counts[:fine.count()+1]
	clear(next)
	for k, i := range order {
		cell[k] = fine.of(g.binned[i].position)
		next[cell[k]+1]++
	}
	var fullest int32
	for k := range fine.count() {
		fullest = max(fullest, next[k+1])
		next[k+1] += next[k]
	}
	copy(spare, order)
	for k, i := range spare {
		order[next[cell[k]]] = i
		next[cell[k]]++
	}
	if fullest <= lanes {
		return
	}
	for start, end := 0, 0; start < len(order); start = end {
		here := fine.of(g.binned[order[start]].position)
		for end < len(order) && fine.of(g.binned[order[end]].position) == here {
			end++
		}
		if end-start > lanes {
			g.refine(w, lo+start, lo+end)
		}
	}
}
