package spatial

// None stands for no node, or no arc.
const None = -1

// A Graph is nodes and edges in flat arrays, which are not changed once built.
//
// Every edge is two arcs, one each way, even if it is one-way: a search can so
// walk edges backwards without a second copy of the graph. Repeated edges stay
// apart, since which is the cheapest depends on who travels. No edge joins a
// node to itself.
type Graph struct {
	// Points holds each node's position.
	Points []Vec
	// First gives the arcs that leave node u: First[u] up to First[u+1].
	First []int32
	// Head holds the node that each arc leads to.
	Head []int32
	// Twin holds the same edge's arc in the other direction.
	Twin []int32
	// Length holds each arc's length.
	Length []float32
	// Edge holds the index of the explicit edge that an arc came from, or None
	// for a radius edge. It is nil without explicit edges.
	Edge []int32
	// WrongWay marks arcs that run against a one-way edge. It is nil without any.
	WrongWay []bool
}

// Tail returns the node that an arc leaves.
func (g *Graph) Tail(arc int32) int32 { return g.Head[g.Twin[arc]] }
