package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
)

// matrix compares a cost matrix with a field of Boost's for each column, on one core each.
// Boost solves one column in each try, and every try has a new engine.
func (c *contest) matrix(ctx context.Context) error {
	g, err := c.standardGround(ctx, scenario.Standard.Waypoints)
	if err != nil {
		return err
	}
	side := max(1000/c.shrink, tries)
	from, places := g.pick(side)
	to, targets := g.pick(side)
	r := result{fmt.Sprintf("%s by %[1]s costs, %s", count(side), g.name), "Boost, a field each", time.Hour, time.Hour, 10}
	for column := range tries {
		took, matrix, err := g.ourMatrix(ctx, places, targets)
		if err = cmp.Or(err, c.write("graph", g.encode(to[column:][:1])), c.write("pairs", encode(nil, uint32(0)))); err != nil {
			return err
		}
		boost, err := c.run(ctx, "boost.cpp", "graph", "pairs", "out")
		if err != nil {
			return err
		}
		field, err := answers[float64](c.programs, g.built.Len())
		if err != nil {
			return err
		}
		var ours, theirs []float64
		for i, row := range from {
			ours, theirs = append(ours, matrix[i][column]), append(theirs, field[row])
		}
		if err := agree("Boost", ours, theirs); err != nil {
			return err
		}
		r.ours, r.theirs = min(r.ours, took), min(r.theirs, boost["field"]*time.Duration(side))
	}
	c.report(r)
	return nil
}

func (g *ground) ourMatrix(ctx context.Context, from, to []throng.Vec) (time.Duration, [][]float64, error) {
	e, _, err := g.start(ctx, 1, throng.Goal{}, throng.Particles{})
	if err != nil {
		return 0, nil, err
	}
	defer e.Close()
	runtime.GC()
	began := time.Now()
	matrix, err := e.CostMatrix(ctx, 0, from, to)
	return time.Since(began), matrix, err
}
