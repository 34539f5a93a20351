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
	Settled     int // waypoints, by fields and searches; with turn costs, edges

	// ParticleBytes is the memory that is held for particles and their routes.
	ParticleBytes int
}

// Stats returns the counters.
func (e *Engine) Stats() Stats {
	s := e.stats
	s.ParticleBytes = e.store.Bytes() + e.routes.bytes
	return s
}

// A phaseTimer adds up the time of one phase, and ends its profile label.
type phaseTimer struct {
	total *time.Duration
	start time.Time
	outer context.Context // nil without labels
}

func (e *Engine) labelled(ctx context.Context, phase string) context.Context {
	if !e.settings.LabelPhases {
		return ctx
	}
	return pprof.WithLabels(ctx, pprof.Labels("phase", phase))
}

func (e *Engine) begin(ctx context.Context, phase string, total *time.Duration) (context.Context, phaseTimer) {
	inner := e.labelled(ctx, phase)
	return inner, e.beginWith(ctx, inner, total)
}

func (e *Engine) beginWith(outer, inner context.Context, total *time.Duration) phaseTimer {
	t := phaseTimer{total: total, start: time.Now()}
	if e.settings.LabelPhases {
		t.outer = outer
		pprof.SetGoroutineLabels(inner)
	}
	return t
}

func (t phaseTimer) stop() {
	*t.total += time.Since(t.start)
	if t.outer != nil {
		pprof.SetGoroutineLabels(t.outer)
	}
}
