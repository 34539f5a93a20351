package crowd

import (
	"context"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/scheduler"
)

const (
	binRows   = 4096 // a bin of this many bodies is sorted within a core's cache
	runRows   = 256  // this many bodies are loaded within the first-level cache
	shardRows = 4096 // the fewest rows worth handing to a worker
	maxShards = 64   // bounds the table of counts
)

// A grid sorts particles by cell in two stages, so that neither jumps about
// memory: rows are dealt into slots in a few coarse bins, then each bin is sorted alone.
// The chosen velocities go back to the rows by the same slots.
//
// A ghost is a row that avoids nothing and that nothing avoids. Ghosts have a bin of
// their own, after the tree's last leaf.
type grid struct {
	count, shardSize, shards int

	surveys []survey // for each shard
	whole   survey
	coarse  cells
	slots   []int32 // for each row: its bin, then its slot
	next    []int32 // for each shard and bin: a count, then the next slot
	starts  []int32 // where each bin begins, and the last before the ghosts' ends
}

// bins counts the ghosts' too.
func (g *grid) bins() int { return g.coarse.count() + 1 }

func (c *Crowd) isGhost(row int) bool { return int(c.grid.slots[row]) >= c.tree.count }

func (g *grid) rows(shard int) (lo, hi int) { return scheduler.Span(g.count, g.shardSize, shard) }

func (g *grid) nextOf(shard int) []int32 {
	return g.next[shard*g.bins():][:g.bins()]
}

// slotsOf returns the slots that a shard's rows have in a bin of the tree.
func (g *grid) slotsOf(shard, bin int) (lo, hi int32) {
	if shard == g.shards-1 {
		return g.nextOf(shard)[bin], g.starts[bin+1]
	}
	return g.nextOf(shard)[bin], g.nextOf(shard + 1)[bin]
}

// sortByCell checks the rows, and builds the tree of those that take part.
func (c *Crowd) sortByCell(ctx context.Context) error {
	g := &c.grid
	g.count = len(c.particles.X)
	g.shardSize = max(shardRows, lanes*scheduler.Shards(g.count, lanes*maxShards))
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
		g.whole.avoided, g.whole.ignored = g.whole.avoided|s.avoided, g.whole.ignored|s.ignored
		g.whole.widest, g.whole.fastest = max(g.whole.widest, s.widest), max(g.whole.fastest, s.fastest)
	}

	g.coarse = cellsOver(g.whole.bounds, scheduler.Shards(g.count, binRows), 0)
	g.slots = slice.Resize(g.slots, g.count)
	g.next = slice.Resize(g.next, g.shards*g.bins())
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
	lo, hi := g.rows(shard)
	bins, counts, ghosts := g.slots[lo:hi], &w.sorter.counts, int32(g.coarse.count())
	g.coarse.tally(&c.kernel, p.X[lo:hi], p.Y[lo:hi], bins, counts)
	counts[ghosts] = 0
	for i, avoids := range part(p.Avoids, lo, hi) {
		if avoids == 0 && p.layerBit(lo+i)&g.whole.avoided == 0 {
			counts[bins[i]]--
			counts[ghosts]++
			bins[i] = ghosts
		}
	}
	copy(g.nextOf(shard), counts[:])
}

// layOutBins turns the counts into slots. It returns how many bodies the tree has, and how many slots there are.
func (g *grid) layOutBins() (bodies, slots int) {
	bins := g.bins()
	g.starts = slice.Resize(g.starts, bins)
	var total int32
	for bin := range bins {
		if g.starts[bin] = total; bin == bins-1 {
			total = int32(lanes * scheduler.Shards(int(total), lanes))
		}
		for i := bin; i < len(g.next); i += bins {
			g.next[i], total = total, total+g.next[i]
		}
	}
	return int(g.starts[bins-1]), int(total)
}

// binRows loads a shard's rows into their bins.
func (c *Crowd) binRows(w *worker, shard int) {
	g, next := &c.grid, &w.sorter.counts
	copy(next[:], g.nextOf(shard))
	for lo, hi := g.rows(shard); lo < hi; lo += runRows {
		slots := g.slots[lo:min(lo+runRows, hi)]
		for i, bin := range slots {
			slots[i] = next[bin]
			next[bin]++
		}
		c.eachRow(lo, lo+len(slots), c.kernel.load, loadGo)
		if c.settles() {
			c.loadArrivals(lo, lo+len(slots))
		}
	}
}
