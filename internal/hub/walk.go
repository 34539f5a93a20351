package hub

import (
	"context"

	"github.com/throng-sim/throng/internal/pages"
)

// An errand is a trip whose hub is known.
type errand struct {
	Trip
	index int32
	cost  uint32 // rounded
}

// walk follows each trip's two ends to its hub, and reports the route.
func (b *batch) walk(ctx context.Context, spell bool, found func(worker, trip int, r Route)) error {
	hubs := make([]int32, len(b.meetings))
	for i := range b.meetings {
		hubs[i] = bid(b.meetings[i].best.Load()).hub()
	}
	errands := make([]errand, len(hubs))
	starts := group(hubs, len(b.blocks)*width, func(place int32, i int) {
		m := &b.meetings[i]
		errands[place] = errand{b.trips[m.trip], m.trip, bid(m.best.Load()).cost()}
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
			w.turnTo(lane)
			for _, e := range errands[starts[hub]:starts[hub+1]] {
				if r := w.route(e.Trip); certain(r.Cost, float64(e.cost), b.unit) {
					found(worker, int(e.index), r)
				}
			}
		}
	})
}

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
		*t = tree{Metric: b.Metric, side: side, spell: spell, hops: w.trees[up].hops, branches: pages.Make[branch](len(b.order))}
		if side < b.sides {
			t.hops = pages.Make[hopRow](len(b.order))
		}
	}
	return w
}

// turnTo begins on the trips of another of the block's hubs.
func (w *walker) turnTo(lane int) {
	for side := range w.trees {
		w.trees[side].lane = lane
		w.trees[side].forget()
	}
}

func (w *walker) route(trip Trip) Route {
	rise, fall := w.trees[up].climb(trip.From), w.trees[down].climb(trip.To)
	w.hops = append(append(w.hops[:0], w.trees[up].spelled(rise)...), w.trees[down].spelled(fall)...)
	return Route{w.hops, rise.cost + fall.cost, rise.length + fall.length}
}
