package hub

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/throng-sim/throng/internal/pages"
)

// A meeting is a trip in search of its hub.
type meeting struct {
	best     uint64 // the best bid so far; atomic while blocks run
	from, to int32  // its ends' numbers among the batch's ends
	hubs     int32  // the number of ancestors that its ends have in common
	trip     int32
}

// A bid is a rounded cost and the hub that offers it, packed so that the least is the
// best. A hub is named by its block's number times width, plus its lane. Of equally
// cheap hubs the deepest wins: a route by a higher one might make a free loop to visit it.
type bid uint64

// noBid is better than any bid of far or more.
const noBid = bid(far) << 32

func newBid(cost uint32, hub int32) bid { return bid(cost)<<32 | bid(^uint32(hub)) }

func (b bid) cost() uint32 { return uint32(b >> 32) }

// hub is none for noBid.
func (b bid) hub() int32 { return int32(^uint32(b)) }

// offer keeps the better bid. Blocks may so run in any order, and at once.
func (m *meeting) offer(b bid) {
	for old := atomic.LoadUint64(&m.best); uint64(b) < old && !atomic.CompareAndSwapUint64(&m.best, old, uint64(b)); {
		old = atomic.LoadUint64(&m.best)
	}
}

// findHubs gives each trip the hub at which its ends' labels have the least sum.
func (b *batch) findHubs(ctx context.Context) error {
	starts, err := b.listMeetings(ctx)
	if err != nil {
		return err
	}
	within := func(index int32) []meeting { return b.meetings[starts[b.blocks[index].lo]:starts[b.blocks[index].hi]] }
	blocks := b.largestFirst(func(index int32) bool { return len(within(index)) > 0 })
	ends := int(b.ends[len(b.order)])
	crew := b.options.crew(b.Bytes()+b.batchBytes(len(b.trips)), b.matcherBytes(ends))
	matchers := make([]*matcher, crew)
	return b.options.share(ctx, crew, len(blocks), func(_, member, job int) {
		if matchers[member] == nil {
			matchers[member] = newMatcher(b, ends)
		}
		matchers[member].match(blocks[job], within(blocks[job]))
	})
}

// listMeetings sorts the trips by the rank of their ends' deepest common ancestor, so
// that those within any block lie together. It returns where each rank's begin.
func (b *batch) listMeetings(ctx context.Context) ([]int32, error) {
	b.ends = make([]int32, len(b.order)+1)
	keys := make([]int32, len(b.trips))
	for i, trip := range b.trips {
		keys[i] = b.rank[trip.To]
		b.ends[b.rank[trip.From]+1], b.ends[keys[i]+1] = 1, 1
	}
	for rank := range b.order {
		b.ends[rank+1] += b.ends[rank]
	}
	// Sorting by one end first lets that end's labels be read in order.
	errands := make([]errand, len(b.trips))
	group(keys, len(b.order), func(place int32, i int) {
		errands[place] = errand{ends: [2]int32{b.rank[b.trips[i].From], keys[i]}, index: int32(i)}
	})
	if err := b.options.spans(ctx, len(errands), func(lo, hi int) {
		for i, e := range errands[lo:hi] {
			keys[lo+i] = b.commonAncestor(e.ends[up], e.ends[down])
		}
	}); err != nil {
		return nil, err
	}
	b.meetings = table[meeting](len(errands))
	starts := group(keys, len(b.order), func(place int32, i int) {
		e := errands[i]
		b.meetings[place] = meeting{best: uint64(noBid), from: b.ends[e.ends[up]], to: b.ends[e.ends[down]], hubs: b.depth[keys[i]] + 1, trip: e.index}
	})
	b.errands = errands
	b.meetings = b.meetings[:starts[len(b.order)]]
	return starts, nil
}

// A matcher is one worker's memory for finding hubs.
type matcher struct {
	batch *batch
	sweep sweep
	kept  [2][]row // the label of each end, in the present block
}

func newMatcher(b *batch, ends int) *matcher {
	m := &matcher{batch: b, sweep: newSweep(b.Metric, b.options.Kernel)}
	for side := range b.sides {
		m.kept[side] = table[row](ends)
	}
	m.kept[down] = m.kept[b.sides-1]
	return m
}

// match offers each meeting the best of a block's hubs.
func (m *matcher) match(index int32, meetings []meeting) {
	b, block := m.batch, m.batch.blocks[index]
	for side := range b.sides {
		m.sweep.run(block, side, b.holdsEnd, func(rank, depth int32) {
			if end := b.ends[rank]; b.ends[rank+1] > end {
				m.kept[side][end] = m.sweep.labels[depth]
			}
		})
	}
	const ahead = 8 // meetings, whose labels are fetched while this one is worked on
	out, in := m.kept[up], m.kept[down]
	const cached = 4096 // labels, which need no fetching
	for i := range meetings {
		if len(out) > cached && i+ahead < len(meetings) {
			next := &meetings[i+ahead]
			pages.Prefetch(out[next.from][:])
			pages.Prefetch(in[next.to][:])
		}
		trip := &meetings[i]
		cost, lanes := meet(m.sweep.kernel, &out[trip.from], &in[trip.to], firstLanes(min(trip.hubs-block.depth, width)))
		trip.offer(newBid(cost, index*width+int32(bits.Len64(lanes))-1))
	}
}
