package motion

import (
	"context"

	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/taut"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// A worker is the scratch memory and the unsorted output of one of the pool's workers.
type worker struct {
	index       int
	rows        []int32 // room for a shard's
	lane        lane
	sprint      sprint
	arcs        []int32
	hops        route.Hops
	path        taut.Path
	bends       []int32
	search      *solver.Search
	placeSearch *solver.Search // apart, since it may come between two that share a search
	reach       route.ReachCache
	traveller   route.Traveller
	ball        route.Ball

	arrivals  []Arrival
	requests  []request
	questions []question
	work      Work
	spoiled   int // see TakeSpoiled

	_ [64]byte // keeps two workers off one cache line
}

func newWorker(index int) *worker {
	return &worker{
		index:       index,
		rows:        make([]int32, soa.ShardSize),
		search:      solver.NewSearch(),
		placeSearch: solver.NewSearch(),
		arrivals:    make([]Arrival, 0, 1024),
	}
}

// inShards runs work on the pool over n items, size at a time.
func (mo *Motion) inShards(ctx context.Context, n, size int, work func(w *worker, lo, hi int)) error {
	mo.race.MergeLogs()
	return parallel.For(ctx, mo.pool, n, size, func(worker, lo, hi int) { work(mo.workers[worker], lo, hi) })
}

// An Arrival is a particle's reaching the end of its path. throng.Arrival explains the fields.
type Arrival struct {
	Time   float64
	ID     int64
	Handle soa.Handle
	Target int64
}

func (mo *Motion) arrive(w *worker, row int, key int32, time float64) {
	w.arrivals = append(w.arrivals, Arrival{time, mo.particles.ID(row), mo.particles.Handle(row), mo.Goal(row).TargetID(key)})
}

// EachArrival visits the arrivals since ClearArrivals, in no certain order.
func (mo *Motion) EachArrival(visit func(Arrival)) {
	for _, w := range mo.workers {
		for _, a := range w.arrivals {
			visit(a)
		}
	}
}

// ClearArrivals forgets the arrivals.
func (mo *Motion) ClearArrivals() {
	for _, w := range mo.workers {
		w.arrivals = w.arrivals[:0]
	}
}

// Work counts the searches for stored routes, the states that they settled, and those
// of them that the route index answered.
type Work struct{ Searches, Settled, Indexed int }

// Work returns all that has been done so far.
func (mo *Motion) Work() (total Work) {
	for _, w := range mo.workers {
		total = Work{total.Searches + w.work.Searches, total.Settled + w.work.Settled, total.Indexed + w.work.Indexed}
	}
	return total
}
