package throng

import (
	"context"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// A worker is the scratch memory and the unsorted output of one of the pool's workers.
type worker struct {
	corners []int32
	lane    lane
	arcs    []int32
	code    []byte
	search  *solver.Search
	reach   *reach // the last one looked up
	passed  []course.Event

	arrivals []Arrival
	events   []Event
	requests []request
	searches int
	settled  int

	_ [64]byte // keeps two workers off one cache line
}

func (e *Engine) hireWorkers(count int) {
	e.pool = scheduler.New(count)
	for range e.pool.Workers() {
		e.workers = append(e.workers, &worker{
			corners:  make([]int32, soa.ShardSize),
			search:   solver.NewSearch(),
			arrivals: make([]Arrival, 0, 1024),
		})
	}
}

// inShards runs work on the pool over n items, size at a time.
func (e *Engine) inShards(ctx context.Context, n, size int, work func(w *worker, lo, hi int)) error {
	return e.pool.Run(ctx, scheduler.Shards(n, size), func(worker, shard int) {
		lo, hi := scheduler.Span(n, size, shard)
		work(e.workers[worker], lo, hi)
	})
}
