package world

import (
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// The host names a waypoint by its graph and id, or by its row in that graph. The
// engine names it by its node: its place along a space-filling curve.

// LayerNamed returns the layer with a name, or nil.
func (g *Graphs) LayerNamed(name string) *Layer {
	if i := g.LayerIndex(name); i != none {
		return g.Layers[i]
	}
	return nil
}

// LayerIndex returns the index of the layer with a name, or none.
func (g *Graphs) LayerIndex(name string) int {
	return slices.IndexFunc(g.Layers, func(l *Layer) bool { return l.Name == name })
}

// LayerOf returns the index of a node's layer.
func (g *Graphs) LayerOf(node int32) int {
	i := len(g.First) - 1
	for g.First[i] > node {
		i--
	}
	return i
}

// ID returns the host's id for a node.
func (g *Graphs) ID(node int32) int64 {
	i := g.LayerOf(node)
	return g.Layers[i].IDs[node-g.First[i]]
}

// Row returns a node's row in the graph that the host gave.
func (g *Graphs) Row(node int32) int32 {
	i := g.LayerOf(node)
	return g.Layers[i].Grid.Rows()[node-g.First[i]]
}

// Node returns the node with an id, or none. The layer may be none.
func (g *Graphs) Node(layer int, id int64) int32 {
	if layer != none {
		if node := g.Layers[layer].node(id); node != none {
			return g.First[layer] + node
		}
	}
	return none
}

// ArcsBetween returns the arcs between two waypoint ids, in pairs: one from a to
// b, and then its twin.
func (g *Graphs) ArcsBetween(layer int, a, b int64) (arcs []int32) {
	from, to := g.Node(layer, a), g.Node(layer, b)
	if from == none {
		return nil
	}
	for arc := g.Graph.First[from]; arc < g.Graph.First[from+1]; arc++ {
		if g.Graph.Head[arc] == to {
			arcs = append(arcs, arc, g.Graph.Twin[arc])
		}
	}
	return arcs
}

// Nearest returns the node of any layer that is nearest to a position. There must be a layer.
func (g *Graphs) Nearest(at spatial.Vec) int32 {
	best := g.Layers[0].Grid.Nearest(at, nil)
	for i, l := range g.Layers[1:] {
		if node := g.First[i+1] + l.Grid.Nearest(at, nil); g.Graph.Points[node].Dist(at) < g.Graph.Points[best].Dist(at) {
			best = node
		}
	}
	return best
}
