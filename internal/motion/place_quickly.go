package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/soa"
)

// placesQuickly reports whether the settings let new particles go through placeQuickly.
func (mo *Motion) placesQuickly() bool {
	s := &mo.settings
	return s.Placement == SnapToPath && !s.Invert && s.RelativePosition <= 0 &&
		!mo.bodies.Attached() && !mo.steered && !mo.race.On() && !mo.world.AttachToEdge && !mo.traffic.Counting() && mo.traffic.Speeds == nil && !mo.world.HasFloor() && !s.Straighten
}

// prefetchRun is how many rows' cache misses are begun at a time. A processor drops prefetches
// when it has some 20 under way.
const prefetchRun = 8

// placeQuickly treats each entry as a corner, and so spares most new particles a mover. It has the
// stages of the corner pipeline. The rows must be Unplaced. It places those that just follow a
// field, and leaves the rest pending.
func (mo *Motion) placeQuickly(w *worker, all []int32) {
	l, points := &w.lane, mo.world.Points.All
	var room [laneSize]int32
	entries := func(first int, rows []int32) []int32 { return room[first%laneSize:][:len(rows)] }
	for first := 0; first < len(all)+2*cornerBatch; first += cornerBatch {
		if rows, next := l.batch(all, first); rows != nil {
			for lo := 0; lo < len(rows); lo += prefetchRun {
				run := rows[lo:min(lo+prefetchRun, len(rows))]
				mo.enterFields(w, run, next[lo:], entries(first+lo, run))
			}
		}
		if rows, next := l.batch(all, first-cornerBatch); rows != nil {
			mo.hopFromEntries(next, entries(first-cornerBatch, rows))
			pages.PrefetchAt(points, next)
		}
		if rows, next := l.batch(all, first-2*cornerBatch); rows != nil {
			mo.layFirstLegs(rows, next, entries(first-2*cornerBatch, rows))
		}
	}
}

// enterFields makes a cursor at each row's entry, and prefetches what the later stages read there.
func (mo *Motion) enterFields(w *worker, rows []int32, next []particle.Cursor, entries []int32) {
	p, addresses := mo.particles, w.lane.addresses[:len(rows)]
	var group *route.Group
	for i, row := range rows {
		if group == nil || p.Goals.Attached() || p.Kinds.Attached() || p.Radii.Attached() {
			group = mo.groupOf(int(row))
		}
		c := &next[i]
		c.Arc, c.Phase, c.Flags = none, particle.ToWaypoint, 0
		c.To, c.Field, c.Rate = mo.entryOf(w, int(row), group)
		entries[i] = c.To
		if g := mo.guides[c.Field]; g.byArc {
			addresses[i] = pages.AddressOf(g.firstCurved, c.To)
		} else {
			addresses[i] = pages.AddressOf(g.quick, c.To)
		}
	}
	pages.PrefetchEach(addresses)
	pages.PrefetchAt(mo.world.Points.All, entries)
}

// entryOf returns a new particle's entry, field and rate, or no entry if it takes a mover.
func (mo *Motion) entryOf(w *worker, row int, group *route.Group) (entry int32, field uint16, rate float32) {
	p := mo.particles
	c := &p.Cursors.Rows[row]
	waitsForField := c.Flags == particle.Searching && !mo.routes.Attached()
	if c.Flags != 0 && !waitsForField || c.To == none || len(group.Fields) == 0 || !group.Profile.Usable(c.To) {
		return none, 0, 0
	}
	f := group.Fields[0]
	if !group.Goal.OneField {
		if !group.Goal.Draws {
			return none, 0, 0
		}
		w.traveller = route.Traveller{Entry: c.To, Target: p.Targets.Rows[row], Draw: p.Draw(row, particle.ForTarget)}
		way := group.Choose(&w.traveller, &w.reach)
		if f, p.Targets.Rows[row] = way.Field, way.Target; f == nil || way.Wait {
			return none, 0, 0
		}
	}
	// A partial field may still hold an old hop at a waypoint that it does not know.
	if rate = mo.Pace(row); rate < minRate || !f.Knows(c.To) {
		return none, 0, 0
	}
	return c.To, f.Index, rate
}

// hopFromEntries is hopQuickly for cursors that have come by no arc.
func (mo *Motion) hopFromEntries(next []particle.Cursor, entries []int32) {
	mo.hopQuickly(next)
	for i := range next {
		c := &next[i]
		if g := mo.guides[c.Field]; g.byArc {
			hop := g.firstHop(entries[i])
			if hop.Arc >= 0 && !mo.world.Points.Bent(hop.Arc) && (!g.careful || !g.needsMover(c, hop.Arc)) {
				c.Arc, c.To = hop.Arc, hop.Node
			}
		}
	}
}

// layFirstLegs lays a leg from each entry to where its cursor has hopped, with the arithmetic of
// soa.Legs.Turn. It leaves out a leg so short that it would be due at once.
func (mo *Motion) layFirstLegs(rows []int32, next []particle.Cursor, entries []int32) {
	legs, points, odometer := &mo.particles.Legs, mo.world.Points.All, float32(mo.particles.Clock.To)
	var from, to [cornerBatch]soa.Point
	var lasts [cornerBatch]float32
	for i := range next { // in a loop of their own, the cache misses and the roots overlap
		c, i := &next[i], i%cornerBatch
		if c.To != none {
			from[i], to[i] = points[entries[i]].Point, points[c.To].Point
			way := to[i].Sub(from[i])
			if square := way.Dot(way); square > 1e-12*c.Rate*c.Rate*odometer*odometer {
				lasts[i] = geom.Sqrt(square) / c.Rate
			}
		}
	}
	for i, row := range rows {
		c, i, row := &next[i], i%cornerBatch, int(row)
		switch g := mo.guides[c.Field]; {
		case c.To == none:
		case g.byArc || g.Group.Goal.Draws:
			mo.placeExactly(row, from[i], to[i], c)
		case odometer+lasts[i] > odometer:
			legs.Stride.Set(row, to[i].Sub(from[i]).Scale(1/lasts[i]))
			legs.End.Set(row, to[i])
			legs.Due.Rows[row] = odometer + lasts[i]
			mo.setOff(row, from[i], c)
		}
	}
}

// placeExactly lays a first leg with the mover's arithmetic, unless it would be due at once. With
// smoothing, turn costs or random targets, it then makes no difference which of the two does.
func (mo *Motion) placeExactly(row int, entry, end soa.Point, c *particle.Cursor) {
	p, way := mo.particles, geom.Widen(end).Sub(geom.Widen(entry))
	length, rate := way.Len(), float64(c.Rate)
	if due := float32(p.Clock.To + length/rate); due > float32(p.Clock.To) {
		p.Legs.Stride.Set(row, geom.Narrow(way.Scale(rate/length)))
		p.Legs.End.Set(row, end)
		p.Legs.Due.Rows[row] = due
		mo.setOff(row, entry, c)
	}
}

// setOff finishes placing a particle whose first leg has been laid.
func (mo *Motion) setOff(row int, entry soa.Point, c *particle.Cursor) {
	p := mo.particles
	p.Legs.Position.Set(row, entry)
	p.Cursors.Rows[row], p.Marks.Rows[row], p.Pending.Rows[row] = *c, particle.Resting, 0
	mo.zones.Rows[row] = mo.zoneOf(row, c)
	p.Mileage.Rows[row] = -float64(float64(c.Rate) * (p.Clock.Base + p.Clock.To))
}
