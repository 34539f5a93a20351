package throng

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/solver"
)

// floodFrom is how many particles with one exit are served sooner by one search
// in all directions than by aiming at each.
const floodFrom = 48

// maxTries is how often a budgeted search may begin before it is let run to its
// end. A busy door or a moving target would otherwise hold up the queue for ever.
const maxTries = 3

// A resumedSearch is the search that a budget left unfinished, in the first worker.
type resumedSearch struct {
	network *solver.Network
	version int
	key     uint64
}

// searchRoutes serves the queue: all of it, or what a budget allows.
func (e *Engine) searchRoutes(ctx context.Context, budget int) error {
	if len(e.queue) == 0 {
		return nil
	}
	ctx, timer := e.begin(ctx, "search", &e.stats.Search)
	defer timer.stop()
	var looked int
	var err error
	if e.settings.SearchBudget == 0 {
		err = e.searchAll(ctx)
		looked = len(e.queue)
	} else {
		looked, err = e.searchInTurn(ctx, budget)
	}
	// Whoever was served must be set going, even if ctx has ended.
	return firstError(e.dispatch(context.WithoutCancel(ctx), looked), err)
}

func (e *Engine) searchAll(ctx context.Context) error {
	e.resumed = resumedSearch{}
	kept := e.queue[:0]
	for _, r := range e.queue {
		if e.refresh(&r) {
			kept = append(kept, r)
		}
	}
	e.queue = kept

	var groups [][]request
	aimed := make([]int, len(e.profiles))
	for rest := e.queue; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].order == rest[0].order {
			size++
		}
		if e.searchMode(rest[:size]) == solver.Directed {
			aimed[rest[0].order>>32] += size
		}
		groups, rest = append(groups, rest[:size]), rest[size:]
	}
	// Searches between the same two regions, one after another, share cached memory.
	region := func(group []request) uint64 {
		return group[0].order>>10<<32 | uint64(uint32(e.cursor.Rows[group[0].row].to))
	}
	slices.SortFunc(groups, func(a, b []request) int { return cmp.Compare(region(a), region(b)) })
	for i, count := range aimed {
		if err := e.profiles[i].network.Prepare(ctx, e.pool, count); err != nil {
			return err
		}
	}
	return firstError(e.inShards(ctx, len(groups), 1, func(w *worker, group, _ int) {
		e.beginSearch(w, groups[group])
		for i := range groups[group] {
			if _, err := e.serve(ctx, w, &groups[group][i], 0); err != nil {
				return
			}
		}
	}), ctx.Err())
}

// searchInTurn serves the head of the queue until the budget is spent, and
// returns how many requests it got to.
func (e *Engine) searchInTurn(ctx context.Context, budget int) (looked int, err error) {
	w := e.workers[0]
	for ; looked < len(e.queue) && budget > 0; looked++ {
		r := &e.queue[looked]
		if !e.refresh(r) {
			r.handle = Handle{}
			continue
		}
		p := e.profiles[r.order>>32]
		if now := (resumedSearch{p.network, p.version, r.order}); now != e.resumed {
			e.beginSearch(w, e.queue[looked:looked+1])
			e.resumed = now
			r.tries++
		}
		allowed := budget
		if r.tries > maxTries {
			allowed = 0
		}
		spent, err := e.serve(ctx, w, r, allowed)
		if budget -= max(spent, 1); !r.served {
			return looked, err
		}
	}
	return looked, nil
}

// searchMode keeps A* for particles' own targets. Elsewhere a route must not
// depend on who shares its search, and a flood's does not.
func (e *Engine) searchMode(group []request) solver.Mode {
	shared := func(r request) bool { return e.goalOf(int(r.row)).mode != ModePosition }
	if len(group) >= floodFrom || slices.ContainsFunc(group, shared) {
		return solver.Flood
	}
	return solver.Directed
}

func (e *Engine) beginSearch(w *worker, group []request) {
	w.search.Begin(e.profiles[group[0].order>>32].network, int32(group[0].order), e.searchMode(group))
}

