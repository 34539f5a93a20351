package throng

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/soa"
)

// A particle that trails or avoids is not on its path point, so its own progress
// is kept apart, and tested on each step's move.

func (e *Engine) trackTrailer(w *worker, row int, from, to soa.Point) {
	w.passed = e.race.track.Advance(w.passed[:0], &e.trailer.Rows[row], e.clock.start, e.clock.end,
		course.Move{From: e.world.global(from), To: e.world.global(to)})
	for _, event := range w.passed {
		w.events = append(w.events, Event{event, e.id.Rows[row], e.store.Handle(row)})
	}
}

// catchUp passes the checkpoints that a particle has cut short of, although the
// course led its path point through them. Each counts once the particle draws
// away from it, or has landed: otherwise it could never finish.
func (e *Engine) catchUp(w *worker, row int, from, to soa.Point, landed bool) {
	track, own, lead := e.race.track, &e.trailer.Rows[row], e.racer.Rows[row].Progress
	before, now := e.world.global(from), e.world.global(to)
	for range track.Checkpoints() {
		if own.Finished() || own.Lap() > lead.Lap() || sameStage(*own, lead) {
			return
		}
		owed, least := none, math.Inf(1)
		for _, i := range track.Next(own.Last()) {
			if d := track.Checkpoints()[i].Position.Dist(now); d < least {
				owed, least = i, d
			}
		}
		c := &track.Checkpoints()[owed]
		if !landed && (least <= c.Radius || least <= c.Position.Dist(before) || e.leadsInto(lead, own.Last())) {
			return
		}
		e.pass(w, row, own, owed, e.clock.end)
	}
}

// leadsInto reports whether a checkpoint is one that comes next.
func (e *Engine) leadsInto(p course.Progress, checkpoint int) bool {
	return !p.Finished() && slices.Contains(e.race.track.Next(p.Last()), checkpoint)
}

func sameStage(a, b course.Progress) bool {
	return a.Last() == b.Last() && a.Lap() == b.Lap() && a.Finished() == b.Finished()
}
