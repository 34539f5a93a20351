package motion

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/hub"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/solver"
)

// floodFrom is how many particles with one exit are served sooner by one Dijkstra search
// than by aiming A* at each.
const floodFrom = 48

// Search serves the queue for stored routes: all of it or, if the settings have a budget,
// as much as is left of that after the fields have spent some.
func (mo *Motion) Search(ctx context.Context, spent int) (err error) {
	first := !mo.searchedBefore
	mo.searchedBefore = true
	defer func() {
		if err == nil {
			mo.replanStranded()
		}
	}()
	if mo.enqueue(); len(mo.queue) == 0 {
		return nil
	}
	if first && mo.settings.SearchBudget > 0 {
		mo.prepareForBudget()
	}
	var looked int
	if budget := mo.settings.SearchBudget; budget == 0 {
		err = mo.searchAll(ctx)
		looked = len(mo.queue)
	} else if spent < budget {
		looked, err = mo.searchInTurn(ctx, budget-spent)
	}
	// Whoever was served must be set going, even if ctx has ended.
	return cmp.Or(mo.dispatch(context.WithoutCancel(ctx), looked), err)
}

func (mo *Motion) searchAll(ctx context.Context) error {
	clear(mo.searchers[:])
	kept := mo.queue[:0]
	for _, r := range mo.queue {
		if mo.refresh(&r) {
			kept = append(kept, r)
		}
	}
	mo.queue = kept

	for _, p := range mo.metric.Profiles {
		if mo.world.AttachToEdge && !p.Network.Turning() && mo.metric.WantsIndex(hub.FloodWork(mo.world.Graph, len(mo.queue))) {
			if err := mo.choosePlaces(ctx, p); err != nil {
				return err
			}
		}
	}
	left, err := mo.searchIndexed(ctx)
	if err != nil {
		return err
	}
	slices.SortFunc(left, byKey)
	var batches [][]request
	directed := make([]int, len(mo.metric.Profiles))
	for rest := left; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].key == rest[0].key {
			size++
		}
		if mo.searchMode(rest[:size]) == solver.Directed {
			directed[rest[0].key.profile()] += size
		}
		batches, rest = append(batches, rest[:size]), rest[size:]
	}
	// Searches between the same two regions, one after another, share cached memory.
	region := func(batch []request) uint64 {
		return uint64(batch[0].key)>>10<<32 | uint64(uint32(mo.particles.Cursors.Rows[batch[0].row].To))
	}
	slices.SortFunc(batches, func(a, b []request) int { return cmp.Compare(region(a), region(b)) })
	for i, count := range directed {
		if err := mo.metric.Profiles[i].Network.Prepare(ctx, mo.pool, count); err != nil {
			return err
		}
	}
	unending := context.WithoutCancel(ctx)
	return cmp.Or(mo.inShards(ctx, len(batches), 1, func(w *worker, batch, _ int) {
		// Which of two equally cheap routes A* finds depends on whom it served before, so a
		// small batch is never cut short.
		ctx := ctx
		if mo.beginSearch(w.search, batches[batch]) == solver.Directed {
			ctx = unending
		}
		for i := range batches[batch] {
			if _, err := mo.serve(ctx, w, w.search, &batches[batch][i], 0); err != nil {
				return
			}
		}
	}), ctx.Err())
}

// searchMode keeps A* for particles' own targets. Elsewhere a route must not depend on
// who shares its search, and only Dijkstra's does not.
func (mo *Motion) searchMode(batch []request) solver.Mode {
	shared := func(r request) bool { return r.flood || !mo.Goal(int(r.row)).OwnTargets }
	if len(batch) >= floodFrom || slices.ContainsFunc(batch, shared) {
		return solver.Flood
	}
	return solver.Directed
}

func (mo *Motion) beginSearch(search *solver.Search, batch []request) solver.Mode {
	key, mode := batch[0].key, mo.searchMode(batch)
	for i := range batch {
		batch[i].flood = mode == solver.Flood
	}
	search.Begin(mo.metric.Profiles[key.profile()].Network, key.exit(), mode)
	return mode
}

// serve finds a particle's route and gives it to its cursor, unless the budget runs out
// first. It returns the states settled.
func (mo *Motion) serve(ctx context.Context, w *worker, search *solver.Search, req *request, budget int) (spent int, err error) {
	m := mo.mover(w, int(req.row))
	group, r := mo.groupOf(m.row), m.stored()
	if r.source != 0 {
		m.copyField(group)
		req.served = true
		return len(w.arcs), nil
	}
	if mo.wantsPlace(m.row) {
		return m.servePlace(ctx, req)
	}
	ways, done := m.approaches(group.Profile), true
	if ways.count == 0 {
		ways.add(r.wanted, none, math.Inf(1))
	}
	start, cost := ways.cheapest(func(from solver.Start) (cost float64) {
		if done {
			var settled int
			cost, settled, done, err = search.Reach(ctx, from, max(budget-spent, min(budget, 1)))
			spent += settled
		}
		return cost
	})
	if w.work.Settled += spent; !done {
		return spent, err
	}
	req.served = true
	w.work.Searches++
	if math.IsInf(cost, 1) {
		m.strand()
		m.endRequest()
		return spent, nil
	}
	w.arcs = search.AppendArcs(w.arcs[:0], start)
	m.takeRoute(group, start, r.wanted)
	return spent, nil
}

