package racing

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/soa"
)

// A particle that trails or avoids others is not on its path point, so its shown
// progress is tested on each step's move.

// TrackShown passes the checkpoints that a particle's move in the step triggers.
func (r *Race) TrackShown(worker, row int, from, to soa.Point) {
	l, clock := &r.logs[worker], &r.particles.Clock
	l.passed = r.Track.Advance(l.passed[:0], &r.Shown.Rows[row], clock.Start, clock.End, r.move(from, to))
	for _, event := range l.passed {
		r.log(worker, row, event)
	}
}

// TrackSteered is TrackShown for a particle that has no path point apart from its
// position. It reports whether the particle has come to another stage.
func (r *Race) TrackSteered(worker, row int, from, to soa.Point) (newStage bool) {
	before := r.Path.Rows[row].Progress
	r.TrackShown(worker, row, from, to)
	r.Path.Rows[row].Progress = r.Shown.Rows[row]
	return !sameStage(r.Shown.Rows[row], before)
}

// CatchUp passes the checkpoints that a trailing particle has missed by cutting a
// corner, although its path point went through them. Each counts once the particle
// draws away from it, or has landed at the end of its path. Otherwise it could never finish.
func (r *Race) CatchUp(worker, row int, from, to soa.Point, landed bool) {
	track, shown, lead := r.Track, &r.Shown.Rows[row], r.Path.Rows[row].Progress
	before, now := r.world.Global(from), r.world.Global(to)
	for range len(track.Checkpoints())*(max(lead.Lap()-shown.Lap(), 0)+1) + 1 {
		if shown.Finished() || shown.Lap() > lead.Lap() || sameStage(*shown, lead) {
			return
		}
		owed, least := none, math.Inf(1)
		for _, i := range track.Next(shown.Last()) {
			if d := track.Checkpoints()[i].Position.Dist(now); d < least {
				owed, least = i, d
			}
		}
		c := &track.Checkpoints()[owed]
		if !landed && (least <= c.Radius || least <= c.Position.Dist(before) || r.comesNext(lead, shown.Last())) {
			return
		}
		if event, visible := track.Pass(shown, owed, r.particles.Clock.End); visible {
			r.log(worker, row, event)
		}
	}
}

func (r *Race) comesNext(p course.Progress, checkpoint int) bool {
	return !p.Finished() && slices.Contains(r.Track.Next(p.Last()), checkpoint)
}

func sameStage(a, b course.Progress) bool {
	return a.Last() == b.Last() && a.Lap() == b.Lap() && a.Finished() == b.Finished()
}
