package mixed

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

func (t *trial) arrivalsOf(p *particle) (count int) {
	for _, a := range t.engine.Arrivals() {
		if a.ID == p.id {
			count++
		}
	}
	return count
}

func (t *trial) arrivesOnce(p *particle) {
	count := t.arrivalsOf(p)
	stayed := p.arrivedAt != nil && p.now.PathPoint.Dist(*p.arrivedAt) < 1e-6 && !p.redirected && !t.racing(p)
	switch {
	case count > 1 || count == 1 && stayed:
		t.failf("particle %d arrived again at %v", p.id, p.now.PathPoint)
	case count == 1 && !p.now.Arrived:
		t.failf("particle %d has an arrival, and the status %v", p.id, p.now.Status)
	case count == 0 && p.now.Arrived && !p.was.Arrived:
		t.failf("particle %d is at its target, with no arrival", p.id)
	}
}

func (t *trial) arrivesAtTarget(p *particle) {
	if !p.now.Arrived || p.inverted || !t.frame.current {
		return
	}
	if t.racing(p) {
		if !p.now.progress.Finished() {
			t.failf("particle %d has arrived, but not finished the race", p.id)
		}
		return
	}
	at := p.now.PathPoint
	if p.arrivedAt != nil && t.arrivalsOf(p) == 0 {
		at = *p.arrivedAt // one that arrived in a crowd stays beside its target when avoidance ends
	}
	targets := slices.DeleteFunc(t.targetsOf(p), func(to target) bool { return to.at.Dist(at) > slack })
	if len(targets) == 0 {
		t.failf("particle %d has arrived at %v, where it has no target", p.id, at)
	}
	if !t.avoiding() || t.arrivalsOf(p) == 0 || p.now.Status == throng.Crowded || p.was.PathPercent == 100 || t.snaps(p) {
		return
	}
	radius := cmp.Or(p.radius, t.settings.Avoidance.Radius)
	if !slices.ContainsFunc(targets, func(to target) bool {
		return min(to.at.Dist(p.was.Position), to.at.Dist(p.now.Position)) <= to.radius+radius+slack
	}) {
		t.failf("particle %d has arrived at %v, out of reach of its target %v", p.id, p.now.Position, at)
	}
}

func (t *trial) passesCheckpointsInTurn(p *particle) {
	if t.course == nil {
		return
	}
	progress := p.was.progress
	passed := slices.ContainsFunc(t.engine.Events(), func(e throng.Event) bool { return e.ID == p.id })
	if progress.Finished() && t.racing(p) && (!p.now.Arrived || t.arrivalsOf(p) > 0) && (passed || !p.now.progress.Finished()) {
		progress = course.Progress{} // it has been sent round again
	}
	for _, e := range t.engine.Events() {
		if e.ID != p.id {
			continue
		}
		if _, inTurn := t.engine.Track().Pass(&progress, e.Checkpoint, e.Time); !inTurn {
			t.failf("particle %d has %+v, after checkpoint %d", p.id, e.Event, progress.Last())
		}
	}
	if now := p.now.progress; now.Last() != progress.Last() || now.Lap() != progress.Lap() || now.Finished() != progress.Finished() {
		t.failf("particle %d has the progress %+v, where its events give %+v", p.id, now, progress)
	}
}
