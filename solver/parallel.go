package solver

import (
	"context"
	"runtime"
	"sync"

	"github.com/throng-sim/throng/scheduler"
)

// minParallel is the fewest states that are worth sharing out.
const minParallel = 1 << 14

// A crew finishes a flood on several workers. Each sweeps a tile that nobody else
// touches meanwhile, and takes the lock only between tiles.
type crew struct {
	flood    *flood
	ctx      context.Context
	scanners []scanner
	work     func(worker, shard int)

	mu      sync.Mutex // guards the flood, the tiles that are not taken, and what follows
	busy    int
	held    []offer // to tiles that are taken
	scanned int
	broken  bool // a worker has panicked, and will not give its tile back
}

// run returns the number of states scanned. If ctx ends, the flood can go on later.
func (c *crew) run(ctx context.Context, pool *scheduler.Pool, f *flood) (scanned int, err error) {
	if c.work == nil {
		c.work = c.labour
	}
	if len(c.scanners) < pool.Workers() {
		c.scanners = make([]scanner, pool.Workers())
	}
	c.flood, c.ctx, c.scanned = f, ctx, 0
	f.agenda.recall(&f.sweep)
	err = pool.Run(ctx, pool.Workers(), c.work)
	c.ctx = nil
	return c.scanned, err
}

func (c *crew) labour(worker, _ int) {
	s := &c.scanners[worker]
	s.network, s.labels = c.flood.network, c.flood.labels
	defer c.quit(s)
	for scanned := 0; c.exchange(s, scanned); {
		if scanned = 0; s.sweep.size == 0 {
			runtime.Gosched()
			continue
		}
		s.warm()
		lo := s.sweep.lo
		own := s.costs[lo:min(int(lo+s.sweep.size), len(s.costs))]
		for batch := s.sweep.take(batchSize, unreached); batch != nil; batch = s.sweep.take(batchSize, unreached) {
			scanned += s.scan(batch, lo, own)
		}
	}
}

func (c *crew) quit(s *scanner) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.broken = c.broken || s.sweep.size > 0
	s.labels = labels{}
}

// exchange takes back a worker's tile and gives it another, if one is free. It
// reports whether any work may remain.
func (c *crew) exchange(s *scanner, scanned int) bool {
	for !c.mu.TryLock() { // it is held for less time than sleeping would take
		runtime.Gosched()
	}
	defer c.mu.Unlock()
	a := &c.flood.agenda
	if s.sweep.size > 0 {
		a.tiles[s.sweep.lo>>a.shift].taken = false
		a.recall(&s.sweep)
		c.deliver(s.exports)
		s.exports = s.exports[:0]
		c.busy, c.scanned = c.busy-1, c.scanned+scanned
	}
	if c.broken || c.ctx.Err() != nil {
		return false
	}
	if a.assign(&s.sweep) {
		a.tiles[s.sweep.lo>>a.shift].taken = true
		c.busy++
	}
	return c.busy > 0
}

// deliver makes these offers and those held back before, except to taken tiles.
func (c *crew) deliver(offers []offer) {
	a := &c.flood.agenda
	c.held = append(c.held, offers...)
	kept := c.held[:0]
	for _, o := range c.held {
		if a.tiles[o.state>>a.shift].taken {
			kept = append(kept, o)
		} else {
			c.flood.offer(o.state, o.cost, o.hop)
		}
	}
	c.held = kept
}
