package throng

import (
	"cmp"
	"context"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/particle"
)

// Step brings the routes up to date and moves every particle on by dt seconds.
// A dt of 0 changes nothing.
//
// If ctx ends while routes are being found, no particle has moved on, and the
// next call goes on with the work. The moving itself is never cut short.
func (e *Engine) Step(ctx context.Context, dt float64) error {
	next, err := e.nextClock(dt)
	if err != nil {
		return err
	}
	e.arrivals, e.events, e.crossings = e.arrivals[:0], e.events[:0], e.crossings[:0]
	if dt == 0 || !e.settings.Enabled {
		return nil
	}
	e.particles.DeleteLeavers(e.forget)
	e.particles.GiveBirth(&next)
	if e.itineraries.On() {
		e.itineraries.Wake(&next, e.settings.SearchBudget == 0)
	}
	if err := e.update(ctx); err != nil {
		return err
	}
	e.race.MergeLogs()
	e.counters.Begin()
	if err := e.move(ctx, next); err != nil {
		return err
	}
	err = e.followItineraries(ctx, next.Start)
	e.drape(true)
	e.measureCongestion()
	e.collect()
	return cmp.Or(err, e.count())
}

// Update brings the routes up to date without moving anything on. Step does that
// itself; call Update to see frame 0, or the effect of a change, before stepping.
//
// If ctx ends, the engine stays usable, and the next call goes on with the work.
func (e *Engine) Update(ctx context.Context) error {
	if e.closed {
		return ErrClosed
	}
	e.arrivals, e.events, e.crossings = e.arrivals[:0], e.events[:0], e.crossings[:0]
	if !e.settings.Enabled {
		return nil
	}
	drapes := e.backlog.undraped || e.outOfDate()
	if err := e.update(ctx); err != nil {
		return err
	}
	err := e.followItineraries(ctx, e.Time())
	if drapes {
		e.drape(false)
	}
	e.collect()
	return err
}

// update does the routing that the edits have left to do, or what a budget allows of it.
// If ctx ends, every stage can be run again.
func (e *Engine) update(ctx context.Context) error {
	e.followParticles()
	if err := e.reroute(ctx); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil || !e.outOfDate() || e.world.Empty() {
		return err
	}
	b := &e.backlog
	b.routing = true
	e.shareBudget()
	// Planning may meet waypoints that a partial field has not reached, such as the entries
	// of new particles. The field then goes on to those, and their particles are planned again.
	for again := true; again; again = e.motion.AskFields() && (b.fieldLimit == 0 || b.spent < b.fieldLimit) {
		if err := e.runStages(ctx, fieldStages); err != nil {
			b.charged = b.spent // so that a retry has the same budget
			return err
		}
	}
	if err := e.runStages(ctx, searchStages); err != nil {
		return err
	}
	b.routing = e.searching()
	return nil
}

type stage struct {
	phase phase
	run   func(*Engine, context.Context) error
}

var (
	fieldStages = []stage{
		{routePhase, (*Engine).keepRoutes},
		{searchPhase, (*Engine).solveFields},
		{routePhase, (*Engine).invalidateRoutes},
		{routePhase, (*Engine).recheckRoutes},
		{entryPhase, func(e *Engine, ctx context.Context) error { return e.motion.FindEntries(ctx) }},
		{routePhase, func(e *Engine, ctx context.Context) error { return e.motion.ReplanPending(ctx) }},
	}
	searchStages = []stage{
		{searchPhase, func(e *Engine, ctx context.Context) error { return e.motion.Search(ctx, e.backlog.spent) }},
	}
)

func (e *Engine) runStages(ctx context.Context, stages []stage) error {
	for _, s := range stages {
		if e.settings.SearchBudget > 0 && !e.backlog.fieldsLost && ctx.Done() != nil {
			// Budgeted work is short, and is never cancelled. A retry would spend the budget
			// a second time, and so give other results than an unbroken run.
			ctx = context.WithoutCancel(ctx)
		}
		inner, timer := e.begin(ctx, s.phase)
		err := s.run(e, inner)
		if timer.stop(); err != nil {
			return err
		}
	}
	return nil
}

// shareBudget begins an update's budget. Edits take at most half, so that routing
// never stops for them. Fields get the rest, but leave a quarter of it to any stored
// routes that are waiting: a field serves a whole group, and a stored route only one
// particle.
func (e *Engine) shareBudget() {
	b, budget := &e.backlog, e.settings.SearchBudget
	b.spent, b.charged, b.fieldLimit = min(b.charged, budget/2), 0, budget
	if b.fieldsLost {
		b.fieldLimit = 0
	} else if e.motion.Backlog() || e.motion.Rechecking() {
		b.fieldLimit -= (budget - b.spent) / 4
	}
}

func (e *Engine) keepRoutes(context.Context) error {
	if e.backlog.weights {
		e.motion.KeepFieldRoutes()
		e.backlog.weights = false
	}
	return nil
}

func (e *Engine) solveFields(ctx context.Context) error {
	e.router.WholeFields = e.settings.Path.Invert // an inverted route is copied from its field later
	if err := e.router.Sync(ctx); err != nil {
		return err
	}
	e.motion.ListStarts()
	spent, published, err := e.router.Solve(ctx, max(e.backlog.fieldLimit-e.backlog.spent, 0))
	if err == nil {
		e.backlog.spent, e.backlog.fieldsLost = e.backlog.spent+spent, false
		e.motion.AdoptFields(published)
	}
	return err
}

func (e *Engine) invalidateRoutes(ctx context.Context) error {
	err := e.motion.InvalidateRoutes(ctx)
	if err == nil {
		e.router.ClearNews()
	}
	return err
}

// recheckRoutes gets half of what is left of a budget, or an eighth while routes that have been
// asked for are waiting.
func (e *Engine) recheckRoutes(ctx context.Context) error {
	budget, share := e.settings.SearchBudget, 2
	if e.motion.Backlog() {
		share = 8
	}
	if budget > 0 {
		budget = max((budget-e.backlog.spent)/share, 1)
	}
	spent, err := e.motion.Recheck(ctx, budget)
	// Its figure includes the searches that it has caused, which are charged again when they run.
	e.backlog.spent += min(spent, budget/2)
	return err
}

// nextClock checks a step's length, and returns the clock for it.
func (e *Engine) nextClock(dt float64) (particle.Clock, error) {
	if err := cmp.Or(e.checkOpen(), inRange("dt", dt, 0, maxCoordinate)); err != nil {
		return particle.Clock{}, err
	}
	next := e.particles.Clock.Next(dt, e.world.Extent)
	if !(next.To-next.From <= maxCoordinate) {
		return next, fault.Invalid.Errorf("a step of %v s covers over %v world units: use a lower speed or a shorter step", dt, maxCoordinate)
	}
	return next, nil
}

// move takes every particle through a step. It runs on a context that never ends, since
// half a step could not be undone.
func (e *Engine) move(ctx context.Context, next particle.Clock) (err error) {
	defer e.beginWith(ctx, e.travelLabels, travelPhase).stop()
	e.particles.Clock = next
	e.particles.ClearMarks()
	e.motion.BeginStep()
	if e.backlog.rerouteIn > 1 {
		e.backlog.rerouteIn--
	}
	if e.steering.On() {
		err = e.steering.Step(e.travelLabels)
	} else {
		err = e.motion.Travel(e.travelLabels)
	}
	e.particles.Clock.Settle()
	e.stats.Steps++
	return cmp.Or(err, e.motion.SlowByLoads(e.travelLabels))
}
