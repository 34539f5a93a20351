package solver

import (
	"math"
	"math/bits"
)

// A pursuit's hops are by state, and hold the next state and the twin of the arc to
// it. Looking up the arc itself would miss the cache at every label. They cannot
// form a cycle, since a label changes only for a lower cost.

func (p *pursuit) expandNode(node int32) {
	n, a, rest := p.network, &p.aim, p.costs[node]
	for first, end := n.graph.First[node], n.graph.First[node+1]; first < end; first += 64 {
		links := n.links[first:min(first+64, end)]
		for set := cheaper(links, p.costs, rest); set != 0; set &= set - 1 {
			i := bits.TrailingZeros64(set)
			from, cost := links[i].from, rest+float64(links[i].weight)
			if cost >= p.costs[from] {
				continue // a repeated edge got there first
			}
			if block := from >> blockShift; p.warmed[uint8(block)] != block {
				p.warmBlock(block)
			}
			p.lower(from, cost, Hop{first + int32(i), node})

			// Calls are dear here, so the usual estimate and push are spelled out.
			e := entry{cost, from, digest(cost)}
			if b := &a.bounds; a.active == firstBounds && a.rate == 0 {
				e.key += math.Float64frombits(uint64(max(0, b[0].at(from), b[1].at(from), b[2].at(from), b[3].at(from))))
			} else {
				e.key += a.estimate(from)
			}
			if place := p.open.place(e.key); place > -1 && place < rungs {
				p.open.put(uint(int(place))%rungs, e)
			} else {
				p.open.push(e)
			}
		}
	}
}

// cheaper returns a bit for each of up to 64 links that would lower a cost. It
// takes no branch that is hard to predict.
func cheaper(links []link, costs []float64, rest float64) (set uint64) {
	for i := len(links) - 1; i >= 0; i-- {
		l := links[i]
		set = 2*set + uint64(count(rest+float64(l.weight) < costs[uint32(l.from)]))
	}
	return set
}

func (p *pursuit) expandArrival(state int32) {
	n, g := p.network, p.network.graph
	node, key := n.links[state].from, n.key(state, p.costs[state])
	hop := Hop{state, state}
	if fresh := n.fresh(node); key < p.costs[fresh] {
		p.lower(fresh, key, hop)
	}
	for i, turn := range n.turns.row(state, &p.row) {
		in := g.First[node] + int32(i)
		if cost := key + float64(turn); cost < p.costs[in] {
			p.lower(in, cost, hop)
			if l := n.links[in]; l.weight != barred {
				p.open.push(p.rank(in, p.aim.estimate(l.from)))
			}
		}
	}
}

func (p *pursuit) lower(state int32, cost float64, hop Hop) {
	p.reached += count(p.costs[state] == unreached)
	p.costs[state], p.hops[state], p.trail = cost, hop, append(p.trail, state)
}

// appendArcs appends the route from a state that has one.
func (p *pursuit) appendArcs(dst []int32, state int32) []int32 {
	start := len(dst)
	for hop := p.hops[state]; hop.Arc != End; hop = p.hops[hop.Node] {
		dst = append(dst, hop.Arc)
	}
	for i, twin := range dst[start:] {
		dst[start+i] = p.network.graph.Twin[twin]
	}
	return dst
}
