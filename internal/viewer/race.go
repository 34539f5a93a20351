package viewer

import (
	"cmp"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/podium"
	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/scene"
)

// A racer is a row of the standings. Times are seconds, and a BestLap of 0 is none yet.
type racer struct {
	ID       int64   `json:"id"`
	Label    string  `json:"label"`
	Kind     string  `json:"kind"`
	Lap      int     `json:"lap"`
	Laps     int     `json:"laps"`
	Finished bool    `json:"finished"`
	Time     float64 `json:"time"`
	BestLap  float64 `json:"bestLap"`
	// At is nil once the racer has been removed.
	At *sketch.Point `json:"at"`
}

// A timekeeper follows one run of a race.
type timekeeper struct {
	podium podium.Podium
	laps   map[int64]lapTimes // by id

	// Ranking sorts every particle, so while playing a large race is ranked seldom.
	standings []throng.Standing
	rankAgain time.Time
}

type lapTimes struct{ began, best float64 }

// notice takes the events and arrivals of a step or an update.
func (k *timekeeper) notice(r *scene.Run) {
	k.podium.Notice(r)
	for _, event := range r.Engine.Events() {
		if starts := r.Engine.Track().Next(-1); len(starts) != 1 || event.Checkpoint != starts[0] {
			continue
		}
		if k.laps == nil {
			k.laps = map[int64]lapTimes{}
		}
		times, underWay := k.laps[event.ID]
		if lap := event.Time - times.began; underWay {
			times.best = min(lap, cmp.Or(times.best, lap))
		}
		times.began = event.Time
		k.laps[event.ID] = times
	}
}

// racers returns the first ten, or none without a course.
func (v *Viewer) racers() (racers []racer) {
	const restShare = 5 // times as long as the ranking took
	e, k := v.run.Engine, &v.race
	if began := time.Now(); !v.playing || began.After(k.rankAgain) {
		k.standings = k.podium.Standings(e)
		k.rankAgain = time.Now().Add(restShare * time.Since(began))
	}
	for _, s := range k.standings {
		r := racer{
			ID: s.ID, Label: v.scene.Labels.Text(s.ID), Lap: s.Lap, Laps: e.Track().Laps(),
			Finished: s.Finished, Time: s.Time, BestLap: k.laps[s.ID].best,
		}
		if state, err := e.State(s.Handle); err == nil {
			r.At = new(v.space.Point(state.Position))
			if len(v.scene.Settings.Kinds) > 1 {
				r.Kind = v.kindName(state.Kind)
			}
		}
		racers = append(racers, r)
	}
	return racers
}
