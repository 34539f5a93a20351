package metric

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/spatial"
)

// A Penalty is a cost that the host adds for all kinds: for going from one waypoint id to
// another or, where both are equal, for entering that waypoint. Like a Door it holds no node
// or arc, so it stays when its graph is rebuilt.
type Penalty struct {
	Graph    string
	From, To int64
}

// extras are the costs that come on top of the baked weights.
type extras struct {
	penalties map[Penalty]float32

	// These are nil until one is set.
	byArc, byNode []float32 // the penalties
	surcharges    []float32 // by arc
}

// SetPenalties replaces some penalties. A cost of 0 takes one away.
func (m *Metric) SetPenalties(penalties []Penalty, costs []float64) Change {
	x := &m.extras
	if x.penalties == nil {
		x.penalties = map[Penalty]float32{}
	}
	var arcs []int32
	for i, p := range penalties {
		if delete(x.penalties, p); costs[i] > 0 {
			x.penalties[p] = float32(costs[i])
		}
		arcs = append(arcs, x.mark(m.world.Graphs, p, float32(costs[i]))...)
	}
	return m.reweigh(arcs)
}

// HasPenalty reports whether a penalty is set.
func (m *Metric) HasPenalty(p Penalty) bool { return m.extras.penalties[p] > 0 }

// SetSurcharges replaces, for some arcs, a cost that the engine itself adds for all kinds. A
// rebuild of the graph clears them.
func (m *Metric) SetSurcharges(arcs []int32, costs []float32) Change {
	x := &m.extras
	if x.surcharges == nil {
		x.surcharges = make([]float32, len(m.world.Graph.Head))
	}
	for i, arc := range arcs {
		x.surcharges[arc] = costs[i]
	}
	return m.reweigh(arcs)
}

func (x *extras) any() bool { return x.byArc != nil || x.byNode != nil || x.surcharges != nil }

// fit finds the penalties again in a new graph.
func (x *extras) fit(g *world.Graphs) {
	*x = extras{penalties: x.penalties}
	for p, cost := range x.penalties {
		x.mark(g, p, cost)
	}
}

// mark records a penalty by arc or node, and returns the arcs that it bears on.
func (x *extras) mark(graphs *world.Graphs, p Penalty, cost float32) []int32 {
	g, layer := graphs.Graph, graphs.LayerIndex(p.Graph)
	if p.From == p.To {
		return setByNode(&x.byNode, g, graphs.Node(layer, p.To), cost)
	}
	to := graphs.Node(layer, p.To)
	arcs := slices.DeleteFunc(graphs.ArcsBetween(layer, p.From, p.To), func(arc int32) bool { return g.Head[arc] != to })
	return setByArc(&x.byArc, g, arcs, cost)
}

// add returns an arc's weight with the extras. It stays finite unless the arc is barred.
func (x *extras) add(g *spatial.Graph, arc int32, weight float32) float32 {
	extra := slice.At(x.byArc, int(arc), 0) + slice.At(x.byNode, int(g.Head[arc]), 0) + slice.At(x.surcharges, int(arc), 0)
	if extra == 0 || weight == barred {
		return weight
	}
	return min(weight+extra, math.MaxFloat32)
}

// setByArc sets some arcs in a column that is made at the first need, and returns them.
func setByArc[T bool | float32](column *[]T, g *spatial.Graph, arcs []int32, value T) []int32 {
	if *column == nil {
		*column = make([]T, len(g.Head))
	}
	for _, arc := range arcs {
		(*column)[arc] = value
	}
	return arcs
}

// setByNode is setByArc for one node, which may be none. It returns the arcs into it.
func setByNode[T bool | float32](column *[]T, g *spatial.Graph, node int32, value T) []int32 {
	if node == none {
		return nil
	}
	if *column == nil {
		*column = make([]T, len(g.Points))
	}
	(*column)[node] = value
	return g.Twin[g.First[node]:g.First[node+1]]
}
