package hub

// A tree is the routes between one hub and some trips' ends, on one side. They soon run
// together, so each node's hop is looked up once, and the rest of a route is copied.
// Sums run from the hub outwards, so that their rounding does not depend on who else asked.
type tree struct {
	*Metric
	side  int
	spell bool // whether hops are wanted, or only sums
	hops  []hopRow

	ranks    []int32  // of its nodes, in the order found
	places   []int32  // by rank: the place among those, plus 1, or 0
	branches []branch // by place
	leaves   []int32  // the place of each trip's end
	tape     []byte
	trail    []int32
}

// A branch is the route between a node and the hub. Until it is whole, it is only the
// hop between the node and its parent.
type branch struct {
	cost, length float64
	lo, hi       int32 // its hops on the tape
	parent       int32 // a place, or none once it is whole
	choice       uint8
}

func (t *tree) spelled(b *branch) []byte { return t.tape[b.lo:b.hi] }

// explore finds the hops from trips' ends to the hub in a lane. Nearly every look-up
// misses the cache. So it goes breadth first, and does each kind of look-up for many
// nodes in a loop of its own, in which the processor can wait for them all at once.
func (t *tree) explore(errands []errand, lane int) {
	for _, rank := range t.ranks {
		t.places[rank] = 0
	}
	t.ranks, t.branches, t.leaves, t.tape = t.ranks[:0], t.branches[:0], t.leaves[:0], t.tape[:0]
	for _, e := range errands {
		t.leaves = append(t.leaves, t.place(e.ends[t.side]))
	}
	var choices [64]uint8
	var arcs [len(choices)]arc
	for len(t.branches) < len(t.ranks) {
		ranks := t.ranks[len(t.branches):]
		ranks = ranks[:min(len(ranks), len(choices))]
		for i, rank := range ranks {
			choices[i] = t.hops[rank][uint(lane)%width]
		}
		for i, rank := range ranks {
			if choices[i] != atHub {
				arcs[i] = t.arcs[t.first[rank]+int32(choices[i])]
			}
		}
		for i, choice := range choices[:len(ranks)] {
			b := branch{parent: none}
			if a := &arcs[i]; choice != atHub {
				b = branch{cost: float64(a.weight[t.side]), length: float64(a.length), parent: t.place(a.head), choice: choice}
				if t.side == down {
					b.choice = a.twin
				}
			}
			t.branches = append(t.branches, b)
		}
	}
}

// place returns the place of a rank, which it adds if it is new.
func (t *tree) place(rank int32) int32 {
	if t.places[rank] == 0 {
		t.ranks = append(t.ranks, rank)
		t.places[rank] = int32(len(t.ranks))
	}
	return t.places[rank] - 1
}

// branch returns the whole branch of the i-th trip's end.
func (t *tree) branch(i int) *branch {
	trail, place := t.trail[:0], t.leaves[i]
	for ; t.branches[place].parent != none; place = t.branches[place].parent {
		trail = append(trail, place)
	}
	known := &t.branches[place]
	if t.trail = trail; t.spell && len(trail) > 0 {
		t.write(known)
	}
	for k := len(trail) - 1; k >= 0; k-- {
		b := &t.branches[trail[k]]
		b.cost, b.length, b.parent = known.cost+b.cost, known.length+b.length, none
		known = b
	}
	return known
}

// write puts on the tape the hops of the trail and of the whole branch that it joins, in
// the order of travel. The routes of the trail's nodes are all parts of that one.
func (t *tree) write(known *branch) {
	lo := int32(len(t.tape))
	if t.side == up {
		hi := lo + int32(len(t.trail)) + known.hi - known.lo
		for _, place := range t.trail {
			b := &t.branches[place]
			b.lo, b.hi, t.tape = int32(len(t.tape)), hi, append(t.tape, b.choice)
		}
		t.tape = append(t.tape, t.spelled(known)...)
		return
	}
	t.tape = append(t.tape, t.spelled(known)...)
	for k := len(t.trail) - 1; k >= 0; k-- {
		b := &t.branches[t.trail[k]]
		t.tape = append(t.tape, b.choice)
		b.lo, b.hi = lo, int32(len(t.tape))
	}
}
