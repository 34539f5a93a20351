package motion

import (
	"slices"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
)

// PrefetchLegs asks for what NextLeg will read for some rows, and for the leg after that one,
// which whoever steers looks at. Each hop says where the next is, so one particle alone would
// wait for memory three times.
func (mo *Motion) PrefetchLegs(all []int32) {
	const together = 64
	p := mo.particles
	for some := range slices.Chunk(all, together) {
		rows, cursors := make([]int32, 0, together), make([]particle.Cursor, 0, together)
		for _, row := range some {
			if c := p.Cursors.Rows[row]; c.Rate > 0 {
				rows, cursors = append(rows, row), append(cursors, c)
			}
		}
		mo.prefetchWaypoints(cursors)
		pages.PrefetchAt(p.Legs.End.X.Rows, rows)
		pages.PrefetchAt(p.Legs.End.Y.Rows, rows)
		pages.PrefetchAt(p.Legs.End.Z.Rows, rows)
		pages.PrefetchAt(p.Targets.Rows, rows)
		pages.PrefetchAt(p.Mileage.Rows, rows)
		for range 2 {
			cursors = mo.guessNextLegs(cursors)
			mo.prefetchWaypoints(cursors)
		}
	}
}

// prefetchWaypoints asks for the point that each cursor leads to, and the hop from there.
func (mo *Motion) prefetchWaypoints(cursors []particle.Cursor) {
	pages.PrefetchAt(mo.world.Points.All, cursors)
	addresses := make([]pages.Address, 0, 64)
	for i := range cursors {
		g := mo.guides[cursors[i].Field]
		addresses = append(addresses, pages.AddressOf(g.quick, g.state(&cursors[i])))
	}
	pages.PrefetchEach(addresses)
}

// guessNextLegs moves cursors on by their fields' hops, and drops those that have none.
func (mo *Motion) guessNextLegs(cursors []particle.Cursor) []particle.Cursor {
	next := cursors[:0]
	for _, c := range cursors {
		g := mo.guides[c.Field]
		if state := g.state(&c); uint(state) < uint(len(g.quick)) {
			c.To, c.Arc = g.quick[state].Node, g.quick[state].Arc
			next = append(next, c)
		}
	}
	return next
}
