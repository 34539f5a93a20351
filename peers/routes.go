package main

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"strconv"
	"time"

	"github.com/throng-sim/throng"
)

// The peers' searches share no work, and their preparation is not timed, so a sample stands for the rest.
const (
	boostSample = 1000
	gonumSample = 50
	aStarTrips  = 20_000
)

// routes compares A* between random waypoints, on one core each.
func (c *contest) routes(ctx context.Context) (figures, error) {
	g, n, err := c.standardNetwork(ctx)
	if err != nil {
		return nil, err
	}
	trips := max(aStarTrips/c.Shrink, boostSample)
	from, starts := g.pick(trips)
	to, ends := g.pick(trips)
	var costs, gonumCosts []float64
	best, err := inTurns(3,
		func() (r readings, err error) {
			r, costs, err = g.ourRoutes(ctx, 1, starts, ends)
			return r, err
		},
		func() (readings, error) { return n.boostRoutes(ctx, from[:boostSample], to) },
		func() (r readings, _ error) {
			r, gonumCosts = n.gonumRoutes(from[:gonumSample], to)
			return r, nil
		})
	if err != nil {
		return nil, err
	}
	boostCosts, err := answers[float32](&c.Workshop, boostSample)
	ours := best[0]["time"]
	return figures{
		"boost": timesAsFast(ours, best[1]["time"]*float64(trips)/boostSample),
		"gonum": timesAsFast(ours, best[2]["time"]*float64(trips)/gonumSample),
	}, cmp.Or(err, agree("Boost", costs, boostCosts), agree("gonum", costs, gonumCosts))
}

// ourRoutes times from adding the particles to their being under way, and returns their costs.
func (g *ground) ourRoutes(ctx context.Context, workers int, starts, ends []throng.Vec) (readings, []float64, error) {
	e, r, err := g.start(ctx, workers, throng.Goal{Mode: throng.ModePosition}, throng.Particles{Positions: starts, Targets: ends})
	if err != nil {
		return nil, nil, err
	}
	defer e.Close()
	costs := make([]float64, len(starts))
	for row := range costs {
		route, err := e.Route(e.Handle(row))
		if err != nil {
			return nil, nil, err
		}
		if costs[row] = route.Cost; !route.Found {
			costs[row] = math.Inf(1)
		}
	}
	return r, costs, nil
}

// bulk compares a million trips with Boost's A*, on one core each. Ours run in the driver, so that
// the peak memory is theirs alone. The matrix checks the same index's costs against Boost's.
func (c *contest) bulk(ctx context.Context) (figures, error) {
	g, n, err := c.standardNetwork(ctx)
	if err != nil {
		return nil, err
	}
	standard, err := c.standardWaypoints()
	if err != nil {
		return nil, err
	}
	trips := million / c.Shrink
	from, _ := g.pick(boostSample)
	to, _ := g.pick(boostSample)
	best, err := inTurns(2, c.ours(ctx, append(standard, "-workers=1", "-count", strconv.Itoa(trips))...),
		func() (readings, error) { return n.boostRoutes(ctx, from, to) })
	if err != nil {
		return nil, err
	}
	return figures{"time": timesAsFast(best[0]["time"], best[1]["time"]*float64(trips)/boostSample), "peak": megabytes(best[0])}, nil
}

// matrix compares a cost matrix with a field of Boost's for each column, on one core each.
// Boost solves another column in each try, and every try has a new engine.
func (c *contest) matrix(ctx context.Context) (figures, error) {
	g, n, err := c.standardNetwork(ctx)
	if err != nil {
		return nil, err
	}
	size := 1000 / c.Shrink
	from, places := g.pick(size)
	to, targets := g.pick(size)
	var matrix [][]float64
	column := -1
	best, err := inTurns(3,
		func() (r readings, err error) {
			r, matrix, err = g.ourMatrix(ctx, places, targets)
			return r, err
		},
		func() (readings, error) {
			column++
			r, err := n.boostField(ctx, to[column])
			if err != nil {
				return nil, err
			}
			field, err := n.lastField()
			for i := 0; i < size && err == nil; i++ {
				err = agree("Boost", matrix[i][column:], field[from[i]:][:1])
			}
			return r, err
		})
	if err != nil {
		return nil, err
	}
	return figures{"time": timesAsFast(best[0]["time"], best[1]["time"]*float64(size))}, nil
}

func (g *ground) ourMatrix(ctx context.Context, from, to []throng.Vec) (readings, [][]float64, error) {
	e, _, err := g.start(ctx, 1, throng.Goal{}, throng.Particles{})
	if err != nil {
		return nil, nil, err
	}
	defer e.Close()
	runtime.GC()
	began := time.Now()
	matrix, err := e.CostMatrix(ctx, 0, from, to)
	return readings{"time": time.Since(began).Seconds()}, matrix, err
}
