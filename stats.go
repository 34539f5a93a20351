package throng

import (
	"context"
	"runtime/pprof"
	"time"
)

// Stats count the work that an engine has done since it was made.
type Stats struct {
	// The time spent building graphs, baking costs, finding entries, searching,
	// putting particles on their routes, and moving them.
	Graph, Costs, Entry, Search, Route, Travel time.Duration

	Steps       int
	GraphBuilds int
	CostBakes   int // one for each set of equal kinds
	FieldSolves int // whole, or repairs
	Searches    int // for stored routes
	Indexed     int // those of the searches that the route index answered
	Settled     int // waypoints, by fields and searches; with turn costs, edges

	// ParticleBytes is the memory that is held for particles and their routes.
	ParticleBytes int
}

// Stats returns the work that the engine has done, and the time that it took.
func (e *Engine) Stats() Stats {
	s, work := e.stats, e.motion.Work()
	s.FieldSolves, s.Searches, s.Settled = e.router.Solves, work.Searches, e.router.Settled+work.Settled
	s.Indexed = work.Indexed
	s.ParticleBytes = e.particles.Bytes() + e.motion.RouteBytes()
	return s
}

// A phase is a part of the work that has a time in Stats, and a label in profiles.
type phase uint8

const (
	graphPhase phase = iota
	costsPhase
	entryPhase
	searchPhase
	routePhase
	travelPhase
)

var phaseLabels = [...]string{"graph", "costs", "entry", "search", "route", "travel"}

// A phaseTimer adds up the time of one phase, and ends its profile label.
type phaseTimer struct {
	total *time.Duration
	start time.Time
	outer context.Context // nil without labels
}

// time starts timing a phase.
func (e *Engine) time(p phase) phaseTimer {
	s := &e.stats
	totals := [...]*time.Duration{&s.Graph, &s.Costs, &s.Entry, &s.Search, &s.Route, &s.Travel}
	return phaseTimer{total: totals[p], start: time.Now()}
}

// begin starts timing a phase, and labels the goroutine and the context that it returns.
func (e *Engine) begin(ctx context.Context, p phase) (context.Context, phaseTimer) {
	inner := e.labelled(ctx, p)
	return inner, e.beginWith(ctx, inner, p)
}

// beginWith is begin for a context that is labelled already, which allocates nothing.
func (e *Engine) beginWith(outer, inner context.Context, p phase) phaseTimer {
	t := e.time(p)
	if e.settings.LabelPhases {
		t.outer = outer
		pprof.SetGoroutineLabels(inner)
	}
	return t
}

func (e *Engine) labelled(ctx context.Context, p phase) context.Context {
	if !e.settings.LabelPhases {
		return ctx
	}
	return pprof.WithLabels(ctx, pprof.Labels("phase", phaseLabels[p]))
}

func (t phaseTimer) stop() {
	*t.total += time.Since(t.start)
	if t.outer != nil {
		pprof.SetGoroutineLabels(t.outer)
	}
}
