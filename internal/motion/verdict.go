package motion

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/solver"
)

// A verdict is what changes of weight have done to one stored route.
type verdict uint8

const (
	unchanged verdict = iota
	hurt              // it must be searched for again
	helped            // it still costs the same, but there may be a cheaper one
)

// check returns the verdict on a stored route and, if that is helped, the route's cost from the
// waypoint ahead. It walks the route, into the worker's arcs, only if cheaper tests cannot clear it.
func (w Walker) check(scratch *worker, p *metric.Profile, changes *weightChanges) (v verdict, rest float64) {
	r, g, ahead := w.stored(), w.world.Graph, w.Waypoint()
	keeps := w.keepsRoute(w.row, w.recheck.upTo)
	if r.kept && !keeps {
		return hurt, 0 // by earlier changes, for all that is known
	}
	r.kept = keeps
	slack := float64(1e-4 * w.world.Extent) // for the rounding of the route's length
	mayCross := changes.around.OnTheWay(g.Points[ahead], g.Points[r.exit], r.rest+slack)
	// It may take a shortcut from either end of the present edge.
	behind, fromAhead, fromBehind := ahead, math.Inf(1), math.Inf(1)
	if w.Arc != none {
		behind = g.Tail(w.Arc)
	}
	if !keeps {
		fromAhead, fromBehind = changes.shortcuts.Bound(ahead, r.exit), changes.shortcuts.Bound(behind, r.exit)
	}
	if !mayCross && min(fromAhead, fromBehind) >= float64(r.costLimit) {
		return unchanged, 0
	}

	scratch.arcs = w.appendStoredArcs(scratch.arcs)
	cost := p.Network.PathCost(solver.Start{Node: behind, Arc: none}, scratch.arcs)
	if r.costLimit, rest = float32(cost*(1+tie)), cost; w.Arc != none {
		rest -= float64(p.Network.Weight(w.Arc))
	}
	switch {
	case math.IsInf(cost, 1) || !keeps && mayCross && slices.ContainsFunc(scratch.arcs, changes.dearer.Has):
		return hurt, 0
	case fromBehind < cost*(1-tie) || fromAhead < rest*(1-tie):
		return helped, rest
	}
	return unchanged, 0
}

// takeShortcut gives a particle whose route may be helped the cheapest one, without a search. It
// fails if the shortcuts know only a bound. Routes to a goal's targets are left to searches, which
// break ties in the same way whoever else is in the scene.
func (m *mover) takeShortcut(p *metric.Profile, shortcuts *route.Shortcuts, rest float64) bool {
	r, ahead, ways := m.stored(), m.Waypoint(), m.approaches(p)
	inexact := func(way approach) bool { return !shortcuts.Exact(way.Node) }
	if !m.Goal(m.row).OwnTargets || m.world.AttachToEdge || r.queued || r.copied || m.particles.Pending.Rows[m.row] != 0 ||
		ways.count == 0 || ways.list[0].Node != ahead || slices.ContainsFunc(ways.list[:ways.count], inexact) {
		return false
	}
	start, _ := ways.cheapest(func(from solver.Start) float64 {
		if from.Node == ahead {
			return min(shortcuts.Bound(ahead, r.exit), rest)
		}
		return shortcuts.Bound(from.Node, r.exit)
	})
	if start.Node == ahead && shortcuts.Bound(ahead, r.exit) >= rest {
		return true // only going back would gain, and that costs more than it saves
	}
	m.worker.arcs, r.short = shortcuts.AppendArcs(m.worker.arcs[:0], start.Node, r.exit), m.Flags.Has(particle.Partial)
	m.takeRoute(m.groupOf(m.row), start, r.exit)
	m.hops, r.checked = r.hops, m.recheck.upTo
	m.measureRoute()
	return true
}
