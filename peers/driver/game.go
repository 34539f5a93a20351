package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/throng-sim/throng"
)

const (
	squads        = 300
	tickTime      = 1.0 / 30 // seconds
	ordersPerTick = 3
	doorTicks     = 5 // between one change of the door and the next
	doorSide      = 4 // cells
)

// play times the mean tick of a game. Each squad stands together, a unit to a cell, and
// is bound for a random place. Either each unit has a cell there as its own target, or
// the squad has a goal, and some squads get a new one in every tick.
func (l *level) play(ctx context.Context, goals bool) (readings, error) {
	e := l.engine
	door, err := l.door()
	if err := cmp.Or(err, l.muster(goals), e.Update(ctx)); err != nil {
		return nil, err
	}
	cost, err := firstCosts(e)
	if err := cmp.Or(err, e.Step(ctx, tickTime)); err != nil {
		return nil, err
	}
	began := time.Now()
	err = profiled(func() (err error) {
		for tick := 0; tick < *steps && err == nil; tick++ {
			if tick%doorTicks == 0 {
				err = e.SetWaypointsOpen(0, tick/doorTicks%2 == 1, door...)
			}
			for order := 0; goals && order < ordersPerTick; order++ {
				err = cmp.Or(err, e.SetGoal(l.random.IntN(squads), l.anyGoal()))
			}
			err = cmp.Or(err, e.Step(ctx, tickTime))
		}
		return err
	})
	mean := time.Since(began).Seconds() / float64(*steps)
	if counts := e.Counts(); err == nil && (counts.NoPath > 0 || counts.Searching) {
		err = fmt.Errorf("not all have a route: %+v", counts)
	}
	return readings{"time": mean, "cost": cost}, err
}

func (l *level) anyGoal() throng.Goal { return throng.Goal{Targets: []throng.Vec{l.at(l.anyRow())}} }

// muster adds the squads.
func (l *level) muster(goals bool) error {
	neighbours := make([][]int32, l.graph.Len())
	for link := range l.graph.Links() {
		neighbours[link.From] = append(neighbours[link.From], int32(link.To))
		neighbours[link.To] = append(neighbours[link.To], int32(link.From))
	}
	if *count > len(l.mainland)/2 {
		return fmt.Errorf("the map has no room for %d units", *count)
	}
	homes, ends := map[int32]bool{}, map[int32]bool{}
	var batch throng.Particles
	for squad := range squads {
		size := (squad+1)**count/squads - squad**count/squads
		batch.Positions = append(batch.Positions, l.camp(neighbours, homes, size)...)
		if !goals {
			batch.Targets = append(batch.Targets, l.camp(neighbours, ends, size)...)
			continue
		}
		batch.Goals = append(batch.Goals, slices.Repeat([]int{squad}, size)...)
		if err := l.engine.SetGoal(squad, l.anyGoal()); err != nil {
			return err
		}
	}
	if !goals {
		if err := l.engine.SetGoal(0, throng.Goal{Mode: throng.ModePosition}); err != nil {
			return err
		}
	}
	return l.engine.Add(batch, nil)
}

// camp takes so many of the free cells that are fewest hops from a random one.
func (l *level) camp(neighbours [][]int32, taken map[int32]bool, size int) (cells []throng.Vec) {
	queue := []int32{int32(l.anyRow())}
	seen := map[int32]bool{queue[0]: true}
	for ; len(cells) < size; queue = queue[1:] {
		if row := queue[0]; !taken[row] {
			taken[row], cells = true, append(cells, l.at(int(row)))
		}
		for _, next := range neighbours[queue[0]] {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return cells
}

// door returns the ids of the block of cells nearest the middle of the map that has
// open ground all round it, so that shutting it cuts nobody off.
func (l *level) door() ([]int64, error) {
	ids := map[throng.Vec]int64{}
	for _, row := range l.mainland {
		id, at := l.graph.Waypoint(row)
		ids[at] = id
	}
	block := func(corner throng.Vec, side int) (found []int64) {
		for i := range side * side {
			if id, ok := ids[corner.Add(throng.Vec{X: float64(i % side), Y: float64(i / side)})]; ok {
				found = append(found, id)
			}
		}
		return found
	}
	lo, hi := l.graph.Bounds()
	middle, rows := lo.Lerp(hi, 0.5), slices.Clone(l.mainland)
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(l.at(a).Dist(middle), l.at(b).Dist(middle)) })
	for _, row := range rows {
		if len(block(l.at(row).Sub(throng.Vec{X: 1, Y: 1}), doorSide+2)) == (doorSide+2)*(doorSide+2) {
			return block(l.at(row), doorSide), nil
		}
	}
	return nil, errors.New("the waypoints have no open block for a door: use a Moving AI map")
}
