// Package parallel runs a loop on a pool of workers.
package parallel

import (
	"context"

	"github.com/throng-sim/throng/scheduler"
)

// For calls work for the items from 0 up to n, in shards of the given size. It
// allocates a closure, so a steady frame calls the pool itself instead.
func For(ctx context.Context, pool *scheduler.Pool, n, size int, work func(worker, lo, hi int)) error {
	return pool.Run(ctx, scheduler.Shards(n, size), func(worker, shard int) {
		lo, hi := scheduler.Span(n, size, shard)
		work(worker, lo, hi)
	})
}
