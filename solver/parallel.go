package solver

import (
	"context"
	"runtime"
	"sync"

	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/scheduler"
)

// minParallel is the fewest states that are worth sharing out.
const minParallel = 1 << 14

// hugeShard is how many items of 8 bytes a worker writes at a time to new memory: a huge page of them.
const hugeShard = 1 << 18

// blankOn has all workers blank the draft of a round that has just begun to solve a large field
// afresh. Most of that is waiting for new memory.
func (r *round) blankOn(pool *scheduler.Pool) {
	if pool.Workers() > 1 && len(r.costs) > 2*hugeShard && !r.repairing && !r.shifting() && !r.draftBlank {
		r.draftBlank = parallel.For(context.Background(), pool, len(r.costs), hugeShard, func(_, lo, hi int) { r.draft.blank(lo, hi) }) == nil
	}
}

// A parallelFlood finishes a flood on several workers. Each sweeps a tile that nobody
// else touches meanwhile, and takes the lock only between tiles.
type parallelFlood struct {
	flood    *flood
	ctx      context.Context
	scanners []scanner
	work     func(worker, shard int)

	mu      sync.Mutex // guards the flood, the tiles that are not taken, and what follows
	freed   sync.Cond  // a tile has been given back
	busy    int
	held    []relaxation // to tiles that are taken
	scanned int
	broken  bool // a worker has panicked, and will not give its tile back
}

// run returns the number of states scanned. If ctx ends, the flood can go on later.
func (p *parallelFlood) run(ctx context.Context, pool *scheduler.Pool, f *flood) (scanned int, err error) {
	if p.work == nil {
		p.work, p.freed.L = p.runWorker, &p.mu
	}
	if len(p.scanners) < pool.Workers() {
		p.scanners = make([]scanner, pool.Workers())
	}
	p.flood, p.ctx, p.scanned = f, ctx, 0
	f.queue.endSweep(&f.sweep)
	err = pool.Run(ctx, pool.Workers(), p.work)
	p.ctx = nil
	return p.scanned, err
}

func (p *parallelFlood) runWorker(worker, _ int) {
	s := &p.scanners[worker]
	s.network, s.labels = p.flood.network, p.flood.labels
	defer p.quit(s)
	for scanned := 0; p.exchange(s, scanned); {
		scanned = 0
		s.preloadTile()
		lo := s.sweep.lo
		own := s.costs[lo:min(int(lo+s.sweep.size), len(s.costs))]
		for batch := s.sweep.take(batchSize, unreached); batch != nil; batch = s.sweep.take(batchSize, unreached) {
			scanned += s.scan(batch, lo, own)
		}
	}
}

func (p *parallelFlood) quit(s *scanner) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.broken = p.broken || s.sweep.size > 0
	s.labels = labels{}
	p.freed.Broadcast()
}

// exchange takes back a worker's tile and gives it another, when one is free. It
// reports false if there will be none.
func (p *parallelFlood) exchange(s *scanner, scanned int) bool {
	p.lock()
	defer p.mu.Unlock()
	q := &p.flood.queue
	if s.sweep.size > 0 {
		q.tiles[s.sweep.lo>>q.shift].taken = false
		q.endSweep(&s.sweep)
		p.deliver(s.exports)
		s.exports = s.exports[:0]
		p.busy, p.scanned = p.busy-1, p.scanned+scanned
		p.freed.Broadcast()
	}
	for !p.broken && p.ctx.Err() == nil {
		if q.beginSweep(&s.sweep) {
			q.tiles[s.sweep.lo>>q.shift].taken = true
			p.busy++
			return true
		}
		if p.busy == 0 {
			break
		}
		p.freed.Wait()
	}
	return false
}

// lock polls first, because the lock is held for less time than a sleep takes.
func (p *parallelFlood) lock() {
	for range 200 {
		if p.mu.TryLock() {
			return
		}
		runtime.Gosched()
	}
	p.mu.Lock()
}

// deliver applies these relaxations and those held back before, but holds back any
// into a tile that a worker is sweeping.
func (p *parallelFlood) deliver(relaxations []relaxation) {
	q := &p.flood.queue
	p.held = append(p.held, relaxations...)
	kept := p.held[:0]
	for _, o := range p.held {
		if q.tiles[o.state>>q.shift].taken {
			kept = append(kept, o)
		} else {
			p.flood.relax(o.state, o.cost, o.hop)
		}
	}
	p.held = kept
}
