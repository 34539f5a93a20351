package hub

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// Tolerance is the largest share by which a route may cost more than the cheapest.
const Tolerance = 1e-6

// ErrDeclined is wrapped by the errors that say that the index does not suit a
// graph, its weights or the memory limit. A* should serve instead.
var ErrDeclined = errors.New("the route index cannot serve")

// Options say what the work may use.
type Options struct {
	// Pool may be nil, for the caller's goroutine alone.
	Pool *scheduler.Pool
	// Kernel is not soa.Auto.
	Kernel soa.Kernel
	// Memory is the most bytes for a topology, one metric and one query together.
	Memory int64
}

// crew returns how many workers can work at once, if each needs so many bytes and
// some are used already. It is at least 1.
func (o Options) crew(used, each int64) int {
	return int(max(1, min(int64(o.Pool.Workers()), (o.Memory-used)/max(each, 1))))
}

// share runs jobs, in order, on a crew of at most so many workers. A member's number
// is below that size and picks its scratch memory. A worker's is the pool's own.
func (o Options) share(ctx context.Context, crew, jobs int, work func(worker, member, job int)) error {
	var taken atomic.Int64
	err := o.Pool.Run(ctx, min(crew, jobs), func(worker, member int) {
		for job := int(taken.Add(1)) - 1; job < jobs && ctx.Err() == nil; job = int(taken.Add(1)) - 1 {
			work(worker, member, job)
		}
	})
	if err != nil {
		return err
	}
	return ctx.Err()
}

// spans runs work on short runs of n items, from lo up to hi.
func (o Options) spans(ctx context.Context, n int, work func(lo, hi int)) error {
	const size = 4096
	return o.Pool.Run(ctx, scheduler.Shards(n, size), func(_, shard int) { work(scheduler.Span(n, size, shard)) })
}
