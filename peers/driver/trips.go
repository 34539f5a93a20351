package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/throng-sim/throng"
)

// checked is how many of the first trips have their costs added up. They are the same
// trips for any count and share.
const checked = 100

// trips times random trips, from adding the particles to their being under way.
func (l *level) trips(ctx context.Context) error {
	e := l.engine
	batch := throng.Particles{Positions: make([]throng.Vec, 0, *count), Targets: make([]throng.Vec, 0, *count)}
	for i := range *count {
		if from, to := l.anyRow(), l.anyRow(); i < checked || to%*share == 0 {
			batch.Positions, batch.Targets = append(batch.Positions, l.at(from)), append(batch.Targets, l.at(to))
		}
	}
	runtime.GC() // so that the garbage of loading is not timed
	err := profiled(func() error {
		began := time.Now()
		err := cmp.Or(e.SetGoal(0, throng.Goal{Mode: throng.ModePosition}), e.Add(batch, nil), e.Update(ctx))
		fmt.Println("time", time.Since(began).Seconds())
		return err
	})
	if err != nil {
		return err
	}
	if counts := e.Counts(); counts.Moving+counts.Arrived != e.Len() {
		return fmt.Errorf("not all are under way: %+v", counts)
	}
	sum := 0.0
	for row := range min(checked, *count) {
		route, err := e.Route(e.Handle(row))
		if err != nil {
			return err
		}
		sum += route.Cost
	}
	fmt.Println("cost", sum)
	return nil
}
