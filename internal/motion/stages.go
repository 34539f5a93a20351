package motion

import (
	"slices"

	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/solver"
)

// A racer's field leads only to its next checkpoint. This file estimates the rest of the
// race, for its path percent and its standing.

// A stage is the way on from a checkpoint, as taken from the waypoint nearest it.
type stage struct {
	length float64
	next   int // the checkpoint that it leads to, or none

	// rest is the length of this stage and those after it, to the end of the lap. If they
	// break off or run in a circle instead, endsLap is false.
	rest    float64
	endsLap bool
}

// measureStages measures the stages of a group whose fields have changed.
func (mo *Motion) measureStages(group *route.Group) {
	if !mo.race.On() {
		return
	}
	own := mo.guides[group.Placeholder.Index]
	own.stages = own.stages[:0]
	for i, c := range mo.race.Track.Checkpoints() {
		w := mo.fieldWalker(group.Fields[i+1], solver.Start{Node: group.Profile.Nearest(c.Position), Arc: none})
		measured := stage{next: w.nextCheckpoint()}
		if measured.next != none {
			measured.length = w.restOfField()
		}
		own.stages = append(own.stages, measured)
	}
	sumStages(own.stages, mo.race.Track)
}

// sumStages gives each stage the length that is left of its lap, so that reading a racer's
// state takes no time in the number of checkpoints.
func sumStages(stages []stage, track *course.Track) {
	line, seen := track.Line(), make([]bool, len(stages))
	endsLap := func(checkpoint int) bool {
		return len(track.Next(checkpoint)) == 0 || checkpoint == line[0] && checkpoint == line[len(line)-1]
	}
	var chain []int
	for first := range stages {
		chain = chain[:0]
		for i := first; i != none && !seen[i] && (i == first || !endsLap(i)); i = stages[i].next {
			chain, seen[i] = append(chain, i), true
		}
		for _, i := range slices.Backward(chain) {
			s := &stages[i]
			s.rest, s.endsLap = s.length, s.next != none && endsLap(s.next)
			if s.next != none && !s.endsLap {
				s.rest, s.endsLap = s.length+stages[s.next].rest, stages[s.next].endsLap
			}
		}
	}
}

// nextCheckpoint returns the checkpoint that the walker's field leads to, or none.
func (w Walker) nextCheckpoint() int {
	if w.To == none {
		return none
	}
	for w.Phase == particle.ToWaypoint && !w.gated {
		if !w.Next() {
			return none
		}
	}
	return int(w.target)
}

// followsStage reports whether the particle is on its way along a field.
func (w *Walker) followsStage() bool {
	return w.Phase <= particle.OnBridge && !w.Flags.Has(particle.NoPath|particle.Stored)
}

// laterStages estimates the length of a race beyond the next checkpoint.
func (w Walker) laterStages() (length float64) {
	group := w.guide().Group
	if group == nil || !group.Goal.Raced || !w.followsStage() {
		return 0
	}
	stages := w.guides[group.Placeholder.Index].stages
	if len(stages) == 0 {
		return 0
	}
	track, progress, checkpoint := w.race.Track, w.progress().Progress, w.boundFor()
	if track.Pass(&progress, checkpoint, 0); checkpoint == none || progress.Finished() {
		return 0
	}
	length = stages[checkpoint].rest
	if laps := track.Laps() - progress.Lap(); laps > 0 && stages[checkpoint].endsLap {
		lap := stages[track.Next(none)[0]]
		if !lap.endsLap {
			laps = 1 // it will get no further than where the stages break off
		}
		length += float64(float64(laps) * lap.rest)
	}
	return length
}

// boundFor returns the checkpoint that a racer's route leads to, or none.
func (w Walker) boundFor() int {
	if choices := w.race.Track.Next(w.progress().Last()); len(choices) == 1 {
		return choices[0]
	}
	if w.Flags.Has(particle.Split) {
		return int(w.progress().Trigger)
	}
	return w.nextCheckpoint()
}

// Standing returns a particle's rank in the race. Its distances are along its route if the
// course routes it, and otherwise straight.
func (mo *Motion) Standing(row int) course.Standing {
	progress := mo.race.Shown.Rows[row]
	s := mo.race.Track.Standing(progress, mo.world.Global(mo.particles.Legs.Position.At(row)))
	if w := mo.Walker(row); mo.Racing(row) && w.followsStage() && progress.Last() == w.progress().Last() {
		s.Distance, s.Beyond = w.remaining(mo.PathPoint(row)), w.laterStages()
		if next := w.boundFor(); next != none {
			s.Next = next
		}
	}
	return s
}
