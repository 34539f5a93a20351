package motion

import (
	"bytes"
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// A change seldom matters to most particles. One that follows a field takes the new hops
// at its next corner, and need only be looked at now if it might do better to turn round.
// This file finds those few: first by zone, then by arc, and then by a bound on the costs.

// markField marks as dirty the arcs at the waypoints where a field changed. An arc that is
// its tail's own hop needs no mark, since turning round on it cannot pay.
func (mo *Motion) markField(p route.Publication) {
	d, g, hops := &mo.dirty, mo.world.Graph, p.Field.Hops()
	zones, turning := d.watchOf(p.Field.Group.Goal.Index()), p.Field.Group.Profile.Network.Turning()
	if !p.All && len(p.Nodes) == 0 {
		return
	}
	// A partial field has so few followers that checking them all is quicker than marking.
	if !p.All && hops != nil {
		for _, node := range p.Nodes {
			for arc := g.First[node]; arc < g.First[node+1]; arc++ {
				if turning || hops[node].Arc != arc {
					d.mark(arc, zones)
				}
				if turning || hops[g.Head[arc]].Arc != g.Twin[arc] {
					d.mark(g.Twin[arc], zones)
				}
			}
		}
		return
	}
	for zone := range awaitingField {
		zones[zone] = 1
	}
	if d.allArcs {
		return
	}
	d.allArcs = turning || hops == nil
	d.treeArcs = slice.Resize(d.treeArcs, len(d.arcs))
	clear(d.treeArcs)
	if !turning {
		for _, hop := range hops {
			if hop.Arc >= 0 {
				d.treeArcs.Add(hop.Arc)
			}
		}
	}
	for i, word := range d.treeArcs {
		d.arcs[i] |= ^word
	}
}

// InvalidateRoutes marks as pending the particles that the groups' news may matter to. If
// ctx ends it must be called again, before the news is cleared.
func (mo *Motion) InvalidateRoutes(ctx context.Context) error {
	if !slices.ContainsFunc(mo.router.Groups, func(g *route.Group) bool { return g.News.Has(route.Changed) }) {
		return nil
	}
	var touched watch
	for _, p := range mo.metric.Profiles {
		for _, arc := range p.Touched {
			mo.dirty.mark(arc, &touched)
			mo.dirty.mark(mo.world.Graph.Twin[arc], &touched)
		}
		slices.Sort(p.Touched)
	}
	mo.watchZones(&touched)
	mo.particles.AnyPending = true
	if err := mo.inShards(ctx, mo.particles.Live(), soa.ShardSize, mo.invalidateRows); err != nil {
		return err
	}
	clear(mo.dirty.arcs)
	mo.dirty.allArcs = false
	clear(mo.dirty.watches)
	return nil
}

func (mo *Motion) invalidateRows(w *worker, lo, hi int) {
	p := mo.particles
	if !mo.routes.Attached() && bytes.IndexByte(p.Pending.Rows[lo:hi], 0) < 0 {
		return // all are pending already, and none has a stored route to mark as stale
	}
	cursors, dirtyArcs, rows, count := p.Cursors.Rows, mo.dirty.arcs, mo.watchedRows(w, lo, hi), 0
	for _, row := range rows {
		// A racer may pass a checkpoint on the way back, which the field's costs do not show,
		// so it is always planned again. The dirty arcs are shared by all goals, and using them
		// here would make its route depend on what other goals did.
		if c := &cursors[row]; c.Plain() && c.Arc != none && !mo.Racing(int(row)) {
			rows[count] = row
			count += dirtyArcs.Bit(c.Arc)
		} else if mo.affected(w, int(row)) {
			p.Pending.Rows[row] = 1
		}
	}
	for batch := range slices.Chunk(rows[:count], laneSize) {
		mo.checkTurningRound(batch)
	}
}

// checkTurningRound marks as pending those of some field followers who may be better off
// going back. It clears most of them by a bound that needs little memory read. The loads
// come in short loops, so that their cache misses overlap.
func (mo *Motion) checkTurningRound(rows []int32) {
	p, g, points := mo.particles, mo.world.Graph, mo.world.Points
	cursors := p.Cursors.Rows
	var backs [laneSize]solver.Start
	var passed [laneSize]float32 // a share of the edge that is surely behind
	for i, row := range rows {
		c := &cursors[row]
		backs[i].Arc = g.Twin[c.Arc]
		if c.Rate > 0 && !points.IsSample(c.To) && !mo.steered {
			passed[i] = 1 - (p.Legs.Due.Rows[row]-float32(p.Clock.To))*c.Rate/g.Length[c.Arc]
		}
	}
	for i := range rows {
		backs[i].Node = g.Head[backs[i].Arc]
	}
	for i, row := range rows {
		c := &cursors[row]
		f := mo.router.Fields[c.Field]
		if f.Group != nil && !f.Group.News.Has(route.Changed) {
			continue // another group made its arc dirty
		}
		if !f.Solved() || !goesOn(f, solver.Start{Node: points.Waypoint(c.To, c.Arc), Arc: c.Arc}, backs[i], passed[i]) {
			p.Pending.Rows[row] = 1
		}
	}
}

// goesOn reports whether going on along an edge surely has a route, and costs no more than
// going back.
func goesOn(f *route.FlowField, on, back solver.Start, passed float32) bool {
	profile := f.Group.Profile
	cost, saved := float64(profile.Network.Weight(on.Arc))+f.Cost(on), 0.0
	if passed > 0.01 {
		// Going on saves that share of the distance term, and going back pays it.
		saved = float64(2 * float64(passed-0.01) * float64(profile.Baked.Distance(on.Arc)))
	}
	return cost <= math.MaxFloat64 && f.Knows(back.Node) && cost-saved <= f.Cost(back)*(1+tie/4)
}

// affected reports whether its group's news may matter to a particle that is not plainly
// following a field.
func (mo *Motion) affected(w *worker, row int) bool {
	c, group := mo.particles.Cursors.Rows[row], mo.groupOf(row)
	switch {
	case !group.News.Has(route.Changed):
		return false
	case c.Flags.Has(particle.Arrived):
		return group.News.Has(route.Retargeted)
	case c.Flags.Has(particle.Stored):
		r := &mo.routes.Rows[row]
		// A reversed route may run against one-way edges, whose weights a door does not change.
		r.stale = r.stale || r.reversed || mo.routeSuffers(w, row, group.Profile)
		return r.stale || group.News.Has(route.Retargeted) ||
			c.Flags.Has(particle.NoPath|particle.Partial|particle.Searching) || c.Phase != particle.ToWaypoint
	}
	return true
}

// maxShortcuts is how many cheaper arcs are each tried against a stored route. With more,
// searching again costs less.
const maxShortcuts = 16

// routeSuffers reports whether a stored route may no longer be the cheapest.
func (mo *Motion) routeSuffers(w *worker, row int, p *metric.Profile) bool {
	walker, g := mo.Walker(row), mo.world.Graph
	if len(p.Touched) == 0 || walker.Phase != particle.ToWaypoint {
		return false
	}
	if len(p.Cheaper) > maxShortcuts {
		return true
	}
	ahead := walker.Waypoint()
	from := ahead
	if walker.Arc != none {
		from = g.Tail(walker.Arc)
	}
	w.arcs = walker.appendStoredArcs(w.arcs[:0])
	for _, arc := range w.arcs {
		if _, touched := slices.BinarySearch(p.Touched, arc); touched {
			return true
		}
	}
	if len(p.Cheaper) == 0 {
		return false
	}
	n := p.Network
	cost := n.PathCost(solver.Start{Node: from, Arc: none}, w.arcs)
	return slices.ContainsFunc(p.Cheaper, func(arc int32) bool {
		lead := min(n.LowerBound(from, g.Tail(arc)), n.LowerBound(ahead, g.Tail(arc)))
		return g.Twin[arc] == walker.Arc || lead+float64(n.Weight(arc))+n.LowerBound(g.Head[arc], walker.stored().exit) <= cost
	})
}