// serve finds a particle's route and gives it to its cursor, unless the budget
// runs out first. It returns the waypoints settled.
func (e *Engine) serve(ctx context.Context, w *worker, r *request, budget int) (spent int, err error) {
	m := e.mover(w, int(r.row))
	s, t := e.squadOf(m.row), &e.trip.Rows[m.row]
	if t.source != 0 {
		m.copyField(s, t)
		r.served = true
		return len(w.arcs), nil
	}
	ways, done := m.approaches(s.profile), true
	if ways.count == 0 {
		ways.add(t.wanted, none, math.Inf(1))
	}
	start, cost := ways.cheapest(func(from solver.Start) (cost float64) {
		if done {
			var settled int
			cost, settled, done, err = w.search.Reach(ctx, from, max(budget-spent, min(budget, 1)))
			spent += settled
		}
		return cost
	})
	if w.settled += spent; !done {
		return spent, err
	}
	r.served = true
	w.searches++
	if math.IsInf(cost, 1) {
		m.strand()
		m.save(t)
		return spent, nil
	}
	w.arcs = w.search.AppendArcs(w.arcs[:0], start)
	m.takeRoute(s, t, start, t.wanted)
	return spent, nil
}

// copyField takes the route that a field gives from the wanted entry.
func (m *mover) copyField(s *squad, t *trip) {
	p, w := m.e.plans[t.source], m.worker
	entry := solver.Start{Node: t.wanted, Arc: none}
	at := entry
	w.arcs = w.arcs[:0]
	hop := p.field.Hop(at)
	for ; hop.Arc >= 0; hop = p.field.Hop(at) {
		w.arcs, at = append(w.arcs, hop.Arc), solver.Start{Node: hop.Node, Arc: hop.Arc}
	}
	m.target = p.endings[hop.Node].target
	m.takeRoute(s, t, entry, at.Node)
}

// takeRoute stores the worker's arcs, which lead from start to exit, as the route.
func (m *mover) takeRoute(s *squad, t *trip, start solver.Start, exit int32) {
	e, arcs := m.e, m.worker.arcs
	if t.reversed = m.phase == unplaced && e.settings.Path.Invert; t.reversed {
		reverseRoute(e.world.graph, arcs)
		t.home, exit, start.Node = start.Node, start.Node, exit
	}
	e.storeRoute(m.worker, t, arcs)
	t.exit, t.stale = exit, false
	if m.adopt(s.own, stored); t.short {
		m.flags |= partial
	}
	m.take(start)
	m.save(t)
}

// save keeps the cursor of a particle that was served. Its leg is laid by dispatch.
func (m *mover) save(t *trip) {
	t.wanted, t.queued = none, false
	m.e.cursor.Rows[m.row], m.e.target.Rows[m.row] = m.cursor, m.target
}

// dispatch sets going whoever was served among the first requests, and drops those.
func (e *Engine) dispatch(ctx context.Context, looked int) error {
	head := e.queue[:looked]
	e.anyMarks = true
	for _, r := range head {
		switch {
		case !r.served:
		case e.cursor.Rows[r.row].flags&stored != 0:
			e.bakeRoute(int(r.row))
		default:
			e.replan(int(r.row)) // its exit went out of reach while it waited
		}
	}
	err := e.inShards(ctx, len(head), 256, func(w *worker, lo, hi int) {
		for _, r := range head[lo:hi] {
			if r.served {
				m := e.mover(w, int(r.row))
				m.measureRoute()
				m.resume()
			}
		}
	})
	waiting := slices.DeleteFunc(head, func(r request) bool { return r.served || r.handle == Handle{} })
	e.queue = e.queue[looked-len(waiting):]
	copy(e.queue, waiting)
	if len(e.queue) == 0 {
		e.queue = nil
	}
	return err
}

func (m *mover) measureRoute() {
	if w := m.walker; w.flags&stored != 0 {
		w.phase = toWaypoint
		m.e.trip.Rows[m.row].rest = w.lengthToExit()
	}
}
