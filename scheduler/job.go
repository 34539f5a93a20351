package scheduler

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// A job is one call of Run. Each worker is dealt a run of its shards, so that from
// job to job it meets the memory that its own caches hold: cores often have no
// cache in common. A worker that has finished its hand helps with the others'.
type job struct {
	ctx    context.Context
	work   func(worker, shard int)
	shards int
	failed atomic.Bool
	err    error
}

type hand struct {
	played atomic.Int64
	_      [120]byte // keeps two counters off one pair of cache lines
}

func (j *job) drain(worker int, hands []hand) {
	defer func() {
		if cause := recover(); cause != nil {
			j.fail(fmt.Errorf("a worker panicked: %v\n%s", cause, debug.Stack()))
		}
	}()
	for i := range hands {
		j.play(worker, (worker+i)%len(hands), hands)
	}
}

// play runs what is left of an owner's shards.
func (j *job) play(worker, owner int, hands []hand) {
	lo, hi := Span(j.shards, Shards(j.shards, len(hands)), owner)
	for !j.failed.Load() {
		shard := lo + int(hands[owner].played.Add(1)-1)
		if shard >= hi {
			return
		}
		if err := j.ctx.Err(); err != nil {
			j.fail(err)
			return
		}
		j.work(worker, shard)
	}
}

func (j *job) fail(err error) {
	if j.failed.CompareAndSwap(false, true) {
		j.err = err
	}
}
