package solver

// A repair follows Ramalingam and Reps. It takes the label from every state whose
// route may have become dearer, then floods again from the border of that hole and
// from whatever has become cheaper. Until it floods, the journal lists exactly the
// states that were cut.

func (r *round) copyToDraft(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.costs), copiesPerState*repairWeight, limit)
	r.draftBlank = false
	copy(r.costs[lo:hi], r.field.published.costs[lo:])
	copy(r.hops[lo:hi], r.field.published.hops[lo:])
	return work, done
}

// cut takes the route from each state of a node whose hop is this one.
func (r *round) cut(node int32, hop Hop) {
	n := r.network
	r.cutState(n.startState(node), hop)
	for state, end := n.arrivals(node); state < end; state++ {
		r.cutState(state, hop)
	}
}

func (r *round) cutState(state int32, hop Hop) {
	r.open(state)
	if slot := r.network.slot(state); r.hops[slot] == hop {
		r.changes.note(state, slot, &r.labels)
		r.costs[state], r.hops[slot] = unreached, noHop
	}
}

func (r *round) cutSeeds(limit int) (int, bool) {
	old := r.field.publishedSeeds
	lo, hi, work, done := r.next(len(old), copiesPerState, limit)
	for i := lo; i < hi; i++ {
		if i >= len(r.seeds) || r.seeds[i] != old[i] {
			r.cut(old[i].Node, Hop{End, int32(i)})
		}
	}
	return work, done
}

func (r *round) cutArcs(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.touched), 1, limit)
	g := r.network.graph
	for _, arc := range r.touched[lo:hi] {
		r.cut(g.Tail(arc), Hop{arc, g.Head[arc]})
	}
	return work, done
}

func (r *round) cutSubtrees(limit int) (work int, done bool) {
	n, g := r.network, r.network.graph
	for ; work < limit && r.cursor < len(r.changes.records); work++ {
		cut := r.changes.records[r.cursor]
		r.cursor++
		if n.isArrival(cut.state) {
			r.cut(n.inArcs[cut.state].from, Hop{cut.slot, g.Head[cut.slot]})
		} else if !n.Turning() {
			for i := g.First[cut.state]; i < g.First[cut.state+1]; i++ {
				r.cutState(n.inArcs[i].from, Hop{g.Twin[i], cut.state})
			}
		}
	}
	return work, r.cursor == len(r.changes.records)
}

// enqueueBorder has each state scanned that a cut state could hop to.
func (r *round) enqueueBorder(limit int) (int, bool) {
	n, g := r.network, r.network.graph
	lo, hi, work, done := r.next(len(r.changes.records), 1, limit)
	last := int32(-1)
	for _, cut := range r.changes.records[lo:hi] {
		// The states of a node tend to be cut together, and have the same hops to choose from.
		if node := n.nodeOf(cut.state); node != last {
			for arc := g.First[node]; arc < g.First[node+1]; arc++ {
				r.enqueue(n.after(arc))
			}
			last = node
		}
	}
	return work, done
}

func (r *round) enqueueTouched(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.touched), 1, limit)
	for _, arc := range r.touched[lo:hi] {
		r.enqueue(r.network.after(arc))
	}
	return work, done
}

func (r *round) listChanges(limit int) (int, bool) {
	lo, hi, work, done := r.next(len(r.changes.records), checksPerState, limit)
	for _, old := range r.changes.records[lo:hi] {
		if r.costs[old.state] == old.cost && r.hops[old.slot] == old.hop {
			continue
		}
		if node := r.network.nodeOf(old.state); r.listed.Add(node) {
			r.changed = append(r.changed, node)
		}
	}
	return work, done
}

// forgetChanges empties the journal for the next round. In place it cannot stop
// half way, since the journal is what undoes the repair.
func (r *round) forgetChanges(limit int) (int, bool) {
	records := r.changes.records
	keep := 0
	if !r.inPlace {
		keep = max(0, len(records)-limit*checksPerState)
	}
	for _, old := range records[keep:] {
		r.changes.noted.Remove(old.state)
		r.listed.Remove(r.network.nodeOf(old.state))
	}
	r.changes.records = records[:keep]
	return min(limit, (len(records)-keep)/checksPerState), keep == 0
}
