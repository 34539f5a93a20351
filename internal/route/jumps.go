package route

import (
	"encoding/binary"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// Jump is the Arc of a hop that leads straight to its Node, along no edge. It is below
// every value that the solver gives an Arc.
const Jump = solver.Unknown - 1

// EncodeJumps appends the stored form of a straightened route, given the waypoints that it
// visits and the arcs of the route that it came from. A hop that is not one of those arcs is
// stored as the number of the waypoint's arcs plus the node that it leads to.
func EncodeJumps(dst Hops, g *spatial.Graph, nodes, arcs []int32) Hops {
	next := 0 // the first arc that a later hop may be
	for i, to := range nodes[1:] {
		from := nodes[i]
		choice := g.First[from+1] - g.First[from] + to
		for k := next; k < len(arcs); k++ {
			if g.Head[arcs[k]] != to {
				continue
			}
			if next = k + 1; g.Tail(arcs[k]) == from {
				choice = arcs[k] - g.First[from]
			}
			break
		}
		dst = binary.AppendUvarint(dst, uint64(choice))
	}
	return dst
}
