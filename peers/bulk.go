package main

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/throng-sim/throng/internal/scenario"
)

// boostSample is how many searches Boost runs for a million trips.
const boostSample = 2000

// bulk compares a million trips with Boost's A*, on one core each. Ours run in the
// driver, so that the peak memory is theirs alone.
func (c *contest) bulk(ctx context.Context) error {
	g, err := c.standardGround(ctx, scenario.Standard.Waypoints)
	if err != nil {
		return err
	}
	standard, err := c.standardWaypoints()
	if err != nil {
		return err
	}
	from, _ := g.pick(boostSample)
	to, _ := g.pick(boostSample)
	pairs := encode(nil, uint32(boostSample))
	for i := range from {
		pairs = encode(pairs, from[i], to[i])
	}
	if err := cmp.Or(c.write("graph", g.encode(to[:1])), c.write("pairs", pairs)); err != nil {
		return err
	}
	trips, peak := million/c.shrink, 0.0
	r := result{count(trips) + " trips, " + g.name, "Boost's A*", time.Hour, time.Hour, 150}
	for range tries {
		ours, err := c.drive(ctx, "ours", append([]string{"-workers", "1", "-count", strconv.Itoa(trips)}, standard...)...)
		if err != nil {
			return err
		}
		boost, err := c.run(ctx, "boost.cpp", "graph", "pairs", "out")
		if err != nil {
			return err
		}
		r.ours, r.theirs = min(r.ours, ours.time), min(r.theirs, boost["astar"]*time.Duration(trips)/boostSample)
		peak = max(peak, ours.peak)
	}
	c.report(r)
	c.reportPeak(r.work, peak, 0)
	return nil
}
