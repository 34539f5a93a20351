package route

import (
	"slices"

	"github.com/throng-sim/throng/solver"
)

// A FlowField gives the next hop from anywhere towards a group's targets. Any number
// of goroutines may read it between updates.
type FlowField struct {
	Group *Group
	Index uint16
	// Epoch changes whenever the end of a route may have, and Revision whenever any hop
	// may have too. They tell that what was measured along the field is out of date.
	Epoch, Revision uint32

	field   *solver.Field // nil for a placeholder, and while it is out of use
	round   round
	partial bool // it need not be solved beyond its starts
	queued  bool // for a budget
	// endings go one for one with the seeds that the published hops lead to. They are
	// nil until the field is first solved.
	endings   []Ending
	exitsFrom map[int32][]int // those that have an Exit, by its arc's tail
	// everPublished is true once particles may be following the field.
	everPublished bool

	exits   Memo // by state: the last arc of the route
	repeats Memo // by arc: the last arc of a run that has no length
}

// An Ending is what a route does after its last waypoint.
type Ending struct {
	Target int32 // a target's key, or a checkpoint
	Gate   int32 // the arc through a directional checkpoint, or none
	exit   int32 // that last waypoint
	// Lapsed is set while a budget keeps old hops in use, and the target has another exit
	// by now. A bridge from this one could cross anything, so nobody may take it.
	Lapsed bool
	Exit   Exit
}

// reset takes the field out of use, and frees its memory.
func (f *FlowField) reset() {
	if f.field != nil {
		f.field.Reset()
	}
	*f = FlowField{Group: f.Group, Index: f.Index, Epoch: f.Epoch + 1, Revision: f.Revision + 1, everPublished: f.everPublished}
}

// Solved reports whether the field has hops. Under a budget they may be old ones.
func (f *FlowField) Solved() bool { return f.endings != nil }

// Stale reports whether the field has work to do, so that its hops may be old ones.
func (f *FlowField) Stale() bool {
	return f.field != nil && f.Group.Active && (f.round.reseeded || len(f.round.asked) > 0 || f.field.Stale())
}

// Hop returns the first hop from a start. The field must be Solved.
func (f *FlowField) Hop(from solver.Start) solver.Hop { return f.field.Hop(from) }

// Hops returns all hops: by node or, with turn costs, by the arc arrived by. It returns
// nil if the field does not know them all.
func (f *FlowField) Hops() []solver.Hop { return f.field.Hops() }

// PartialHops returns the hops of a field that does not know them all, or else false.
func (f *FlowField) PartialHops() (solver.PartialHops, bool) { return f.field.PartialHops() }

// Cost returns the cost from a start, or +Inf if it knows no route.
func (f *FlowField) Cost(from solver.Start) float64 { return f.field.Cost(from) }

// Ending returns what follows a hop whose Arc is solver.End.
func (f *FlowField) Ending(last solver.Hop) Ending { return f.endings[last.Node] }

// markLapsed finds the endings that the field's next round will not have.
func (f *FlowField) markLapsed() {
	wanted := f.round.wanted
	var isWanted map[Ending]bool // made only if the seeds have changed
	for i := range f.endings {
		end := &f.endings[i]
		if end.Lapsed = false; i < len(wanted) && *end == wanted[i] {
			continue
		}
		if isWanted == nil {
			isWanted = make(map[Ending]bool, len(wanted))
			for _, one := range wanted {
				isWanted[one] = true
			}
		}
		end.Lapsed = !isWanted[*end]
	}
}

// HoldsFrom reports whether the route from a start is still open, and still ends at an
// exit. That can fail only for old hops.
func (f *FlowField) HoldsFrom(start solver.Start) bool {
	if !f.Stale() {
		return true
	}
	hop := f.Hop(start)
	for hop.Arc >= 0 && f.Group.Profile.Open(hop.Arc) {
		hop = f.Hop(After(hop))
	}
	return hop.Arc == solver.End && !f.Ending(hop).Lapsed
}

// leadsTo reports whether a one-target field has been solved for that target.
func (f *FlowField) leadsTo(key int32) bool {
	return !slices.ContainsFunc(f.endings, func(end Ending) bool { return end.Target != key })
}

// After returns the state that a hop leads to.
func After(hop solver.Hop) solver.Start { return solver.Start{Node: hop.Node, Arc: hop.Arc} }

// AppendArcs appends the route from a start, and returns its last state too.
func (f *FlowField) AppendArcs(arcs []int32, from solver.Start) ([]int32, solver.Start) {
	return appendArcs(arcs, f.field, from)
}

func appendArcs(arcs []int32, f *solver.Field, from solver.Start) ([]int32, solver.Start) {
	for hop := f.Hop(from); hop.Arc >= 0; hop = f.Hop(from) {
		arcs, from = append(arcs, hop.Arc), After(hop)
	}
	return arcs, from
}

// Exit returns the last state of the route from a start. It remembers the answer for
// every state on the way, so that a moving target does not cost each particle a walk
// of its whole route.
func (f *FlowField) Exit(from solver.Start) solver.Start {
	first := f.Hop(from)
	if first.Arc < 0 {
		return from
	}
	if len(f.endings) == 1 && !f.Group.Profile.Network.Turning() {
		return solver.Start{Node: f.endings[0].exit, Arc: none}
	}
	return After(f.lastHop(first, &f.exits, func(int32) bool { return true }))
}

// PastRepeats returns the last of a run of hops that have no length, given the first.
// Copies of one point are joined in a chain, which each particle would otherwise walk.
func (f *FlowField) PastRepeats(first solver.Hop) solver.Hop {
	if f.field.Stale() {
		return first // one of the run may have been closed
	}
	lengths := f.Group.router.world.Graph.Length
	return f.lastHop(first, &f.repeats, func(arc int32) bool { return lengths[arc] == 0 })
}

// lastHop follows the field from a hop for as long as its arcs pass a test, and
// returns the last hop that does. The memo holds that hop's arc, by state.
func (f *FlowField) lastHop(first solver.Hop, memo *Memo, passes func(arc int32) bool) solver.Hop {
	known, byArc := memo.Table(f.Group.states()), f.Group.Profile.Network.Turning()
	state := func(hop solver.Hop) int32 {
		if byArc {
			return hop.Arc
		}
		return hop.Node
	}
	last, unknown := first, 0
	for next := f.Hop(After(last)); next.Arc >= 0 && passes(next.Arc); next = f.Hop(After(last)) {
		if arc, ok := known.Get(state(last)); ok {
			last = solver.Hop{Arc: int32(arc), Node: f.Group.router.world.Graph.Head[arc]}
			break
		}
		last, unknown = next, unknown+1
	}
	for hop := first; unknown > 0; hop, unknown = f.Hop(After(hop)), unknown-1 {
		known.Put(state(hop), uint64(last.Arc))
	}
	return last
}
