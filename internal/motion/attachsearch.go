package motion

import (
	"context"
	"math"

	"github.com/throng-sim/throng/internal/hub"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/solver"
)

// A stored route to an exit inside an edge may come by either end of that edge or, if the
// particle is on the same one, straight along it. One search from both ends decides.

// seekPlace is seek for routes that attach to edges. The waypoint is none if the goal has no target for it.
func (m *mover) seekPlace(group *route.Group, ways approaches, waypoint int32) bool {
	w := m.Walker
	w.Field = group.Placeholder.Index
	target, found := w.bridgeEnd()
	if waypoint == none || !found {
		return false
	}
	p, r, j := group.Profile, m.stored(), m.joint()
	place, entry := p.PlaceIn(m.world.LayerOf(ways.list[0].Node), target), ways.list[0].Node
	if j.wanted, j.chosen = place, false; place.Arc == none {
		r.stale = r.stale || j.exit != world.Nowhere
		return m.seek(group, entry, place.Point)
	}
	if m.Flags&(particle.Stored|particle.Partial) == particle.Stored && m.Routed() && !m.OffGraph() && !r.stale &&
		j.exit != world.Nowhere && j.exit.At == place.At && p.Open(j.exit.Arc) {
		m.adopt(group.Placeholder, particle.Stored)
		return true
	}
	exits, last := p.Through(place), p.LastWaypoint(place)
	direct, cost := p.CheapestAlong(m.from.places, exits)
	reaches := group.Reaches(entry, last, &m.worker.reach)
	// Any other way leaves this edge and comes back, so it costs at least the ways to and from its ends.
	_, leaving := ways.cheapest(func(solver.Start) float64 { return 0 })
	switch {
	case direct != world.Nowhere && (!reaches || cost <= leaving+leastCostTo(p, exits)):
		m.storeAlong(group, direct)
	case reaches:
		m.ask(last, 0, false)
	}
	return reaches || direct != world.Nowhere
}

func leastCostTo(p *metric.Profile, exits [2]world.Place) float64 {
	least := math.Inf(1)
	for _, exit := range exits {
		if exit != world.Nowhere {
			least = min(least, p.CostTo(exit))
		}
	}
	return least
}

// storeAlong gives the particle a stored route of no hops, straight along its edge.
func (m *mover) storeAlong(group *route.Group, exit world.Place) {
	r := m.stored()
	m.storeArcs(m.worker, r, nil)
	r.exit, r.rest, r.stale, r.reversed, r.copied, m.hops = m.world.Graph.Tail(exit.Arc), 0, false, false, false, nil
	m.adopt(group.Placeholder, particle.Stored)
	m.goAlong(exit)
}

// wantsPlace reports whether a particle has asked for a route to inside an edge, and which end of
// that it will come by is still open.
func (mo *Motion) wantsPlace(row int) bool {
	return mo.world.AttachToEdge && mo.joints.Rows[row].wanted.Arc != none && !mo.joints.Rows[row].chosen && !mo.routes.Rows[row].short
}

// servePlace is serve for such a particle. A budget does not cut its search short.
func (m *mover) servePlace(ctx context.Context, req *request) (spent int, err error) {
	group, w := m.groupOf(m.row), m.worker
	p := group.Profile
	ways, exits := m.approaches(p), p.Through(m.joint().wanted)
	seeds := make([]solver.Seed, 0, len(exits))
	for _, exit := range exits {
		if exit != world.Nowhere {
			seeds = append(seeds, solver.Seed{Node: m.world.Graph.Tail(exit.Arc), Arc: exit.Arc, Cost: p.CostTo(exit)})
		}
	}
	start, cost := solver.Start{}, math.Inf(1)
	if len(seeds) > 0 && ways.count > 0 {
		w.placeSearch.BeginAt(p.Network, seeds)
		start, cost = ways.cheapest(func(from solver.Start) float64 {
			cost, settled, _, failed := w.placeSearch.Reach(ctx, from, 0)
			if spent += settled; failed != nil {
				err = failed
			}
			return cost
		})
	}
	if w.work.Settled += spent; err != nil {
		return spent, err
	}
	req.served = true
	w.work.Searches++
	switch direct, along := p.CheapestAlong(m.from.places, exits); {
	case direct != world.Nowhere && along <= cost:
		m.storeAlong(group, direct)
		m.endRequest()
	case math.IsInf(cost, 1):
		m.strand()
		m.endRequest()
	default:
		last := start.Node
		if w.arcs = w.placeSearch.AppendArcs(w.arcs[:0], start); len(w.arcs) > 0 {
			last = m.world.Graph.Head[w.arcs[len(w.arcs)-1]]
		}
		m.takeRoute(group, start, last)
	}
	return spent, nil
}

