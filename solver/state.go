package solver

import "github.com/throng-sim/throng/spatial"

// A state is all that the rest of a route depends on. Without turn costs that is
// the node. With them, a node has a state for each arc to arrive by, numbered as
// that arc's twin so that they lie side by side. After all of those comes one
// more for each node, for routes that start there.

// states returns the number of states.
func (n *Network) states() int { return int(n.startState(0)) + len(n.graph.Points) }

// startState returns the state of starting at a node, with no arc behind.
func (n *Network) startState(node int32) int32 {
	if n.Turning() {
		return int32(len(n.inArcs)) + node
	}
	return node
}

// arrivals returns the states that a node has besides its start state.
func (n *Network) arrivals(node int32) (lo, hi int32) {
	if n.Turning() {
		return n.graph.First[node], n.graph.First[node+1]
	}
	return 0, 0
}

// isArrival reports whether a state remembers an arc.
func (n *Network) isArrival(state int32) bool { return state < n.startState(0) }

// after returns the state that taking an arc leads to.
func (n *Network) after(arc int32) int32 {
	if n.Turning() {
		return n.graph.Twin[arc]
	}
	return n.graph.Head[arc]
}

func (n *Network) stateOf(s Start) int32 {
	if n.Turning() && s.Arc != spatial.None {
		return n.after(s.Arc)
	}
	return n.startState(s.Node)
}

func (n *Network) nodeOf(state int32) int32 {
	if n.isArrival(state) {
		return n.graph.Tail(state)
	}
	return state - n.startState(0)
}

// slot returns where a state's hop is kept: callers look it up by arc, not by twin.
func (n *Network) slot(state int32) int32 {
	if n.isArrival(state) {
		return n.graph.Twin[state]
	}
	return state
}

// key returns when a state with this cost must be scanned: the least that it can
// offer another. It is infinite if it can offer nothing.
func (n *Network) key(state int32, cost float64) float64 {
	switch {
	case !n.Turning():
		return cost
	case n.isArrival(state):
		return cost + float64(n.inArcs[state].weight)
	}
	return float64(barred)
}

// hopTo returns the hop that leads to an arrival state.
func (n *Network) hopTo(state int32) Hop {
	arc := n.graph.Twin[state]
	return Hop{arc, n.inArcs[arc].from}
}
