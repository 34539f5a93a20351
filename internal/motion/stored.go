package motion

import (
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/spatial"
)

// A storedRoute is what a particle needs when no field can guide it: it has a target of
// its own, or one of very many, or walks backwards, or stops short.
type storedRoute struct {
	ownTarget spatial.Vec

	hops route.Hops
	rest float64 // the length from the present leg's end to the exit
	read int32   // how many bytes of the hops have been taken
	exit int32
	// exitRange is how far from its own target a change may give it another exit.
	exitRange float32

	// What Recheck knows of the route.
	costLimit float32 // a cost that the rest is not above
	checked   uint32  // how many changes of weight it has been checked against
	kept      bool    // it has ignored some of those
	copied    bool    // it was copied from a field, in order to ignore them

	// The route that it has asked for.
	wanted int32  // its exit or, with a source, its entry; none if no route is wanted
	source uint16 // the field to copy it from, or 0 to search
	short  bool   // it will be Partial
	queued bool   // the queue has a request for this particle

	home         int32 // the first entry of an inverted particle, or none
	missed       int32 // the key of the target that a Partial route comes nearest
	hasOwnTarget bool
	reversed     bool // the route runs against its edges
	straight     bool // its hops may be jumps, and so cannot be read as arcs
	stale        bool // the route may not be the cheapest any more
}

// left returns the hops that have not been taken.
func (r *storedRoute) left() route.Hops { return r.hops[r.read:] }

// appendStoredArcs appends the present edge, if any, and the rest of the stored route.
func (w *Walker) appendStoredArcs(arcs []int32) []int32 {
	if w.Arc != none {
		arcs = append(arcs, w.Arc)
	}
	return w.hops.AppendArcs(arcs, w.world.Graph, w.Waypoint())
}

// storeArcs replaces the hops of a route.
func (mo *Motion) storeArcs(w *worker, r *storedRoute, arcs []int32) {
	w.hops = route.Encode(w.hops[:0], mo.world.Graph, arcs)
	mo.storeHops(r, w.hops)
}

func (mo *Motion) storeHops(r *storedRoute, hops route.Hops) {
	r.hops, r.read = append(mo.routeStore.Exchange(r.hops, len(hops)), hops...), 0
}

// ForgetRoute frees a particle's stored route, and keeps its own target.
func (mo *Motion) ForgetRoute(row int) {
	if !mo.routes.Attached() {
		return
	}
	r, fresh := &mo.routes.Rows[row], mo.routes.Default
	mo.routeStore.Exchange(r.hops, 0)
	fresh.ownTarget, fresh.hasOwnTarget, fresh.queued = r.ownTarget, r.hasOwnTarget, r.queued
	*r = fresh
	if mo.joints.Attached() {
		mo.joints.Rows[row] = mo.joints.Default
	}
}

// SetOwnTarget gives a particle a target of its own, and reports whether that is a change.
func (mo *Motion) SetOwnTarget(row int, at spatial.Vec) (changed bool) {
	mo.routes.Attach(&mo.particles.Store)
	r := &mo.routes.Rows[row]
	changed = !r.hasOwnTarget || r.ownTarget != at
	r.ownTarget, r.hasOwnTarget = at, true
	return changed
}

// ClearOwnTarget takes away a particle's own target, and reports whether it had one.
func (mo *Motion) ClearOwnTarget(row int) (changed bool) {
	if changed = mo.routes.At(row).hasOwnTarget; changed {
		mo.routes.Rows[row].hasOwnTarget = false
	}
	return changed
}

// RouteBytes returns the memory that is held for stored routes, besides their column.
func (mo *Motion) RouteBytes() int { return mo.routeStore.Bytes() }
