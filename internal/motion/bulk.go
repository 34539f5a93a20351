package motion

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/throng-sim/throng/internal/hub"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/solver"
)

// drawnShare is how many of a goal's random targets count as one search, in choosing
// whether the route index serves it. The choice cannot look at how many particles ask,
// and the index is slower than searches when few do, so it is made warily.
const drawnShare = 4

// searchIndexed lets the route index serve what it can of the queue, where that pays.
// It returns the requests that are left.
func (mo *Motion) searchIndexed(ctx context.Context) ([]request, error) {
	g, served := mo.world.Graph, false
	offer := func(p *metric.Profile, searches func(*bulk) hub.Work, accept func(row int) bool) error {
		if p.Network.Turning() {
			return nil
		}
		b, err := mo.newBulk(ctx, p, accept)
		if err != nil || len(b.trips) == 0 {
			return err
		}
		return p.OfferIndex(ctx, mo.pool, searches(b), func(q *hub.Query) error {
			served = true
			return b.serve(ctx, q)
		})
	}
	for _, p := range mo.metric.Profiles {
		// Only for own targets may it depend on the others which cheapest route a particle gets.
		if mo.metric.WantsIndex(hub.FloodWork(g, len(mo.queue))) {
			searches := func(b *bulk) hub.Work { return hub.SearchWork(g, b.trips, 1) - hub.TripWork(len(b.trips)) }
			forced := mo.metric.Index.Use == metric.IndexOn
			if err := offer(p, searches, func(row int) bool { return forced || mo.Goal(row).OwnTargets }); err != nil {
				return nil, err
			}
		}
		// For random targets the goal alone decides, so that a share of the particles gets
		// the routes that it would in the whole run.
		for _, goal := range mo.router.Goals {
			searches := hub.FloodWork(g, len(goal.Targets)/drawnShare)
			if !goal.Draws || mo.metric.Index.Use == metric.IndexOn || !mo.metric.WantsIndex(searches) {
				continue
			}
			if err := offer(p, func(*bulk) hub.Work { return searches }, func(row int) bool { return mo.Goal(row) == goal }); err != nil {
				return nil, err
			}
		}
	}
	if !served {
		return mo.queue, nil
	}
	done := 0
	for i, r := range mo.queue {
		if r.served {
			mo.queue[i], mo.queue[done] = mo.queue[done], r
			done++
		}
	}
	return mo.queue[done:], nil
}

// A bulk is requests of one profile, as trips for the route index. A particle that is
// on an edge has a trip from each end.
type bulk struct {
	*Motion
	profile  *metric.Profile
	trips    []hub.Trip
	requests []int32 // by trip: its place in the queue

	// By place in the queue.
	answers []answer
	earlier []atomic.Pointer[startedRoute] // whichever of two routes was found first
}

// An answer is a route that is in the route store, and that its particle has yet to take.
type answer struct {
	hops   route.Hops
	length float64
	start  int32
	found  bool
}

type startedRoute struct {
	hub.Route
	start int32
}

// newBulk lists the trips of a profile's requests that are accepted.
func (mo *Motion) newBulk(ctx context.Context, p *metric.Profile, accept func(row int) bool) (*bulk, error) {
	starts := make([][2]int32, len(mo.queue))
	err := mo.inShards(ctx, len(mo.queue), 1024, func(w *worker, lo, hi int) {
		for i := lo; i < hi; i++ {
			r := &mo.queue[i]
			starts[i] = [2]int32{none, none}
			if r.served || r.key.profile() != p.Index || mo.routes.Rows[r.row].source != 0 || mo.wantsPlace(int(r.row)) || !accept(int(r.row)) {
				continue
			}
			m := mo.mover(w, int(r.row))
			ways := m.approaches(p)
			for k, way := range ways.list[:ways.count] {
				starts[i][k] = way.Node
			}
		}
	})
	if err != nil {
		return nil, err
	}
	b := &bulk{Motion: mo, profile: p, trips: make([]hub.Trip, 0, len(starts)), requests: make([]int32, 0, len(starts))}
	for i, both := range starts {
		for _, start := range both {
			if start != none {
				b.trips, b.requests = append(b.trips, hub.Trip{From: start, To: mo.queue[i].key.exit()}), append(b.requests, int32(i))
			}
		}
		if both[1] != none && b.earlier == nil {
			b.earlier = make([]atomic.Pointer[startedRoute], len(starts))
		}
	}
	return b, nil
}

// serve gives the particles the routes that the index finds, or none if ctx ends, so that
// a second try makes the same choices. They come in no order, and are handed over
// afterwards in that of the queue, which is far kinder to the cache.
func (b *bulk) serve(ctx context.Context, q *hub.Query) error {
	b.answers = make([]answer, len(b.queue))
	if err := q.Routes(ctx, b.trips, b.found); err != nil {
		for _, a := range b.answers {
			b.routeStore.Exchange(a.hops, 0)
		}
		return err
	}
	return b.inShards(context.WithoutCancel(ctx), len(b.queue), 1024, func(w *worker, lo, hi int) {
		for place := lo; place < hi; place++ {
			if b.answers[place].found {
				b.handOver(w, &b.queue[place], &b.answers[place])
			}
		}
	})
}

// found keeps a request's answer once all its trips have routes. If the index leaves one
// out, a search serves the request instead.
func (b *bulk) found(worker, trip int, r hub.Route) {
	place, best := b.requests[trip], startedRoute{r, b.trips[trip].From}
	if trip > 0 && b.requests[trip-1] == place || trip+1 < len(b.trips) && b.requests[trip+1] == place {
		other := b.earlier[place].Load()
		if other == nil {
			kept := best
			kept.Hops = slices.Clone(r.Hops)
			if other = b.earlier[place].Swap(&kept); other == nil {
				return
			}
		}
		b.earlier[place].Store(nil)
		best = b.better(b.workers[worker], int(b.queue[place].row), best, *other)
	}
	b.answers[place] = answer{append(b.routeStore.Exchange(nil, len(best.Hops)), best.Hops...), best.Length, best.start, true}
}

// better chooses between the routes from the two ends of a particle's edge.
func (b *bulk) better(w *worker, row int, one, other startedRoute) startedRoute {
	from := func(start solver.Start) startedRoute {
		if start.Node == one.start {
			return one
		}
		return other
	}
	m := b.mover(w, row)
	ways := m.approaches(b.profile)
	start, _ := ways.cheapest(func(start solver.Start) float64 { return from(start).Cost })
	return from(start)
}

func (b *bulk) handOver(w *worker, req *request, a *answer) {
	m := b.mover(w, int(req.row))
	ways := m.approaches(b.profile)
	way := ways.list[0]
	if way.Node != a.start {
		way = ways.list[1]
	}
	m.takeHops(b.groupOf(m.row), way.Start, a.hops)
	// The index knows the length of the straight edges, which saves walking them.
	m.stored().rest, req.measured, req.served = a.length, b.world.Points.Samples == 0 && b.world.Points.Bends == nil && !m.straightens(), true
	w.work.Searches++
	w.work.Indexed++
}
