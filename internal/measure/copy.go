package measure

import (
	"context"
	"time"

	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
)

// A Copy is the yardstick for a frame: workers copying 32 bytes for each particle.
// Its memory is got and cut into shards just as the engine's is.
type Copy struct {
	pool     *scheduler.Pool
	store    soa.Store
	from, to soa.Column[[4]uint64]
	shard    func(worker, shard int)
}

// NewCopy returns a copy that has been run once. Close it when done.
func NewCopy(particles, workers int) *Copy {
	c := &Copy{pool: scheduler.New(workers)}
	c.from.Default = [4]uint64{1, 2, 3, 4}
	c.from.Attach(&c.store)
	c.to.Attach(&c.store)
	c.store.Grow(particles)
	c.shard = func(_, shard int) {
		lo, hi := scheduler.Span(particles, soa.ShardSize, shard)
		copy(c.to.Rows[lo:hi], c.from.Rows[lo:hi])
	}
	c.Time()
	return c
}

// Time runs the copy once.
func (c *Copy) Time() time.Duration {
	start := time.Now()
	// Only a context that ends, or a closed pool, could fail it.
	_ = c.pool.Run(context.Background(), scheduler.Shards(c.store.Len(), soa.ShardSize), c.shard)
	return time.Since(start)
}

// Close ends the workers.
func (c *Copy) Close() { c.pool.Close() }
