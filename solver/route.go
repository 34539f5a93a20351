package solver

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// End is the Arc of a [Hop] at which a route ends.
const End = -2

// A Start is where a route begins: a node, and the arc by which it was reached
// or spatial.None. The arc matters only where turns have a cost.
type Start struct{ Node, Arc int32 }

// A Seed is a way for a route to end. Of equally cheap seeds, the earlier wins.
type Seed struct {
	// Node is where the route ends.
	Node int32
	// Arc is spatial.None, or a gate: an arc that leaves Node and that the route
	// takes last. The turn onto a gate is paid, but not its weight.
	Arc int32
	// Cost is added to the route. It is 0 or more.
	Cost float64
}

// A Hop is the next step of a route: an arc and its head. If Arc is [End], the
// route ends here and Node is the number of its seed. If Arc is spatial.None,
// there is no route. Only a partial field has hops whose Arc is [Unknown].
type Hop struct{ Arc, Node int32 }

var noHop = Hop{spatial.None, spatial.None}

// before is the order that breaks ties: seeds by number, then arcs by number.
func (h Hop) before(other Hop) bool {
	return h.Arc < other.Arc || h.Arc == other.Arc && h.Node < other.Node
}

// unreached is the cost of a state without a route. It is finite so that a
// barred arc's offer, which is infinite, does not tie with it.
const unreached = math.MaxFloat64

// labels hold the best route known from each state of a network.
type labels struct {
	costs []float64 // by state
	hops  []Hop     // by Network.slot of the state
}

// strictlyAbove returns the cost of a hop that leads to a route costing rest: sum, or
// the next number after rest if the hop would otherwise be free. Free hops could form
// a cycle.
func strictlyAbove(sum, rest float64) float64 {
	if sum > rest {
		return sum
	}
	return math.Float64frombits(math.Float64bits(rest) + 1)
}

// reported returns a label's cost as callers see it.
func reported(cost float64) float64 {
	switch {
	case cost == unreached:
		return math.Inf(1)
	case cost < 0x1p-1000: // nothing but free hops
		return 0
	}
	return cost
}
