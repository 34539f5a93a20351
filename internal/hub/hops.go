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

// A freeArc has a rounded weight of 0, and is tight in some lanes.
type freeArc struct {
	tail, arc int32
	lanes     uint64
}

// findHops gives each of a block's nodes its first hop towards each hub: the first of
// its arcs that is tight. On the down side, the route takes that arc's twin.
func (s *sweep) findHops(hops []hopRow, b block, side int) {
	g, weights, back := s.graph, s.rounded[side], s.rounded[1-side]
	var free []freeArc
	try := func(tail, arc int32, weight uint32, from, to *row) {
		if weight > 0 {
			tighten(s.kernel, &hops[tail], from, to, weight, uint8(arc-g.First[tail]))
		} else if lanes := equalLanes(from, to); lanes != 0 {
			free = append(free, freeArc{tail, arc, lanes})
		}
	}
	s.run(b, side, func(*cell) bool { return true }, func(rank, depth int32) {
		node, label := s.order[rank], &s.labels[depth]
		hops[node] = noHops
		if lane := depth - b.depth; lane < width {
			hops[node][lane] = atHub
		}
		// One end of every edge is an ancestor of the other, so both labels are at hand.
		for arc := g.First[node]; arc < g.First[node+1]; arc++ {
			head := g.Head[arc]
			if above := s.depth[head]; above < depth && above >= b.depth {
				try(node, arc, weights[arc], label, &s.labels[above])
				try(head, g.Twin[arc], back[arc], &s.labels[above], label)
			}
		}
	})
	s.addFreeHops(hops, free)
}

// addFreeHops serves the nodes whose only tight arcs are free. Such arcs can form
// loops, so one is taken only if its head has a hop already.
func (s *sweep) addFreeHops(hops []hopRow, free []freeArc) {
	g := s.graph
	for progress := true; progress; {
		progress = false
		waiting := free[:0]
		for _, f := range free {
			tail, head := &hops[f.tail], &hops[g.Head[f.arc]]
			for lanes := f.lanes; lanes != 0; lanes &= lanes - 1 {
				lane := bits.TrailingZeros64(lanes)
				if tail[lane] == noHop && head[lane] != noHop {
					tail[lane], progress = uint8(f.arc-g.First[f.tail]), true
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
