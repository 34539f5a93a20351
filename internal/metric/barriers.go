package metric

import (
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/spatial"
)

// A Door is the edges between two waypoints, lower id first or, where both ids are
// equal, one waypoint. It holds no node or arc, so it stays closed when its graph
// is rebuilt.
type Door struct {
	Graph string
	A, B  int64
}

// barriers are what bars arcs for every kind: closed doors, and walls.
type barriers struct {
	shut map[Door]struct{}

	graph               *spatial.Graph // that the following are numbered for
	shutArcs, shutNodes []bool         // nil until one is closed
	walled              []bool         // the arcs that run through a wall; nil without walls
	widths              []float32      // of the narrowest gap that each arc leads through; nil if none matters
}

// IsShut reports whether a door is closed.
func (m *Metric) IsShut(d Door) bool {
	_, shut := m.barriers.shut[d]
	return shut
}

// SetDoors opens or closes doors.
func (m *Metric) SetDoors(doors []Door, open bool) (c Change) {
	b := &m.barriers
	if b.shut == nil {
		b.shut = map[Door]struct{}{}
	}
	var arcs []int32
	for _, d := range doors {
		if m.IsShut(d) != open {
			continue
		}
		if delete(b.shut, d); !open {
			b.shut[d] = struct{}{}
		}
		arcs = append(arcs, b.mark(m.world.Graphs, d, !open)...)
		if node := m.world.Node(m.world.LayerIndex(d.Graph), d.A); d.A == d.B && node != none {
			c |= Usable
			m.Disturbed.Add(m.world.Graph.Points[node], 0, m.RegionGrain())
			if open {
				m.reopened = append(m.reopened, node)
			}
		} else if !open && m.world.Graph.WrongWay != nil && (m.IsShut(Door{d.Graph, d.A, d.A}) || m.IsShut(Door{d.Graph, d.B, d.B})) {
			// No weight changes if this edge is one-way into a closed waypoint, but an inverted route may leave by it.
			c |= Usable
		}
	}
	if c |= m.reweigh(arcs); c == 0 && len(arcs) > 0 {
		return Usable // the edges are barred anyway, but a closed door also holds back a crowd
	}
	return c
}

// SetWalled bars the arcs that run through a wall, in place of those that did. Nil
// means that there are no walls. It bars those through gaps that are too narrow as well.
func (m *Metric) SetWalled(walled []bool, radii Radii) Change {
	m.barriers.walled, m.blind.spots = walled, nil
	m.Disturbed.everywhere = true
	c := Usable | m.fitSizes(radii)
	for _, p := range m.Profiles {
		p.forgetWalls()
		c |= p.reweighAll()
	}
	return c
}

// SetSomeWalled says for some arcs whether they run through a wall. There must be walls.
func (m *Metric) SetSomeWalled(arcs []int32, walled []bool) Change {
	for i, arc := range arcs {
		m.barriers.walled[arc] = walled[i]
	}
	return m.reweigh(arcs)
}

func (b *barriers) any() bool { return len(b.shut) > 0 || b.walled != nil }

// fit finds the closed doors in a new graph. The walls are unknown until SetWalled.
func (b *barriers) fit(g *world.Graphs) {
	*b = barriers{shut: b.shut, graph: g.Graph}
	for d := range b.shut {
		b.mark(g, d, true)
	}
}

// mark records a door's state by arc or node, and returns the arcs that it bears on.
func (b *barriers) mark(graphs *world.Graphs, d Door, shut bool) []int32 {
	g, layer := graphs.Graph, graphs.LayerIndex(d.Graph)
	if d.A == d.B {
		return setByNode(&b.shutNodes, g, graphs.Node(layer, d.A), shut)
	}
	return setByArc(&b.shutArcs, g, graphs.ArcsBetween(layer, d.A, d.B), shut)
}

// bar reports whether an arc is barred. The arcs out of a closed waypoint stay open,
// for whoever is already on them.
func (b *barriers) bar(arc int32) bool {
	return b.barsEdge(arc) || slice.At(b.shutNodes, int(b.graph.Head[arc]), false)
}

// barsEdge reports whether an arc's edge is itself closed, or runs through a wall.
func (b *barriers) barsEdge(arc int32) bool {
	return slice.At(b.shutArcs, int(arc), false) || slice.At(b.walled, int(arc), false)
}
