package motion

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/taut"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/solver"
)

// A straightened path jumps from one waypoint to a later one that is in sight. On such a leg
// the cursor has no arc, as on the walk to an entry. A field's jumps are worked out as they
// are wanted and shared by its followers; a stored route's are found once, with the route.

// A tautField is a flow field as package taut sees it. Its ends are numbered as its seeds are.
type tautField struct {
	*route.FlowField
	world *world.World
	legs  route.Memo
}

func (f *tautField) Edge(node int32) taut.Leg {
	hop := f.Hop(solver.Start{Node: node, Arc: none})
	if hop.Arc >= 0 {
		return f.Group.Profile.Leg(hop.Arc)
	}
	ground, last := f.Group.Profile.Ground(node), taut.Leg{To: ^hop.Node, Rate: taut.Fixed}
	if f.Group.Goal.Target(f.Ending(hop).Target) == nil {
		return last // under a budget, the field may still lead to a target that is gone
	}
	return ground.OffGraph(ground.Points[node], f.End(last).Nearest(ground.Points[node]), last.To)
}

func (f *tautField) Cost(node int32) float64 {
	return f.FlowField.Cost(solver.Start{Node: node, Arc: none})
}

func (f *tautField) End(last taut.Leg) taut.End {
	if t := f.Group.Goal.Target(f.Ending(solver.Hop{Arc: solver.End, Node: ^last.To}).Target); t != nil {
		return endOf(f.world, t)
	}
	return taut.End{}
}

func endOf(w *world.World, t *route.Target) taut.End {
	if t.IsLine() {
		return taut.End{A: w.Up.Ground(w.Local(t.Line[0])), B: w.Up.Ground(w.Local(t.Line[1]))}
	}
	at := w.Up.Ground(w.Local(t.At))
	return taut.End{A: at, B: at}
}

func (f *tautField) Recall(node int32) (taut.Leg, bool) {
	bits, known := f.legs.Table(len(f.world.Graph.Points)).Get(node)
	return taut.Leg{To: int32(bits), Rate: math.Float32frombits(uint32(bits >> 32))}, known
}

func (f *tautField) Remember(node int32, leg taut.Leg) {
	f.legs.Table(len(f.world.Graph.Points)).Put(node, uint64(math.Float32bits(leg.Rate))<<32|uint64(uint32(leg.To)))
}

// straightHop is Hop on the straightened field.
func (f *tautField) straightHop(from solver.Start) solver.Hop {
	hop, ground := f.Hop(from), f.Group.Profile.Ground(from.Node)
	if hop.Arc < 0 || ground == nil {
		return hop
	}
	switch leg := ground.Next(f, from.Node); {
	case leg.Last():
		return solver.Hop{Arc: solver.End, Node: ^leg.To}
	case leg.To != hop.Node:
		return solver.Hop{Arc: route.Jump, Node: leg.To}
	}
	return hop
}

// straightenRoute replaces the hops of the route that was just stored, whose arcs the worker
// still has, by those of its taut path. It returns where that begins.
func (m *mover) straightenRoute(profile *metric.Profile, start solver.Start) solver.Start {
	r, w, g := m.stored(), m.worker, m.world.Graph
	exit := profile.Ground(start.Node).Points[r.exit]
	end := taut.End{A: exit, B: exit}
	if t := m.Goal(m.row).Target(m.target); m.bridges() && t != nil && t.IsLine() {
		end = endOf(m.world, t)
	} else if at, ok := m.bridgeEnd(); ok && m.bridges() {
		end = endOf(m.world, &route.Target{At: at})
	}
	var from *taut.Point
	if start.Arc == none && !m.snaps() {
		from = new(taut.Point(m.world.Up.Ground(m.at)))
	}
	if w.bends = profile.AppendBends(w.bends[:0], &w.path, from, start.Node, w.arcs, end); !m.bridges() || len(w.bends) == 0 {
		w.bends = slices.Compact(append(w.bends, r.exit)) // a cursor needs a waypoint, even if cutToSight skips it
	}
	w.hops = route.EncodeJumps(w.hops[:0], g, w.bends, w.arcs)
	m.storeHops(r, w.hops)
	r.straight, r.exit, start.Node = true, w.bends[len(w.bends)-1], w.bends[0]
	return start
}

