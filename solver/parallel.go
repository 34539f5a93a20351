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
	freed   sync.Cond  // a tile has been given back
	busy    int
	held    []offer // to tiles that are taken
	scanned int
	broken  bool // a worker has panicked, and will not give its tile back
}

// run returns the number of states scanned. If ctx ends, the flood can go on later.
func (c *crew) run(ctx context.Context, pool *scheduler.Pool, f *flood) (scanned int, err error) {
	if c.work == nil {
		c.work, c.freed.L = c.labour, &c.mu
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
		scanned = 0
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
	c.freed.Broadcast()
}

// exchange takes back a worker's tile and gives it another, when one is free. It
// reports false if there will be none.
func (c *crew) exchange(s *scanner, scanned int) bool {
	c.lock()
	defer c.mu.Unlock()
	a := &c.flood.agenda
	if s.sweep.size > 0 {
		a.tiles[s.sweep.lo>>a.shift].taken = false
		a.recall(&s.sweep)
		c.deliver(s.exports)
		s.exports = s.exports[:0]
		c.busy, c.scanned = c.busy-1, c.scanned+scanned
		c.freed.Broadcast()
	}
	for !c.broken && c.ctx.Err() == nil {
		if a.assign(&s.sweep) {
			a.tiles[s.sweep.lo>>a.shift].taken = true
			c.busy++
			return true
		}
		if c.busy == 0 {
			break
		}
		c.freed.Wait()
	}
	return false
}

// lock polls first, because the lock is held for less time than a sleep takes.
func (c *crew) lock() {
	for range 200 {
		if c.mu.TryLock() {
			return
		}
		runtime.Gosched()
	}
	c.mu.Lock()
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
