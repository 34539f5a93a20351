package hub

import (
	"context"
	"slices"
)

// An errand is a trip in the terms of a topology.
type errand struct {
	ends  [2]int32 // by side: the ranks of its start and its end
	index int32
	cost  uint32 // rounded, once its hub is known
}

// walk follows each trip's two ends to its hub, and reports the route.
func (b *batch) walk(ctx context.Context, spell bool, found func(worker, trip int, r Route)) error {
	hubs, ranks := make([]int32, len(b.meetings)), make([]int32, b.ends[len(b.order)]+1) // the rank of each end
	for i := range b.meetings {
		hubs[i] = bid(b.meetings[i].best).hub()
	}
	for rank, end := range b.ends {
		ranks[end] = int32(rank)
	}
	errands := b.errands
	starts := group(hubs, len(b.blocks)*width, func(place int32, i int) {
		m := &b.meetings[i]
		errands[place] = errand{[2]int32{ranks[m.from], ranks[m.to]}, m.trip, bid(m.best).cost()}
	})
	b.meetings = nil

	blocks := b.largestFirst(func(index int32) bool { return starts[(index+1)*width] > starts[index*width] })
	crew := b.options.crew(b.Bytes()+b.batchBytes(len(b.trips)), b.walkerBytes())
	walkers := make([]*walker, crew)
	return b.options.share(ctx, crew, len(blocks), func(worker, member, job int) {
		if walkers[member] == nil {
			walkers[member] = newWalker(b, spell)
		}
		w, index := walkers[member], blocks[job]
		for side := range b.sides {
			w.sweep.findHops(w.trees[side].hops, b.blocks[index], side)
		}
		for lane := 0; lane < width && ctx.Err() == nil; lane++ {
			hub := int(index)*width + lane
			for some := range slices.Chunk(errands[starts[hub]:starts[hub+1]], maxErrands) {
				w.serve(some, lane, func(trip int, r Route) { found(worker, trip, r) })
			}
		}
	})
}

// maxErrands is how many trips share their trees. It bounds the memory for their hops.
const maxErrands = 4096

// A walker is one worker's memory for following routes.
type walker struct {
	sweep sweep
	trees [2]tree
	hops  []byte
}

func newWalker(b *batch, spell bool) *walker {
	w := &walker{sweep: newSweep(b.Metric, b.options.Kernel)}
	for side := range w.trees {
		t := &w.trees[side]
		*t = tree{Metric: b.Metric, side: side, spell: spell, hops: w.trees[up].hops, places: make([]int32, len(b.order))}
		if side < b.sides {
			t.hops = table[hopRow](len(b.order))
		}
	}
	return w
}

// serve reports the routes of trips that have the same lane of the present block.
func (w *walker) serve(errands []errand, lane int, found func(trip int, r Route)) {
	rises, falls := &w.trees[up], &w.trees[down]
	rises.explore(errands, lane)
	falls.explore(errands, lane)
	for i, e := range errands {
		rise, fall := rises.branch(i), falls.branch(i)
		if cost := rise.cost + fall.cost; certain(cost, float64(e.cost), w.sweep.scale) {
			w.hops = append(append(w.hops[:0], rises.spelled(rise)...), falls.spelled(fall)...)
			found(int(e.index), Route{w.hops, cost, rise.length + fall.length})
		}
	}
}
