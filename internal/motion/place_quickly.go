package motion

import (
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// placesQuickly reports whether the settings let new particles go through placeQuickly.
func (mo *Motion) placesQuickly() bool {
	s := &mo.settings
	return s.Placement == SnapToPath && !s.Invert && s.RelativePosition <= 0 &&
		!mo.bodies.Attached() && !mo.steered && !mo.race.On() && !mo.world.AttachToEdge && !mo.traffic.Counting() && mo.traffic.Speeds == nil && !mo.world.HasFloor() && !s.Straighten
}

// placeQuickly treats each entry as a corner, and so spares most new particles a mover.
// It places those of the rows that just follow a field, and leaves the rest pending.
func (mo *Motion) placeQuickly(w *worker, rows []int32) {
	p, next, points := mo.particles, w.lane.cursors[:len(rows)], mo.world.Points.All
	var entries [laneSize]int32
	for i, row := range rows {
		next[i] = mo.entryCursor(int(row))
		entries[i] = max(next[i].To, 0)
	}
	pages.PrefetchAt(points, entries[:len(rows)])
	mo.hopQuickly(next)
	if slices.ContainsFunc(next, func(c particle.Cursor) bool { return mo.guides[c.Field].byArc }) {
		mo.placeByArc(rows, next, entries[:len(rows)])
	}
	pages.PrefetchAt(points, next)
	odometer := float32(p.Clock.To)
	for i, row := range rows {
		entry := points[entries[i]].Point
		way := points[max(next[i].To, 0)].Sub(entry)
		if rate := next[i].Rate; next[i].To == none || !(way.Dot(way) > 1e-12*rate*rate*odometer*odometer) {
			next[i].To = none // so short a leg would be due at once
			continue
		}
		p.Legs.End.Set(int(row), entry)
		p.Legs.Due.Rows[row] = odometer
	}
	t := turning{&p.Legs, points, odometer, odometer}
	for first := 0; first < len(rows); first += cornerBatch {
		rows, next := w.lane.batch(rows, first)
		for i := range setBits(t.turn(mo.kernel, rows, next)) {
			mo.setOff(int(rows[i]), points[entries[first+i]].Point, &next[i])
		}
	}
}

// placeByArc places those whose hops depend on the arc arrived by, as with smoothing or turn
// costs. The pipeline has no hop for them, since they have come by none, and has left them nowhere.
func (mo *Motion) placeByArc(rows []int32, cursors []particle.Cursor, entries []int32) {
	var room [laneSize]particle.Cursor
	p, points, next := mo.particles, mo.world.Points, room[:len(rows)]
	for i := range next {
		next[i] = cursors[i]
		c := &next[i]
		c.To = none
		if g := mo.guides[c.Field]; g.byArc {
			if hop := g.firstHop(entries[i]); hop.Arc >= 0 && !(g.careful && g.needsMover(c, hop.Arc)) {
				c.Arc, c.To = hop.Arc, hop.Node
			}
		}
	}
	pages.PrefetchAt(points.All, next)
	for i, row := range rows {
		c := &next[i]
		if c.To == none || points.Bent(c.Arc) {
			continue
		}
		// This is the mover's arithmetic, so that it does not matter which places a particle.
		entry, end := points.At(entries[i]), points.At(c.To)
		way := geom.Widen(end).Sub(geom.Widen(entry))
		length, rate := way.Len(), float64(c.Rate)
		if due := float32(p.Clock.To + length/rate); due > float32(p.Clock.To) {
			p.Legs.Stride.Set(int(row), geom.Narrow(way.Scale(rate/length)))
			p.Legs.End.Set(int(row), end)
			p.Legs.Due.Rows[row] = due
			mo.setOff(int(row), entry, c)
		}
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

// entryCursor returns a cursor at a new particle's entry, or one that leads nowhere.
func (mo *Motion) entryCursor(row int) particle.Cursor {
	nowhere, c := particle.Cursor{To: none}, mo.particles.Cursors.Rows[row]
	waitsForField := c.Flags == particle.Searching && !mo.routes.Attached()
	if c.Phase != particle.Unplaced || c.Flags != 0 && !waitsForField || c.To == none {
		return nowhere
	}
	group, rate := mo.groupOf(row), mo.Pace(row)
	if !group.Goal.OneField || len(group.Fields) == 0 || rate < minRate || !group.Profile.Usable(c.To) {
		return nowhere
	}
	if !group.Fields[0].Knows(c.To) {
		return nowhere // a partial field may still hold an old hop there
	}
	return particle.Cursor{To: c.To, Arc: none, Rate: rate, Field: group.Fields[0].Index}
}
