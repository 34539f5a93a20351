package throng

import "github.com/throng-sim/throng/spatial"

// A renumbering takes nodes, arcs and atlas points from one world to the next.
// What is gone becomes none.
type renumbering struct {
	from, to           *world
	oldAtlas, newAtlas *atlas
	nodes              []int32
	carried            []int32 // by old point: the new point, or 0 if not yet copied
}

// moveTo carries the particles over to a world with another graph. None moves.
func (e *Engine) moveTo(next *world, baked *bakery) {
	old := e.world
	e.world, e.urgent = next, len(old.layers) > 0
	if next.origin != old.origin {
		e.shiftOrigin(old.origin)
	}
	e.doors.fit(next)
	e.wallsChanged = true
	e.replaceProfiles(baked)
	e.renumber(old)
}

// resample follows a change of smoothing.
func (e *Engine) resample() {
	e.dropPlans()
	e.renumber(e.world)
}

func (e *Engine) renumber(old *world) {
	r := renumbering{from: old, to: e.world, oldAtlas: e.atlas, newAtlas: newAtlas(e.world, e.settings.Path.samples())}
	e.atlas, e.suspects = r.newAtlas, newBitset(len(e.world.graph.Head))
	for row := range e.cursor.Rows {
		c := &e.cursor.Rows[row]
		if c.phase == unplaced {
			c.to = none
			continue
		}
		if r.nodes == nil {
			r.matchNodes()
		}
		if c.flags&split != 0 {
			e.halt(row) // its leg must be tested again
		}
		was := *c
		c.arc = r.arc(was.arc)
		c.to = r.node(r.oldAtlas.waypoint(was))
		if was.to >= r.oldAtlas.waypoints && c.arc != none && r.inPlace(was.arc) {
			c.to = r.carry(was.to)
		}
		if e.trip.Attached() {
			e.renumberTrip(&r, row, was)
		}
	}
}

func (r *renumbering) matchNodes() {
	r.nodes = make([]int32, 0, len(r.from.graph.Points))
	for _, l := range r.from.layers {
		layer := r.to.layerIndex(l.name)
		for _, id := range l.ids {
			r.nodes = append(r.nodes, r.to.node(layer, id))
		}
	}
	r.carried = make([]int32, len(r.oldAtlas.points))
}

func (r *renumbering) node(old int32) int32 {
	if old == none {
		return none
	}
	return r.nodes[old]
}

// arc prefers, of repeated edges, the one with the same row.
func (r *renumbering) arc(old int32) int32 {
	if old == none {
		return none
	}
	was, g := r.from.graph, r.to.graph
	tail, head, found := r.nodes[was.Tail(old)], r.nodes[was.Head[old]], int32(none)
	if tail == none {
		return none
	}
	for arc := g.First[tail]; arc < g.First[tail+1]; arc++ {
		if g.Head[arc] == head && (found == none || edgeRow(g, arc) == edgeRow(was, old)) {
			found = arc
		}
	}
	return found
}

func edgeRow(g *spatial.Graph, arc int32) int32 { return valueOr(g.Edge, int(arc), none) }

// inPlace reports whether both ends of a surviving arc are where they were.
func (r *renumbering) inPlace(old int32) bool {
	still := func(node int32) bool { return r.oldAtlas.points[node].Point == r.newAtlas.points[r.nodes[node]].Point }
	return still(r.from.graph.Tail(old)) && still(r.from.graph.Head[old])
}

// carry copies the rest of a curve, so that a particle can finish it.
func (r *renumbering) carry(old int32) int32 {
	if old < r.oldAtlas.waypoints {
		return r.nodes[old]
	}
	if r.carried[old] == 0 {
		p := r.oldAtlas.points[old]
		p.next = r.carry(p.next)
		r.carried[old] = int32(len(r.newAtlas.points))
		r.newAtlas.points = append(r.newAtlas.points, p)
	}
	return r.carried[old]
}

// renumberTrip keeps a stored route if all its edges survive.
func (e *Engine) renumberTrip(r *renumbering, row int, was cursor) {
	t, c, w := &e.trip.Rows[row], &e.cursor.Rows[row], e.workers[0]
	if t.home != none {
		at := r.from.graph.Points[t.home]
		if t.home = r.node(t.home); t.home == none {
			t.home = e.profileFor(row).nearest(at)
		}
	}
	t.exit, t.wanted, t.stale = r.node(t.exit), none, true
	if c.flags&stored == 0 {
		return
	}
	whole := c.to != none && (c.arc != none || was.arc == none)
	w.arcs = w.arcs[:0]
	if whole {
		w.arcs = decodeRoute(w.arcs, r.from.graph, r.oldAtlas.waypoint(was), t.route[t.read:])
	}
	for i, arc := range w.arcs {
		w.arcs[i] = r.arc(arc)
		whole = whole && w.arcs[i] != none
	}
	if !whole {
		c.flags &^= stored
		return
	}
	e.storeRoute(w, t, w.arcs)
	e.bakeRoute(row)
	t.rest = e.walker(row).lengthToExit()
}

// shiftOrigin follows waypoints that have moved far from the old origin.
func (e *Engine) shiftOrigin(old Vec) {
	by := e.world.local(old)
	for row, c := range e.cursor.Rows {
		if c.phase == unplaced {
			e.unplace(row, e.exactOffset(row).Add(old))
			continue
		}
		e.legs.Position.Set(row, e.legs.Position.At(row).Add(by))
		e.legs.End.Set(row, e.legs.End.At(row).Add(by))
		if e.body.Attached() {
			b := &e.body.Rows[row]
			b.path, b.shown = b.path.Add(by), b.shown.Add(by)
		}
	}
}
