package solver

import "slices"

// When targets move, every seed has a new cost and so has every node, but most routes stay as they
// were. A shift adds to each node's cost what its seed's has gained. It then floods only from the
// borders between the seeds' regions, and into the regions of seeds that have gone to another node.
// That gives the bits of a fresh solve only if no sum is rounded: see tagging.

var shiftStages = []stage{
	(*round).findBorder, (*round).shiftLabels, (*round).enqueueAcrossBorder, (*round).addSources, (*round).relaxAll,
	(*round).listRelabelled, (*round).compareBorder, (*round).compareRelabelled,
}

// A shiftRound is what a round needs besides, for a shift.
type shiftRound struct {
	tagging
	gains      []float64    // by seed; unreached for one that has gone
	relabelled []int32      // the nodes whose labels are not just shifted, which are in the round's listed too
	border     []borderEdge // after the shift
	steeper    []int32      // see Field.Shifted
}

// A borderEdge joins two nodes whose routes lead to different seeds. It repeats what the graph says
// of the edge, because looking that up for every one would miss the cache.
type borderEdge struct {
	tail, head          int32
	arc, twin           int32
	forwards, backwards float32 // weights
}

// canShift reports whether only the seeds have changed, in such a way that a shift is exact and
// likely to be the quickest. If so, it readies the round's gains.
func (r *round) canShift() bool {
	f, s := r.field, &r.shift
	old := f.publishedSeeds
	if f.redo || len(r.touched) > 0 || f.partial || f.paged != nil || r.network.Turning() || len(r.seeds) != len(old) {
		return false
	}
	var tagged bool
	if s.tagging, tagged = taggingOf(old); !tagged || !s.fits(r.seeds) {
		return false
	}
	changed, gone := 0, 0
	s.gains = s.gains[:0]
	for i, seed := range r.seeds {
		gain := seed.Cost - old[i].Cost
		if seed.Node != old[i].Node {
			gain, gone = unreached, gone+1
		}
		s.gains, changed = append(s.gains, gain), changed+oneIf(seed != old[i])
	}
	for uint64(len(s.gains)) <= s.mask {
		s.gains = append(s.gains, 0)
	}
	// A shift reads every label, but a repair takes some 30 times as long over each that it cuts.
	return 32*changed >= len(old) && 3*gone <= len(old) && s.addsExactly(r.network.lightestWeight())
}

func (r *round) startShift() {
	stages, s := shiftStages, &r.shift
	if r.field.shifted {
		stages = stages[1:] // the last shift has left the border
	} else {
		r.field.border = r.field.border[:0]
	}
	r.start(stages, false, nil)
	r.listed.Fit(len(r.costs))
	r.draftBlank, r.listsVisits, r.visited = false, true, r.visited[:0]
	s.relabelled, s.border, s.steeper = s.relabelled[:0], s.border[:0], s.steeper[:0]
}

// shifting reports whether the round is a shift, which is the only kind that lists its visits.
func (r *round) shifting() bool { return r.listsVisits }

func (n *Network) borderEdge(tail, arc int32) borderEdge {
	return borderEdge{tail, n.graph.Head[arc], arc, n.graph.Twin[arc], n.weights[arc], n.inArcs[arc].weight}
}

func (r *round) findBorder(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.costs), checksPerState, limit)
	f, g, t := r.field, r.network.graph, r.shift.tagging
	costs := f.published.costs
	for node := int32(lo); node < int32(hi); node++ {
		first, seed := g.First[node], t.seedOf(costs[node])
		for i, head := range g.Head[first:g.First[node+1]] {
			if t.seedOf(costs[head]) != seed && node < head {
				f.border = append(f.border, r.network.borderEdge(node, first+int32(i)))
			}
		}
	}
	return work, done
}

