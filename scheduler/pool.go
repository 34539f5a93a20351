// Package scheduler runs shards of work on a lasting pool of workers.
//
// Each worker begins with an equal run of the shards, and then helps the others, so
// which runs which varies. Work is deterministic when a shard's result depends on
// its number alone, and the worker's number only picks scratch memory.
package scheduler

import (
	"context"
	"errors"
	"runtime"
	"runtime/pprof"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// ErrClosed is returned by Run after Close.
var ErrClosed = errors.New("the worker pool is closed")

// spinTime is how long an idle worker polls before it sleeps. Waking a thread
// takes about as long, and the jobs of one frame follow each other closely.
const spinTime = 100 * time.Microsecond

// closedBit is set in Pool.inside while there is no job to join.
const closedBit = 1 << 30

// A Pool is a fixed set of workers, of which the caller of Run is the first.
// It runs one job at a time: do not call its methods concurrently, or from a
// shard. A nil Pool runs everything on the caller's goroutine.
type Pool struct {
	group  errgroup.Group
	wake   []chan struct{}
	left   chan struct{}
	closed bool

	job    job
	hands  []hand
	serial atomic.Uint64 // counts jobs, so that a worker joins each only once
	inside atomic.Int32  // workers in the job, besides the caller
}

// New starts a pool. With workers < 1 there is one per processor.
func New(workers int) *Pool {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	p := &Pool{wake: make([]chan struct{}, workers-1), left: make(chan struct{}, 1), hands: make([]hand, workers)}
	p.inside.Store(closedBit)
	spin := workers <= runtime.GOMAXPROCS(0)
	for i := range p.wake {
		wake := make(chan struct{}, 1)
		p.wake[i] = wake
		p.group.Go(func() error {
			p.serve(i+1, wake, spin)
			return nil
		})
	}
	return p
}

// Workers returns the number of workers. Each has a number below it.
func (p *Pool) Workers() int {
	if p == nil {
		return 1
	}
	return len(p.wake) + 1
}

// Run calls work for every shard from 0 to shards-1 and waits for the calls.
// When ctx ends or a call panics, no more shards are started, and that is the
// error. Workers take on the pprof labels of ctx.
//
// Run allocates nothing, but a new closure does: keep work in a variable.
func (p *Pool) Run(ctx context.Context, shards int, work func(worker, shard int)) error {
	if p != nil && p.closed {
		return ErrClosed
	}
	if p.Workers() == 1 || shards <= 1 {
		alone := job{ctx: ctx, shards: shards, work: work}
		alone.drain(0, make([]hand, 1))
		return alone.err
	}
	p.job = job{ctx: ctx, shards: shards, work: work}
	p.hands = p.hands[:min(p.Workers(), shards)]
	clear(p.hands)
	p.inside.Store(0)
	p.serial.Add(1)
	for _, wake := range p.wake[:min(len(p.wake), shards-1)] {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	p.job.drain(0, p.hands)
	if p.inside.Add(closedBit) != closedBit {
		poll(func() bool { return len(p.left) > 0 })
		<-p.left
	}
	p.job.ctx, p.job.work = nil, nil
	return p.job.err
}

// Close ends the workers and waits for them. It may be called more than once.
func (p *Pool) Close() {
	if p == nil || p.closed {
		return
	}
	p.closed = true
	for _, wake := range p.wake {
		close(wake)
	}
	_ = p.group.Wait() // workers report through the job
}

func (p *Pool) serve(worker int, wake <-chan struct{}, spin bool) {
	var seen uint64
	for {
		if !spin || !poll(func() bool { return p.serial.Load() != seen }) {
			if _, open := <-wake; !open {
				return
			}
		}
		seen = p.serial.Load()
		if p.join() {
			pprof.SetGoroutineLabels(p.job.ctx)
			p.job.drain(worker, p.hands)
			if p.inside.Add(-1) == closedBit {
				p.left <- struct{}{}
			}
		}
	}
}

// join enters the present job. It fails if the job is over: Run does not wait
// for a worker that wakes late.
func (p *Pool) join() bool {
	for {
		n := p.inside.Load()
		if n&closedBit != 0 {
			return false
		}
		if p.inside.CompareAndSwap(n, n+1) {
			return true
		}
	}
}

// poll reports whether ready came true within spinTime.
func poll(ready func() bool) bool {
	for start := time.Now(); time.Since(start) < spinTime; {
		if ready() {
			return true
		}
	}
	return false
}
