package solver

import (
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// Unknown is the Arc of a [Hop] from a node that a partial field has not reached.
const Unknown = -3

// SetPartial lets the field stop once it knows the routes from its starts, or has it
// solved everywhere again. What a partial field knows is what a whole one does, to
// the bit, and it knows every node on a route that it knows.
//
// It takes time and memory in proportion to an ellipse round the starts and the seed,
// and is repaired only for a change of weight that may matter to the starts. It is still
// solved whole if turns have a cost, or if the ellipse would hold most of the network.
func (f *Field) SetPartial(partial bool) {
	f.partial = partial && !f.network.Turning()
	if !f.partial && f.paged != nil {
		f.redo = true
	}
}

// SetStarts replaces the nodes that a partial field must know with a copy of these.
// They count at once, even for a round that is under way.
func (f *Field) SetStarts(nodes []int32) {
	f.starts = append(f.starts[:0], nodes...)
	if f.paged != nil && !f.Stale() { // otherwise Solve will see to the starts
		f.unknownStart = slices.ContainsFunc(nodes, func(node int32) bool { return !f.Knows(node) })
	}
}

// Knows reports whether the published field has the answer for a node: a route, or
// that there is none. A whole field knows every node once it has been solved. For any
// other node, Hop gives [Unknown] or a route that has become dearer than Cost says.
func (f *Field) Knows(node int32) bool {
	switch p := f.paged; {
	case p == nil:
		return f.published.costs != nil
	case p.holds(node):
		return p.routeIntact(f.network, node)
	}
	return f.paged.provesNoRoute(node)
}

// PartialHops is to a partial field what [Field.Hops] is to a whole one: the quickest way
// to read it. It is valid until Solve next publishes.
type PartialHops struct{ pages []pageRef }

// PartialHops returns the published hops, or false if they are not partial.
func (f *Field) PartialHops() (PartialHops, bool) {
	if f.paged == nil {
		return PartialHops{}, false
	}
	return PartialHops{f.paged.pages}, true
}

// Arc returns the arc of a node's hop, or a negative number if that is no arc.
func (h PartialHops) Arc(node int32) int32 {
	if ref := h.pages[node>>pageShift]; ref.within>>(node&(pageSize-1))&1 != 0 {
		return int32(ref.hops[node&(pageSize-1)])
	}
	return Unknown
}

// tooCheap reports whether an arc has become cheaper for its length than the horizon
// of the paged labels assumes. A route that leaves the horizon could then win.
func (f *Field) tooCheap() bool {
	return f.network.leastCostPerLength() < f.paged.horizon.costPerLength
}

// Reset makes the field a new one, without seeds. Call it on a partial field that is no longer
// needed, so that the network's other fields can reuse its memory.
func (f *Field) Reset() {
	f.dropPages()
	*f = *NewField(f.network)
}

func (f *Field) dropPages() {
	if f.paged != nil {
		f.paged.release(f.network)
		f.paged = nil
	}
}

// scattered reports whether the box round the starts holds over half of a sample of
// the nodes. A partial field would then be nearly whole, and slower to solve.
func (f *Field) scattered() bool {
	const samples = 64
	if len(f.starts) == 0 {
		return false
	}
	points := f.network.graph.Points
	lo, hi := points[f.starts[0]], points[f.starts[0]]
	for _, node := range f.starts {
		p := points[node]
		lo = spatial.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y), Z: min(lo.Z, p.Z)}
		hi = spatial.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y), Z: max(hi.Z, p.Z)}
	}
	inside := 0
	for i := range samples {
		p := points[(2*i+1)*len(points)/(2*samples)]
		inside += oneIf(lo.X <= p.X && p.X <= hi.X && lo.Y <= p.Y && p.Y <= hi.Y && lo.Z <= p.Z && p.Z <= hi.Z)
	}
	return inside > samples/2
}
