package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/throng-sim/throng"
)

// trips times random trips, from adding the particles to their being under way.
//
// A sample is all the trips to one waypoint in so many, so that they share searches just as the
// whole would. The first sample pays for the landmarks and counts once. The second stands for the rest.
func (l *level) trips(ctx context.Context) (readings, error) {
	e, samples := l.engine, make([]throng.Particles, min(*share, 2))
	samples[0] = throng.Particles{Positions: make([]throng.Vec, 0, *count), Targets: make([]throng.Vec, 0, *count)}
	for i := range *count {
		from, to := l.anyRow(), l.anyRow()
		sample := to % *share
		if i < checked { // so that the same trips are checked for any share
			sample = 0
		}
		if sample < len(samples) {
			batch := &samples[sample]
			batch.Positions, batch.Targets = append(batch.Positions, l.at(from)), append(batch.Targets, l.at(to))
		}
	}
	runtime.GC() // so that the garbage of loading is not timed
	r, weights := readings{}, [2]float64{1, float64(*share - 1)}
	err := profiled(func() error {
		err := e.SetGoal(0, throng.Goal{Mode: throng.ModePosition})
		for i, batch := range samples {
			began := time.Now()
			err = cmp.Or(err, e.Add(batch, nil), e.Update(ctx))
			r["time"] += weights[i] * time.Since(began).Seconds()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if counts := e.Counts(); counts.Moving+counts.Arrived != e.Len() {
		return nil, fmt.Errorf("not all are under way: %+v", counts)
	}
	r["cost"], err = firstCosts(e)
	return r, err
}
