package motion

import (
	"unsafe"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/internal/particle"
)

// A mover takes the corners of stored routes, and reads a dozen scattered places for each. The
// corner pipeline asks for those ahead of it, in three stages, since each says where the next is.

// prefetchStored asks for the rows that a mover reads, of those in a batch whose routes are stored.
func (mo *Motion) prefetchStored(l *lane, rows []int32, next []particle.Cursor) {
	var room [2][cornerBatch]int32
	stored, points := room[0][:0], room[1][:0]
	for i, row := range rows {
		if next[i].Flags.Has(particle.Stored) {
			stored, points = append(stored, row), append(points, next[i].To)
		}
	}
	if len(stored) == 0 {
		return
	}
	p, addresses := mo.particles, l.addresses[:len(stored)]
	for i, row := range stored {
		addresses[i] = pages.AddressOf(mo.routes.Rows, row) + pages.Address(unsafe.Offsetof(storedRoute{}.read))
	}
	pages.PrefetchEach(addresses)
	pages.PrefetchAt(mo.world.Points.All, points)
	pages.PrefetchAt(mo.world.Graph.First, points)
	pages.PrefetchAt(p.Targets.Rows, stored)
	pages.PrefetchAt(p.Mileage.Rows, stored)
	pages.PrefetchAt(mo.zones.Rows, stored)
	pages.PrefetchAt(mo.joints.Rows, stored)
}

// prefetchHops asks for the next hop of each stored route in a batch, and for its waypoint's arcs.
func (mo *Motion) prefetchHops(rows []int32, next []particle.Cursor) {
	var room [2 * cornerBatch]pages.Address
	g, addresses := mo.world.Graph, room[:0]
	for i, row := range rows {
		if c := &next[i]; c.Flags.Has(particle.Stored) && uint32(c.To) < uint32(len(g.Points)) {
			r := &mo.routes.Rows[row]
			addresses = append(addresses, pages.AddressOf(r.hops, r.read), pages.AddressOf(g.Head, g.First[c.To]))
		}
	}
	pages.PrefetchEach(addresses)
}

// prefetchHeads asks for the point that the next hop of each stored route in a batch leads to.
func (mo *Motion) prefetchHeads(rows []int32) {
	var room [cornerBatch]int32
	g, heads := mo.world.Graph, room[:0]
	for _, row := range rows {
		c := &mo.particles.Cursors.Rows[row]
		if !c.Flags.Has(particle.Stored) || uint32(c.To) >= uint32(len(g.Points)) {
			continue
		}
		// A hop that is longer than a byte gives a wrong guess, which does no harm.
		if hops := mo.routes.Rows[row].left(); len(hops) > 0 && int(g.First[c.To])+int(hops[0]) < len(g.Head) {
			heads = append(heads, g.Head[g.First[c.To]+int32(hops[0])])
		}
	}
	pages.PrefetchAt(mo.world.Points.All, heads)
}
