package world

import (
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/spatial"
)

// A Renumbering takes nodes, arcs and path points from before a rebuild to after
// it. Waypoints are matched by graph name and id, and what is gone becomes none.
type Renumbering struct {
	From      *Graphs
	OldPoints *PathPoints

	to        *Graphs
	newPoints *PathPoints
	nodes     []int32 // by old node; made at the first need
	carried   []int32 // by old point: the new point, or 0 if it is not yet copied
}

// Node returns the new number of a node, which may be none.
func (r *Renumbering) Node(old int32) int32 {
	if old == none {
		return none
	}
	if r.nodes == nil {
		r.matchNodes()
	}
	return r.nodes[old]
}

func (r *Renumbering) matchNodes() {
	r.nodes = make([]int32, 0, len(r.From.Graph.Points))
	for _, l := range r.From.Layers {
		layer := r.to.LayerIndex(l.Name)
		for _, id := range l.IDs {
			r.nodes = append(r.nodes, r.to.Node(layer, id))
		}
	}
	r.carried = make([]int32, len(r.OldPoints.All))
}

// Arc returns the new number of an arc, which may be none. Of repeated edges, it
// prefers the one that has the same row in the host's list.
func (r *Renumbering) Arc(old int32) int32 {
	if old == none {
		return none
	}
	was, g := r.From.Graph, r.to.Graph
	tail, head, found := r.Node(was.Tail(old)), r.Node(was.Head[old]), int32(none)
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

func edgeRow(g *spatial.Graph, arc int32) int32 { return slice.At(g.Edge, int(arc), none) }

// Leg returns the new end and arc of a leg. A curve whose edge is still where it
// was is kept, so that a particle can finish it. Any other leads to its waypoint.
func (r *Renumbering) Leg(oldEnd, oldArc int32) (end, arc int32) {
	if arc = r.Arc(oldArc); r.OldPoints.IsSample(oldEnd) && arc != none && r.inPlace(oldArc) {
		return r.carry(oldEnd), arc
	}
	return r.Node(r.OldPoints.Waypoint(oldEnd, oldArc)), arc
}

// inPlace reports whether both ends of a surviving arc are where they were.
func (r *Renumbering) inPlace(old int32) bool {
	return r.Still(r.From.Graph.Tail(old)) && r.Still(r.From.Graph.Head[old])
}

// Still reports whether a surviving node is where it was.
func (r *Renumbering) Still(old int32) bool {
	return r.OldPoints.At(old) == r.newPoints.At(r.Node(old))
}

// carry copies the rest of a curve into the new points.
func (r *Renumbering) carry(old int32) int32 {
	if !r.OldPoints.IsSample(old) {
		return r.nodes[old]
	}
	if r.carried[old] == 0 {
		p := r.OldPoints.All[old]
		p.Next = r.carry(p.Next)
		r.carried[old] = int32(len(r.newPoints.All))
		r.newPoints.All, r.newPoints.remnants = append(r.newPoints.All, p), append(r.newPoints.remnants, r.carried[old])
	}
	return r.carried[old]
}
