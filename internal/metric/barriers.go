package metric

import (
	"slices"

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
		if d.A == d.B {
			c |= Usable
		}
	}
	for _, p := range m.Profiles {
		c |= p.reweigh(slices.Values(arcs))
	}
	return c
}

// SetWalled bars the arcs that run through a wall, in place of those that did. Nil
// means that there are no walls.
func (m *Metric) SetWalled(walled []bool) Change {
	m.barriers.walled, m.blind.spots = walled, nil
	c := Usable
	for _, p := range m.Profiles {
		c |= p.reweighAll()
	}
	return c
}

func (b *barriers) any() bool { return len(b.shut) > 0 || b.walled != nil }

// fit finds the closed doors again if the graph is another. The walls are then
// unknown until SetWalled.
func (b *barriers) fit(g *world.Graphs) {
	if b.graph == g.Graph {
		return
	}
	*b = barriers{shut: b.shut, graph: g.Graph}
	for d := range b.shut {
		b.mark(g, d, true)
	}
}

// mark records a door's state by arc or node, and returns the arcs that it bears on.
func (b *barriers) mark(graphs *world.Graphs, d Door, shut bool) (arcs []int32) {
	g, layer := graphs.Graph, graphs.LayerIndex(d.Graph)
	if d.A != d.B {
		if b.shutArcs == nil {
			b.shutArcs = make([]bool, len(g.Head))
		}
		arcs = graphs.ArcsBetween(layer, d.A, d.B)
		for _, arc := range arcs {
			b.shutArcs[arc] = shut
		}
		return arcs
	}
	node := graphs.Node(layer, d.A)
	if node == none {
		return nil
	}
	if b.shutNodes == nil {
		b.shutNodes = make([]bool, len(g.Points))
	}
	b.shutNodes[node] = shut
	return g.Twin[g.First[node]:g.First[node+1]]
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
