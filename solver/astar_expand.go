package solver

import (
	"math"
	"math/bits"
)

// Unlike a field's, the hops of A* are indexed by state, and hold the next state and
// the twin of the arc to it. Looking up the arc itself would miss the cache at every
// label. They cannot form a cycle, since a label changes only for a lower cost.

func (a *aStar) expandNode(node int32) {
	n, h, rest := a.network, &a.heuristic, a.costs[node]
	for first, end := n.graph.First[node], n.graph.First[node+1]; first < end; first += 64 {
		inArcs := n.inArcs[first:min(first+64, end)]
		for set := cheaper(inArcs, a.costs, rest); set != 0; set &= set - 1 {
			i := bits.TrailingZeros64(set)
			from, cost := inArcs[i].from, rest+float64(inArcs[i].weight)
			if cost >= a.costs[from] {
				continue // a repeated edge got there first
			}
			if block := from >> blockShift; a.prefetched[uint8(block)] != block {
				a.prefetchBlock(block)
			}
			a.lower(from, cost, Hop{first + int32(i), node})

			// Function calls would be a large share of this loop's time, so the usual cases of
			// estimate and push are written out.
			e := entry{cost, from, digest(cost)}
			if b := &h.bounds; h.active == firstBounds && h.costPerLength == 0 {
				e.key += math.Float64frombits(uint64(max(0, b[0].at(from), b[1].at(from), b[2].at(from), b[3].at(from))))
			} else {
				e.key += h.estimate(from)
			}
			if place := a.open.place(e.key); place > -1 && place < openBuckets {
				a.open.put(uint(int(place))%openBuckets, e)
			} else {
				a.open.push(e)
			}
		}
	}
}

// cheaper returns a bit for each of up to 64 arcs that would lower a cost. It takes no
// branch that is hard to predict.
func cheaper(inArcs []inArc, costs []float64, rest float64) (set uint64) {
	for i := len(inArcs) - 1; i >= 0; i-- {
		l := inArcs[i]
		set = 2*set + uint64(oneIf(rest+float64(l.weight) < costs[uint32(l.from)]))
	}
	return set
}

func (a *aStar) expandArrival(state int32) {
	n, g := a.network, a.network.graph
	node, key := n.inArcs[state].from, n.key(state, a.costs[state])
	hop := Hop{state, state}
	if startState := n.startState(node); key < a.costs[startState] {
		a.lower(startState, key, hop)
	}
	for i, turn := range n.turns.row(state, &a.row) {
		in := g.First[node] + int32(i)
		if cost := key + float64(turn); cost < a.costs[in] {
			a.lower(in, cost, hop)
			if l := n.inArcs[in]; l.weight != barred {
				a.open.push(a.rank(in, a.heuristic.estimate(l.from)))
			}
		}
	}
}

func (a *aStar) lower(state int32, cost float64, hop Hop) {
	a.reached += oneIf(a.costs[state] == unreached)
	a.costs[state], a.hops[state], a.visited = cost, hop, append(a.visited, state)
}

// appendArcs appends the route from a state that has one.
func (a *aStar) appendArcs(dst []int32, state int32) []int32 {
	start := len(dst)
	for hop := a.hops[state]; hop.Arc != End; hop = a.hops[hop.Node] {
		dst = append(dst, hop.Arc)
	}
	for i, twin := range dst[start:] {
		dst[start+i] = a.network.graph.Twin[twin]
	}
	return dst
}
