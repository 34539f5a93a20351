package hub

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A Trip asks for the way from one node to another.
type Trip struct{ From, To int32 }

// A Route is the answer to a trip.
type Route struct {
	// Hops holds, for each hop, which of the node's arcs to take. Each is below 128,
	// and so is also a varint.
	Hops []byte
	// Cost is the sum of its arcs' weights, and Length of their lengths.
	Cost, Length float64
}

// A Query answers batches of trips, one batch at a time.
type Query struct {
	metric  *Metric
	options Options
}

// NewQuery returns a query whose options have no less memory than the metric's had.
func NewQuery(m *Metric, o Options) *Query { return &Query{m, o} }

// Routes calls found once for each trip that it can answer, with the trip's index.
// It leaves out those that have no route, and the few that are too dear to count or not
// certain to be within the tolerance. Calls come from all the pool's workers at once,
// and the route's hops are valid only during the call.
func (q *Query) Routes(ctx context.Context, trips []Trip, found func(worker, trip int, r Route)) error {
	return q.answer(ctx, trips, true, found)
}

// Costs returns the cost of each trip's route, or NaN for a trip that Routes leaves out.
func (q *Query) Costs(ctx context.Context, trips []Trip) ([]float64, error) {
	costs := slices.Repeat([]float64{math.NaN()}, len(trips))
	return costs, q.answer(ctx, trips, false, func(_, trip int, r Route) { costs[trip] = r.Cost })
}

// answer takes as many trips at a time as the memory allows.
func (q *Query) answer(ctx context.Context, trips []Trip, spell bool, found func(worker, trip int, r Route)) error {
	size := q.metric.batchSize(q.options)
	for first := 0; first < len(trips); first += size {
		b := batch{Metric: q.metric, options: q.options, trips: trips[first:min(first+size, len(trips))]}
		if err := b.findHubs(ctx); err != nil {
			return err
		}
		if err := b.walk(ctx, spell, func(worker, trip int, r Route) { found(worker, first+trip, r) }); err != nil {
			return err
		}
	}
	return nil
}

// A batch is trips that are answered together.
type batch struct {
	*Metric
	options Options
	trips   []Trip
	// ends holds, for each rank, how many lower ranks are the end of a trip.
	ends     []int32
	meetings []meeting
	errands  []errand
}

// holdsEnd reports whether a trip ends in or below a cell. If none does, the search for
// hubs has no use for its labels.
func (b *batch) holdsEnd(c *cell) bool { return b.ends[c.hi] > b.ends[c.lo] }

// largestFirst returns the blocks that have any work, in the order that best keeps all
// workers busy to the end.
func (b *batch) largestFirst(busy func(index int32) bool) []int32 {
	blocks := slices.DeleteFunc(count(len(b.blocks)), func(index int32) bool { return !busy(index) })
	size := func(index int32) int32 { return b.blocks[index].hi - b.blocks[index].lo }
	slices.SortFunc(blocks, func(x, y int32) int { return cmp.Or(cmp.Compare(size(y), size(x)), cmp.Compare(x, y)) })
	return blocks
}

// group is a stable counting sort. It calls put with the new place of each item whose
// key is not none, and returns where each key's items begin, and then their total.
func group(keys []int32, limit int, put func(place int32, item int)) []int32 {
	starts := make([]int32, limit+2)
	for _, key := range keys {
		if key != none {
			starts[key+2]++
		}
	}
	for key := range limit {
		starts[key+2] += starts[key+1]
	}
	for item, key := range keys {
		if key != none {
			put(starts[key+1], item)
			starts[key+1]++
		}
	}
	return starts[:limit+1]
}
