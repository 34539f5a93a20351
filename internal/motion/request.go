package motion

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/soa"
)

// A request is a particle in the queue for a stored route. What it wants is in its
// storedRoute, and may change while it waits.
type request struct {
	handle   soa.Handle
	key      searchKey // as of the last look at it
	row      int32     // likewise
	served   bool
	measured bool  // its route came with its length
	flood    bool  // its search has begun as Dijkstra's, and must go on as that if it is cancelled
	tries    uint8 // searches begun for it under a budget
}

// A searchKey is a profile and an exit. Requests with the same can share a search.
type searchKey uint64

func (k searchKey) profile() int { return int(k >> 32) }
func (k searchKey) exit() int32  { return int32(k) }

func (mo *Motion) searchKeyOf(row int) searchKey {
	return searchKey(mo.profileOf(row).Index)<<32 | searchKey(uint32(mo.routes.Rows[row].wanted))
}

// maxHopeful is the most particles that may look for a stored route in one update without the
// graph's components. For more, the components are the quicker way.
const maxHopeful = 256

// fewWillSeek reports whether few of the pending particles have targets of their own.
func (mo *Motion) fewWillSeek() bool {
	count := 0
	for row := range mo.particles.PendingRows(0, mo.particles.Live()) {
		if !mo.routes.Attached() || count > maxHopeful {
			return false
		}
		count += one(mo.routes.Rows[row].hasOwnTarget)
	}
	return count <= maxHopeful
}

// seek heads for an exit by a stored route, and fails if it cannot be reached.
func (m *mover) seek(group *route.Group, entry, exit int32) bool {
	if m.routes.Attached() && m.stored().hasOwnTarget {
		m.stored().exitRange = 0
		m.widenExitRange(exit)
	}
	if !group.Reaches(entry, exit, &m.worker.reach) {
		return false
	}
	m.seekExit(group, exit, false)
	return true
}

// widenExitRange notes a waypoint that was chosen for being near the particle's own target.
func (m *mover) widenExitRange(node int32) {
	r, distance := m.stored(), math.Inf(1)
	if node != none {
		distance = m.world.Graph.Points[node].Dist(r.ownTarget)
	}
	r.exitRange = max(r.exitRange, float32(distance))
}

// askAtDoor asks for a search if a stored route has come to a closed door, which a budget has
// kept Recheck from finding.
func (m *mover) askAtDoor() {
	if m.Flags&(particle.Stored|particle.Searching) == particle.Stored && len(m.hops) > 0 && !m.stored().reversed {
		m.stored().stale = true
		m.ask(m.stored().exit, 0, m.Flags.Has(particle.Partial))
	}
}

// seekExit heads for an exit that can be reached. It asks for a search unless the
// particle has left the graph there already, or has a good route to it.
func (m *mover) seekExit(group *route.Group, exit int32, short bool) {
	r, flags := m.stored(), particle.Stored
	if short {
		flags |= particle.Partial
	}
	switch {
	case m.OffGraph() && m.To == exit:
		m.adopt(group.Placeholder, flags)
		m.storeArcs(m.worker, r, nil)
		r.exit, r.rest, r.stale, r.copied, m.hops = exit, 0, false, false, nil
		if m.Phase = particle.OnBridge; !m.bridges() {
			m.Phase, m.Arc = particle.ToWaypoint, none
		}
	case m.Phase == particle.ToWaypoint && m.Flags.Has(particle.Stored) && r.exit == exit && !r.stale && !r.reversed:
		m.adopt(group.Placeholder, flags)
	default:
		m.ask(exit, 0, short)
	}
}

// ask queues a particle for a route. Meanwhile it keeps the one that it has.
func (m *mover) ask(wanted int32, source uint16, short bool) {
	r := m.stored()
	m.Flags |= particle.Searching
	r.wanted, r.source, r.short = wanted, source, short
	if !r.queued {
		r.queued = true
		m.worker.requests = append(m.worker.requests, request{handle: m.particles.Handle(m.row), key: m.searchKeyOf(m.row), row: int32(m.row)})
	}
}

// enqueue adds the workers' requests to the queue, in an order that does not depend on
// which worker made them.
func (mo *Motion) enqueue() {
	first := len(mo.queue)
	for _, w := range mo.workers {
		mo.queue = append(mo.queue, w.requests...)
		if w.requests = w.requests[:0]; cap(w.requests) > entryBatch/2 {
			w.requests = nil
		}
	}
	order := byKey
	if mo.settings.SearchBudget == 0 {
		order = byRow // the order of the columns, in which a long queue is quickest to go through
	}
	slices.SortFunc(mo.queue[first:], order)
}

func byRow(a, b request) int { return cmp.Compare(a.row, b.row) }

// byKey brings together the requests that can share a search.
func byKey(a, b request) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return byRow(a, b)
}

// refresh brings a request up to date, and reports whether it is still wanted.
func (mo *Motion) refresh(r *request) bool {
	row, ok := mo.particles.Row(r.handle)
	if !ok {
		return false
	}
	if stored := &mo.routes.Rows[row]; stored.wanted == none {
		stored.queued = false
		return false
	}
	r.row, r.key = int32(row), mo.searchKeyOf(row)
	return true
}

// Backlog reports whether a budget has left requests in the queue.
func (mo *Motion) Backlog() bool { return len(mo.queue) > 0 }

// NewRequests reports whether particles have asked for routes since the last Search.
func (mo *Motion) NewRequests() bool {
	return slices.ContainsFunc(mo.workers, func(w *worker) bool { return len(w.requests) > 0 })
}