// leaveStraightPath makes a particle begin its next route afresh, from where it is. The end
// of a jump or of a long bridge may be far off, and a door may have closed on the way there.
func (m *mover) leaveStraightPath(p *metric.Profile) {
	if m.Phase == particle.Unplaced {
		return
	}
	if m.Flags &^= particle.Stored; m.Phase == particle.ToWaypoint && m.Arc != none && !m.besideEdge() {
		return
	}
	if entry := p.Entry(m.world.Global(m.at)); entry != m.To || !m.mayStayOnBridge() {
		m.Phase, m.To, m.Arc, m.Flags = particle.ToWaypoint, entry, none, m.Flags&^particle.Split
	}
}

// mayStayOnBridge reports whether a particle is on its bridge, with a clear way to a target that has
// not moved. If every change sent it back to its exit, frequent ones would keep it from ever arriving.
func (m *mover) mayStayOnBridge() bool {
	if m.Phase != particle.OnBridge || m.To == none {
		return false
	}
	target, ok := m.bridgeEnd()
	end := m.world.Local(target)
	return ok && end == m.particles.Legs.End.At(m.row) && m.world.Walkable(m.at, end, 0)
}

// besideEdge reports whether a particle is off its cursor's edge, where a crowd has left it.
// The edge then says nothing about the walls in its way.
func (m *mover) besideEdge() bool {
	if m.steered {
		return false
	}
	g, points := m.world.Graph, m.world.Points
	tail, head := points.At(g.Tail(m.Arc)), points.At(g.Head[m.Arc])
	return geom.Distance(tail, m.at)+geom.Distance(m.at, head) > 1.001*geom.Distance(tail, head)
}

// cutToSight pulls a particle's path taut from where it is, so that it need not go by its entry.
func (m *mover) cutToSight() {
	if !m.straightens() || m.Phase != particle.ToWaypoint || m.Arc != none || !m.Routed() || m.Flags.Has(particle.Searching) {
		return
	}
	f, from := &m.guide().taut, m.world.Up.Ground(m.at)
	ground := f.Group.Profile.Ground(m.To)
	leg := ground.OffGraph(from, ground.Points[m.To], m.To)
	ahead := m.Walker
	ahead.Phase, ahead.bridgeFrom, ahead.bridgeKnown = particle.OnBridge, m.at, true
	switch {
	case m.Flags.Has(particle.Stored):
		// Only the bridge is left to look at: the rest was pulled taut when the route was found.
		if len(m.hops) > 0 || !m.bridges() {
			return
		}
		if _, ok := ahead.bridgeEnd(); ok && ground.Skips(from, leg, m.world.Up.Ground(ahead.LegEnd())) {
			m.Walker = ahead
		}
	case !f.Solved() || math.IsInf(f.Cost(m.To), 1):
	default:
		if leg = ground.Pull(f, from, leg, math.Inf(1)); !leg.Last() {
			m.To = leg.To
			return
		}
		if end := f.Ending(solver.Hop{Arc: solver.End, Node: ^leg.To}); !end.Lapsed && f.Group.Goal.Target(end.Target) != nil {
			ahead.target = end.Target
			m.Walker = ahead
		}
	}
}

// skipJumps goes to the last waypoint of a straightened path.
func (w *Walker) skipJumps() {
	for w.nextEdge() {
	}
}

// straightRoute is Route for a straightened path. Its waypoints are those that it bends at,
// and a leg that is no edge costs what the ground under it does.
func (w Walker) straightRoute() Route {
	w.To = w.Waypoint() // it may be finishing a curve from before straightening began
	r := Route{Found: true, Partial: w.Flags.Has(particle.Partial), Graph: w.world.LayerOf(w.To)}
	profile := w.guide().Group.Profile
	ground, at := profile.Ground(w.To), w.PathPoint(w.row)
	for more := true; more; more = w.Next() {
		end := w.LegEnd()
		length := geom.Distance(at, end)
		if w.Phase == particle.ToWaypoint {
			r.Waypoints = append(r.Waypoints, w.world.ID(w.To))
		}
		if w.Phase == particle.ToWaypoint && w.Arc != none {
			r.Cost += profile.CostOfRest(w.Arc, max(float64(w.world.Graph.Length[w.Arc])-length, 0), length)
		} else {
			r.Cost += profile.CostAcross(ground, at, end)
		}
		r.Length, at = r.Length+length, end
	}
	r.Target, r.End = w.targetID(), w.world.Global(at)
	return r
}

// hasJumps reports whether the particle's stored route was straightened. It may have been so
// before the last wall went.
func (w *Walker) hasJumps() bool { return w.Flags.Has(particle.Stored) && w.stored().straight }

// straightens reports whether paths are straightened, which takes walls. On a mesh they follow
// its chords instead, which are arcs like any other.
func (mo *Motion) straightens() bool {
	return mo.settings.Straighten && mo.world.Survey() != nil && !mo.world.HasMesh()
}
