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
	if p.Shifted {
		for _, arc := range p.Steeper {
			d.mark(arc, zones)
		}
		return
	}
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
	for zone := range awaitingField { // every zone that is a place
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
	err := mo.invalidateFollowers(ctx)
	if err == nil {
		mo.noteWeights()
	}
	return err
}

func (mo *Motion) invalidateFollowers(ctx context.Context) error {
	if !slices.ContainsFunc(mo.router.Groups, func(g *route.Group) bool { return g.News.Has(route.Changed) }) {
		return nil
	}
	var touched watch
	mo.dirty.newGround = mo.dirty.newGround[:0]
	for _, p := range mo.metric.Profiles {
		for _, arc := range p.Touched[p.TouchedByPose:] {
			mo.dirty.mark(arc, &touched)
			mo.dirty.mark(mo.world.Graph.Twin[arc], &touched)
		}
		slices.Sort(p.Touched)
		mo.dirty.newGround = append(mo.dirty.newGround, p.OpensNewGround())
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
	race := mo.race.On()
	for _, row := range rows {
		// A racer may pass a checkpoint on the way back, which the field's costs do not show,
		// so it is always planned again. The dirty arcs are shared by all goals, and using them
		// here would make its route depend on what other goals did.
		if c := &cursors[row]; c.Plain() && c.Arc != none && (!race || !mo.Racing(int(row))) {
			rows[count] = row
			count += dirtyArcs.Bit(c.Arc)
		} else if mo.affected(int(row)) {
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
func (mo *Motion) affected(row int) bool {
	c, group := mo.particles.Cursors.Rows[row], mo.groupOf(row)
	switch {
	case !group.News.Has(route.Changed):
		return false
	case c.Flags.Has(particle.Arrived):
		return group.News.Has(route.Retargeted) && !mo.restsInSafety(row, group)
	case c.Flags.Has(particle.Stored):
		return mo.Walker(row).storedAffected(group)
	}
	return true
}

// storedAffected reports whether a particle on a stored route must be planned again at once: its
// present edge or its exit may have changed. The rest of the route is left to Recheck.
func (w Walker) storedAffected(group *route.Group) bool {
	r, p, retargeted := w.stored(), group.Profile, group.News.Has(route.Retargeted)
	// A reversed route may run against one-way edges, whose weights a door does not change.
	// A straightened one may cut across anything that has changed.
	r.stale = r.stale || r.reversed || r.straight || w.straightens() || r.copied && retargeted || w.Phase == particle.ToWaypoint && w.legChanged(p)
	r.stale = r.stale || w.world.AttachToEdge && w.exitChanged(p)
	partial, disturbed := w.Flags.Has(particle.Partial), &w.metric.Disturbed
	switch {
	case r.stale || retargeted || w.Flags.Has(particle.Searching) || w.OffGraph() && !partial:
		return true
	case partial && (w.dirty.newGround[p.Index] || !p.Usable(r.exit) || group.Goal.Raced):
		// A racer is always planned again, since a reopened edge may be the one through its gate.
		return true
	case disturbed.Empty():
		return false
	case w.inverted():
		return true
	case group.Goal.OwnTargets && r.hasOwnTarget:
		return disturbed.Near(r.ownTarget, float64(r.exitRange))
	}
	return partial && group.NearerGround(r.exit, r.missed)
}

// legChanged reports whether the present edge has another weight or, on the way to the entry,
// whether that can no longer be used.
func (w *Walker) legChanged(p *metric.Profile) bool {
	if w.Arc == none {
		return w.To == none || !p.Usable(w.To) ||
			!w.metric.Disturbed.Empty() && !w.world.Walkable(w.PathPoint(w.row), w.world.Points.At(w.To), 0)
	}
	return w.dirty.arcs.Has(w.Arc) && (!p.Open(w.Arc) || !w.keepsRoute(w.row, w.recheck.changes+1) && p.EdgeTouched(w.Arc))
}
