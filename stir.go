package throng

import (
	"bytes"
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// A change seldom matters to most particles. One that follows a field takes the
// new hops at its next corner, and need only be looked at now if it might do
// better to turn round. This file finds those few.

// suspectArc marks an arc, and its zone in a watch.
func (e *Engine) suspectArc(arc int32, zones *watch) {
	e.suspects.add(arc)
	zones[arc>>e.atlas.zoneShift] = 1
}

// suspect marks the arcs at the waypoints where a field changed. An arc that is
// its tail's hop needs no mark: turning round on it cannot pay.
func (e *Engine) suspect(p *plan, nodes []int32, all bool) {
	g, zones, turning := e.world.graph, &p.squad.goal.watch, p.squad.profile.network.Turning()
	if !all {
		for _, node := range nodes {
			for arc := g.First[node]; arc < g.First[node+1]; arc++ {
				if turning || p.field.Hops()[node].Arc != arc {
					e.suspectArc(arc, zones)
				}
				if turning || p.field.Hops()[g.Head[arc]].Arc != g.Twin[arc] {
					e.suspectArc(g.Twin[arc], zones)
				}
			}
		}
		return
	}
	for zone := range unserved {
		zones[zone] = 1
	}
	e.treeArcs = sized(e.treeArcs, len(e.suspects))
	clear(e.treeArcs)
	if !turning {
		for _, hop := range p.field.Hops() {
			if hop.Arc >= 0 {
				e.treeArcs.add(hop.Arc)
			}
		}
	}
	for i, word := range e.treeArcs {
		e.suspects[i] |= ^word
	}
}

// stir marks as pending the particles that the changes may matter to.
func (e *Engine) stir(ctx context.Context) error {
	ctx, timer := e.begin(ctx, "route", &e.stats.Route)
	defer timer.stop()
	if slices.ContainsFunc(e.plans[1:], func(p *plan) bool { return p.squad.stirred }) {
		var touched watch
		for _, p := range e.profiles {
			for _, arc := range p.touched {
				e.suspectArc(arc, &touched)
				e.suspectArc(e.world.graph.Twin[arc], &touched)
			}
			slices.Sort(p.touched)
		}
		e.watchZones(&touched)
		e.anyPending = true
		if err := e.inShards(ctx, e.store.Live(), soa.ShardSize, e.stirRows); err != nil {
			return err
		}
		clear(e.suspects)
		for _, g := range e.goals {
			g.watch = watch{} // only now: a cancelled pass is made again
		}
	}
	for _, p := range e.plans[1:] {
		p.squad.stirred, p.squad.published, p.squad.retargeted = false, false, false
	}
	for _, p := range e.profiles {
		p.touched, p.cheaper = p.touched[:0], p.cheaper[:0]
	}
	return nil
}

func (e *Engine) stirRows(w *worker, lo, hi int) {
	if !e.trip.Attached() && bytes.IndexByte(e.pending.Rows[lo:hi], 0) < 0 {
		return // all are pending already
	}
	cursors, suspects, rows, count := e.cursor.Rows, e.suspects, e.watchedRows(w, lo, hi), 0
	for _, row := range rows {
		// No bound can clear a racer, and other goals' suspects must not decide for it.
		if c := &cursors[row]; c.plain() && c.arc != none && (e.race == nil || e.goalOf(int(row)).mode != ModeCourse) {
			rows[count] = row
			count += suspects.bit(c.arc)
		} else if e.disturbed(w, int(row)) {
			e.pending.Rows[row] = 1
		}
	}
	for batch := range slices.Chunk(rows[:count], turnBatch) {
		e.stirSuspects(batch)
	}
}

// stirSuspects clears most suspects by a bound that needs little memory read. The
// loads come in short loops, so that their cache misses overlap.
func (e *Engine) stirSuspects(rows []int32) {
	g, cursors := e.world.graph, e.cursor.Rows
	var backs [turnBatch]solver.Start
	var passed [turnBatch]float32 // a share of the edge that is surely behind
	for i, row := range rows {
		c := &cursors[row]
		backs[i].Arc = g.Twin[c.arc]
		if c.rate > 0 && c.to < e.atlas.waypoints && !e.avoiding() {
			passed[i] = 1 - (e.legs.Due.Rows[row]-float32(e.clock.to))*c.rate/g.Length[c.arc]
		}
	}
	for i := range rows {
		backs[i].Node = g.Head[backs[i].Arc]
	}
	for i, row := range rows {
		c := &cursors[row]
		p := e.plans[c.plan]
		if p.squad != nil && !p.squad.stirred {
			continue // the marks are another squad's
		}
		if !p.solved || !p.goesOn(solver.Start{Node: e.atlas.waypoint(*c), Arc: c.arc}, backs[i], passed[i]) {
			e.pending.Rows[row] = 1
		}
	}
}

// goesOn reports whether going on along an edge surely has a route, and costs no
// more than going back.
func (p *plan) goesOn(on, back solver.Start, passed float32) bool {
	profile := p.squad.profile
	cost, saved := float64(profile.network.Weight(on.Arc))+p.field.Cost(on), 0.0
	if passed > 0.01 {
		// Going on saves that share of the distance term, and going back pays it.
		saved = float64(2 * float64(passed-0.01) * float64(profile.baked.Distance(on.Arc)))
	}
	return cost <= math.MaxFloat64 && cost-saved <= p.field.Cost(back)*(1+tie/4)
}

func (e *Engine) disturbed(w *worker, row int) bool {
	c, s := e.cursor.Rows[row], e.squadOf(row)
	switch {
	case !s.stirred:
		return false
	case c.flags&arrived != 0:
		return s.retargeted
	case c.flags&stored != 0:
		t := &e.trip.Rows[row]
		t.stale = t.stale || e.routeSuffers(w, row, s.profile)
		return t.stale || s.retargeted || c.flags&(noPath|partial|searching) != 0 || c.phase != toWaypoint
	}
	return true
}

// maxShortcuts is how many cheaper arcs are each tried against a stored route.
// With more, searching again costs less.
const maxShortcuts = 16

// routeSuffers reports whether a stored route may no longer be the cheapest.
func (e *Engine) routeSuffers(w *worker, row int, p *profile) bool {
	c, t, g := e.cursor.Rows[row], &e.trip.Rows[row], e.world.graph
	if len(p.touched) == 0 || c.phase != toWaypoint {
		return false
	}
	if len(p.cheaper) > maxShortcuts || t.reversed {
		return true
	}
	ahead := e.atlas.waypoint(c)
	from := ahead
	w.arcs = w.arcs[:0]
	if c.arc != none {
		from, w.arcs = g.Tail(c.arc), append(w.arcs, c.arc)
	}
	w.arcs = decodeRoute(w.arcs, g, ahead, t.route[t.read:])
	for _, arc := range w.arcs {
		if _, touched := slices.BinarySearch(p.touched, arc); touched {
			return true
		}
	}
	if len(p.cheaper) == 0 {
		return false
	}
	n := p.network
	cost := n.PathCost(solver.Start{Node: from, Arc: none}, w.arcs)
	return slices.ContainsFunc(p.cheaper, func(arc int32) bool {
		lead := min(n.LowerBound(from, g.Tail(arc)), n.LowerBound(ahead, g.Tail(arc)))
		return g.Twin[arc] == c.arc || lead+float64(n.Weight(arc))+n.LowerBound(g.Head[arc], t.exit) <= cost
	})
}
