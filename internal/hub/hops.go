package hub

import "math/bits"

// Two values of a hopRow are no arc.
const (
	atHub = 254
	noHop = 255
)

var noHops = func() (r hopRow) {
	for lane := range r {
		r[lane] = noHop
	}
	return r
}()

// A freeArc has a rounded weight of 0, and is tight in the lanes whose bits are set.
type freeArc struct {
	tail, head int32
	choice     uint8
	lanes      uint64
}

// findHops gives each of a block's ranks its first hop towards each hub: the first of
// its arcs that is tight. On the down side, the route takes that arc's twin.
func (s *sweep) findHops(hops []hopRow, b block, side int) {
	var free []freeArc
	var upward [maxDegree + 1]uint8
	s.run(b, side, func(*cell) bool { return true }, func(rank, depth int32) {
		hops[rank] = noHops
		if lane := depth - b.depth; lane < width {
			hops[rank][lane] = atHub
		}
		// One end of every edge is an ancestor of the other, so both labels are at hand.
		// Which end is a toss-up, so the arcs are picked out without a branch.
		label, arcs, count := &s.labels[depth], s.arcsOf(rank), 0
		for i := range arcs {
			if upward[count] = uint8(i); uint32(arcs[i].head-b.lo) < uint32(rank-b.lo) {
				count++
			}
		}
		for _, i := range upward[:count] {
			a, above := &arcs[i], &s.labels[arcs[i].depth]
			if weight := s.rounded(a, side); weight > 0 {
				tighten(s.kernel, &hops[rank], label, above, weight, i)
			} else {
				free = append(free, freeArc{rank, a.head, i, equalLanes(label, above)})
			}
			if weight := s.rounded(a, 1-side); weight > 0 {
				tighten(s.kernel, &hops[a.head], above, label, weight, a.twin)
			} else {
				free = append(free, freeArc{a.head, rank, a.twin, equalLanes(label, above)})
			}
		}
	})
	addFreeHops(hops, free)
}

// addFreeHops serves the nodes whose only tight arcs are free. Such arcs can form
// loops, so one is taken only if its head has a hop already.
func addFreeHops(hops []hopRow, free []freeArc) {
	for progress := true; progress; {
		progress = false
		waiting := free[:0]
		for _, f := range free {
			tail, head := &hops[f.tail], &hops[f.head]
			for lanes := f.lanes; lanes != 0; lanes &= lanes - 1 {
				lane := bits.TrailingZeros64(lanes)
				if tail[lane] == noHop && head[lane] != noHop {
					tail[lane], progress = f.choice, true
				}
				if tail[lane] != noHop {
					f.lanes &^= 1 << lane
				}
			}
			if f.lanes != 0 {
				waiting = append(waiting, f)
			}
		}
		free = waiting
	}
}

// equalLanes returns a bit for each lane in which two rows have one cost below far.
func equalLanes(a, b *row) (lanes uint64) {
	for lane, cost := range a {
		if cost == b[lane] && cost < far {
			lanes |= 1 << lane
		}
	}
	return lanes
}