func (r *round) shiftLabels(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.costs), copiesPerState, limit)
	old, s := r.field.published, &r.shift
	copy(r.hops[lo:hi], old.hops[lo:])
	for node := lo; node < hi; node++ {
		if node += s.addGains(r.costs[node:hi], old.costs[node:hi], s.gains); node == hi {
			break
		}
		switch was := old.costs[node]; {
		case was == unreached:
		case was < s.limit && s.gains[s.seedOf(was)] == unreached:
			r.visited = append(r.visited, int32(node))
		default:
			r.startAfresh() // the cost has been rounded, or would be
			return work, false
		}
		r.costs[node], r.hops[node] = unreached, noHop
	}
	return work, done
}

// addGains shifts costs until it meets one that is, or would be, past the limit. It returns how many it did.
func (t tagging) addGains(dst, costs, gains []float64) int {
	dst = dst[:len(costs)]
	for i, was := range costs {
		now := was + gains[t.seedOf(was)]
		if was >= t.limit || now >= t.limit {
			return i
		}
		dst[i] = now
	}
	return len(costs)
}

// enqueueAcrossBorder has each node scanned that can now better a neighbour in another region.
func (r *round) enqueueAcrossBorder(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.field.border), checksPerState, limit)
	for _, e := range r.field.border[lo:hi] {
		if tail, head := r.costs[e.tail], r.costs[e.head]; head+float64(e.forwards) < tail {
			r.enqueue(e.head)
		} else if tail+float64(e.backwards) < head {
			r.enqueue(e.tail)
		}
	}
	return work, done
}

func (r *round) listRelabelled(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.visited), checksPerState, limit)
	for _, node := range r.visited[lo:hi] {
		if r.listed.Add(node) {
			r.shift.relabelled = append(r.shift.relabelled, node)
		}
	}
	return work, done
}

// gain returns how much a node's cost has risen in this round.
func (r *round) gain(node int32) float64 { return r.costs[node] - r.field.published.costs[node] }

// compareBorder keeps the edges that are still on the border, and lists the steeper arc of each.
func (r *round) compareBorder(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.field.border), checksPerState, limit)
	s := &r.shift
	for _, e := range r.field.border[lo:hi] {
		if r.listed.Has(e.tail) || r.listed.Has(e.head) {
			continue
		}
		steeper := e.twin
		if r.gain(e.head) > r.gain(e.tail) {
			steeper = e.arc
		}
		s.border, s.steeper = append(s.border, e), append(s.steeper, steeper)
	}
	return work, done
}

// compareRelabelled lists the hops that have changed, and the edges at the relabelled nodes that
// are on the border or have a steeper arc.
func (r *round) compareRelabelled(limit int) (int, bool) {
	s, g := &r.shift, r.network.graph
	lo, hi, work, done := r.next(len(s.relabelled), 1, limit)
	for _, node := range s.relabelled[lo:hi] {
		hop, gain, seed := r.hops[node], r.gain(node), s.seedOf(r.costs[node])
		if hop != r.field.published.hops[node] {
			r.changed = append(r.changed, node)
		}
		lost := r.costs[node] == unreached
		first, end, count := g.First[node], g.First[node+1], len(s.steeper)
		steeper := slices.Grow(s.steeper, 2*int(end-first))
		steeper = steeper[:cap(steeper)]
		for arc := first; arc < end; arc++ {
			head := g.Head[arc]
			rise := r.gain(head) - gain
			steeper[count] = arc
			count += oneIf(rise > 0) & oneIf(arc != hop.Arc)
			outside := !r.listed.Has(head) // and so does not look at this edge from its side
			if lost || outside && rise < 0 {
				steeper[count] = g.Twin[arc]
				count++
			}
			if s.seedOf(r.costs[head]) != seed && (outside || node < head) {
				s.border = append(s.border, r.network.borderEdge(node, arc))
			}
		}
		s.steeper = steeper[:count]
	}
	if done {
		clear(r.listed)
	}
	return work, done
}

// publishShift hands the field what a shift has found out. That does not hold if weights have
// changed while a budget kept the round waiting.
func (r *round) publishShift() {
	f := r.field
	if f.shifted = r.shifting() && !f.redo && len(f.touched) == 0; f.shifted {
		f.border, f.steeper = append(f.border[:0], r.shift.border...), append(f.steeper[:0], r.shift.steeper...)
	}
}
