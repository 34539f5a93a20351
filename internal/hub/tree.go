package hub

// maxTape is the bytes of hops after which a tree starts afresh, to stay in the cache.
const maxTape = 1 << 20

// A tree is the routes between one hub and the nodes that have asked for it, on one
// side. They soon run together, so a node is followed only as far as one that has been
// seen, and the rest is copied. Sums run from the hub outwards, so that their rounding
// does not depend on who came first.
type tree struct {
	*Metric
	side  int
	spell bool // whether hops are wanted, or only sums
	hops  []hopRow
	lane  int

	branches []branch // by node
	age      uint32   // of the branches that are current
	tape     []byte
	trail    []step
}

// A branch is the route between a node and the hub.
type branch struct {
	cost, length float64
	lo, hi       int32 // its hops on the tape
	age          uint32
}

// A step is an arc towards the hub, and its tail.
type step struct{ node, arc int32 }

func (t *tree) forget() { t.age, t.tape = t.age+1, t.tape[:0] }

func (t *tree) spelled(b *branch) []byte { return t.tape[b.lo:b.hi] }

// climb returns the branch of a node that has a route to the hub.
func (t *tree) climb(node int32) *branch {
	if len(t.tape) > maxTape {
		t.forget()
	}
	g, trail := t.graph, t.trail[:0]
	for t.branches[node].age != t.age {
		choice := t.hops[node][t.lane%width]
		if choice == atHub {
			t.branches[node] = branch{age: t.age}
			break
		}
		arc := g.First[node] + int32(choice)
		trail, node = append(trail, step{node, arc}), g.Head[arc]
	}
	if t.trail = trail; len(trail) == 0 {
		return &t.branches[node]
	}
	if t.side == up {
		t.growUp(t.branches[node])
	} else {
		t.growDown(t.branches[node], node)
	}
	return &t.branches[trail[0].node]
}

// growUp gives branches to the trail's nodes, whose routes go on by a known branch.
func (t *tree) growUp(known branch) {
	g, b := t.graph, known
	if t.spell {
		for _, s := range t.trail {
			t.tape = append(t.tape, byte(s.arc-g.First[s.node]))
		}
		b.lo = int32(len(t.tape))
		t.tape = append(t.tape, t.spelled(&known)...)
		b.hi = int32(len(t.tape))
	}
	for i := len(t.trail) - 1; i >= 0; i-- {
		s := t.trail[i]
		b.cost, b.length = b.cost+float64(t.weights[s.arc]), b.length+float64(g.Length[s.arc])
		if t.spell {
			b.lo--
		}
		t.branches[s.node] = b
	}
}

// growDown gives branches to the trail's nodes, whose routes begin with the known
// branch of a node.
func (t *tree) growDown(known branch, node int32) {
	g, b := t.graph, known
	b.lo = int32(len(t.tape))
	t.tape = append(t.tape, t.spelled(&known)...)
	for i := len(t.trail) - 1; i >= 0; i-- {
		s := t.trail[i]
		arc := g.Twin[s.arc]
		if t.spell {
			t.tape = append(t.tape, byte(arc-g.First[node]))
		}
		b.cost, b.length, b.hi = b.cost+float64(t.weights[arc]), b.length+float64(g.Length[arc]), int32(len(t.tape))
		t.branches[s.node], node = b, s.node
	}
}