// copyField takes the route that a field gives from the wanted entry, to walk it backwards.
func (m *mover) copyField(group *route.Group) {
	entry := solver.Start{Node: m.stored().wanted, Arc: none}
	exit, _ := m.readField(m.guides[m.stored().source].FlowField, entry)
	m.takeRoute(group, entry, exit)
}

// readField puts a field's route from a start into the worker's arcs, and takes its target. It
// fails if the route does not end at one.
func (m *mover) readField(f *route.FlowField, start solver.Start) (exit int32, ok bool) {
	m.worker.arcs, start = f.AppendArcs(m.worker.arcs[:0], start)
	last := f.Hop(start)
	if ok = last.Arc == solver.End && !f.Ending(last).Lapsed; ok {
		m.target = f.Ending(last).Target
	}
	return start.Node, ok
}

// takeRoute stores the worker's arcs, which lead from start to exit, as the route.
func (m *mover) takeRoute(group *route.Group, start solver.Start, exit int32) {
	r, arcs := m.stored(), m.worker.arcs
	if r.reversed = m.inverts(); r.reversed {
		route.Reverse(m.world.Graph, arcs)
		r.home, exit, start.Node = start.Node, start.Node, exit
	}
	m.storeArcs(m.worker, r, arcs)
	m.adoptStored(group, start, exit)
}

// takeHops is takeRoute for a route to the wanted exit that is in the route store already.
func (m *mover) takeHops(group *route.Group, start solver.Start, hops route.Hops) {
	r := m.stored()
	m.routeStore.Exchange(r.hops, 0)
	r.hops, r.read, r.reversed = hops, 0, false
	if !m.inverts() && !m.straightens() {
		m.adoptStored(group, start, r.wanted)
		return
	}
	m.worker.arcs = hops.AppendArcs(m.worker.arcs[:0], m.world.Graph, start.Node)
	m.takeRoute(group, start, r.wanted)
}

// inverts reports whether the route that the particle gets now is to be walked backwards.
func (m *mover) inverts() bool { return m.Phase == particle.Unplaced && m.settings.Invert }

// adoptStored sets the cursor on the hops that have just been stored.
func (m *mover) adoptStored(group *route.Group, start solver.Start, exit int32) {
	r := m.stored()
	r.exit, r.stale, r.straight = exit, false, false
	r.costLimit, r.checked, r.kept, r.copied = float32(math.Inf(1)), m.recheck.changes, false, false
	if m.adopt(group.Placeholder, particle.Stored); r.short {
		m.Flags |= particle.Partial
	}
	if m.straightens() {
		start = m.straightenRoute(group.Profile, start)
	}
	if m.world.AttachToEdge {
		m.adoptExit(group.Profile, exit)
	}
	m.take(start)
	m.endRequest()
}

// endRequest keeps the cursor of a particle that was served. Its leg is laid by dispatch.
func (m *mover) endRequest() {
	m.stored().wanted, m.stored().queued = none, false
	m.particles.Cursors.Rows[m.row], m.particles.Targets.Rows[m.row] = m.Cursor, m.target
}

// dispatch sets going whoever was served among the first so many requests, and takes them
// off the queue. It is a pass of its own because their curves must be baked first.
func (mo *Motion) dispatch(ctx context.Context, looked int) error {
	p, head := mo.particles, mo.queue[:looked]
	p.AnyMarks = true
	var smoothed []int32
	for _, r := range head {
		switch {
		case !r.served:
		case !p.Cursors.Rows[r.row].Flags.Has(particle.Stored):
			mo.stranded = append(mo.stranded, r.handle) // its exit went out of reach while it waited
		case mo.world.Points.Samples > 0:
			smoothed = append(smoothed, r.row)
		}
	}
	mo.bakeRoutes(smoothed...)
	err := mo.inShards(ctx, len(head), 256, func(w *worker, lo, hi int) {
		for _, r := range head[lo:hi] {
			if r.served {
				m := mo.mover(w, int(r.row))
				if !r.measured {
					m.measureRoute()
				}
				m.resume()
			}
		}
	})
	waiting := slices.DeleteFunc(head, func(r request) bool { return r.served || r.handle == soa.Handle{} })
	mo.queue = mo.queue[looked-len(waiting):]
	copy(mo.queue, waiting)
	if len(mo.queue) == 0 {
		mo.queue = nil
	}
	return err
}

// replanStranded has the next update plan again those whose searches found no route. They wait until
// Search has run to its end, or the retry of a cancelled update would plan them one update too soon.
func (mo *Motion) replanStranded() {
	for _, h := range mo.stranded {
		if row, ok := mo.particles.Row(h); ok {
			mo.particles.Replan(row)
		}
	}
	mo.stranded = mo.stranded[:0]
}

func (m *mover) measureRoute() {
	if w := m.Walker; w.Flags.Has(particle.Stored) {
		w.Phase = particle.ToWaypoint
		m.stored().rest = w.lengthToExit()
	}
}