// adoptExit notes how a route that has just been stored goes on from its last waypoint.
func (m *mover) adoptExit(p *metric.Profile, last int32) {
	j := m.joint()
	if j.exit = world.Nowhere; j.wanted.Arc == none || m.stored().short {
		return
	}
	for _, exit := range p.Through(j.wanted) {
		if exit != world.Nowhere && m.world.Graph.Tail(exit.Arc) == last {
			j.exit = exit
		}
	}
}

// A placeTrip is one of the up to four ways for a request: by each end of its own edge and of its exit's.
type placeTrip struct {
	hub.Trip
	ends float64 // the cost of the parts of those edges; +Inf for no way
}

// choosePlaces lets the route index choose, for many requests at once, the end of the exit's edge
// to come by. Each is then a request for a route to that waypoint.
func (mo *Motion) choosePlaces(ctx context.Context, p *metric.Profile) error {
	all := make([][4]placeTrip, len(mo.queue))
	err := mo.inShards(ctx, len(all), 1024, func(w *worker, lo, hi int) {
		for i := lo; i < hi; i++ {
			all[i] = mo.placeTrips(w, &mo.queue[i], p)
		}
	})
	var trips []hub.Trip
	for i := range all {
		for _, t := range all[i] {
			if !math.IsInf(t.ends, 1) {
				trips = append(trips, t.Trip)
			}
		}
	}
	if err != nil || len(trips) == 0 {
		return err
	}
	saved := hub.SearchWork(mo.world.Graph, trips, 1)/4 - hub.TripWork(len(trips)*3/2)
	return p.OfferIndex(ctx, mo.pool, saved, func(q *hub.Query) error {
		costs, err := q.Costs(ctx, trips)
		if err != nil {
			return err
		}
		for i := range all {
			costs = mo.choosePlace(&mo.queue[i], &all[i], costs)
		}
		return nil
	})
}

func (mo *Motion) placeTrips(w *worker, req *request, p *metric.Profile) (trips [4]placeTrip) {
	for i := range trips {
		trips[i].ends = math.Inf(1)
	}
	row := int(req.row)
	if req.key.profile() != p.Index || !mo.wantsPlace(row) || !mo.Goal(row).OwnTargets {
		return trips
	}
	m := mo.mover(w, row)
	ways, exits := m.approaches(p), p.Through(m.joint().wanted)
	if direct, _ := p.CheapestAlong(m.from.places, exits); direct != world.Nowhere {
		return trips
	}
	for i, way := range ways.list[:ways.count] {
		for k, exit := range exits {
			if exit != world.Nowhere {
				trips[2*i+k] = placeTrip{hub.Trip{From: way.Node, To: mo.world.Graph.Tail(exit.Arc)}, way.cost + p.CostTo(exit)}
			}
		}
	}
	return trips
}

// choosePlace takes one request's costs from the front of a list, and returns the rest. If the
// index has left one out, a search decides instead.
func (mo *Motion) choosePlace(req *request, trips *[4]placeTrip, costs []float64) []float64 {
	last, least, known := int32(none), math.Inf(1), true
	for _, t := range trips {
		if math.IsInf(t.ends, 1) {
			continue
		}
		if known = known && costs[0] < math.Inf(1); costs[0]+t.ends < least {
			last, least = t.To, costs[0]+t.ends
		}
		costs = costs[1:]
	}
	if row := int(req.row); known && last != none {
		mo.routes.Rows[row].wanted, mo.joints.Rows[row].chosen = last, true
		req.key = mo.searchKeyOf(row)
	}
	return costs
}

// exitChanged reports whether a change of weights may bear on where a stored route joins or leaves
// an edge, or on which end it should come by. Recheck looks only at the way between two waypoints.
func (w *Walker) exitChanged(p *metric.Profile) bool {
	exit := w.joints.Rows[w.row].exit
	switch {
	case len(p.Touched) == 0:
		return false
	case w.OnJoint() || exit != world.Nowhere && !p.Open(exit.Arc):
		return true
	}
	return !w.keepsRoute(w.row, w.recheck.changes+1) && (len(p.Cheaper) > 0 || exit != world.Nowhere && w.dirty.arcs.Has(exit.Arc))
}
