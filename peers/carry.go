package main

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/throng-sim/throng/internal/scenario"
)

// carry sets a whole frame on moving waypoints, with its routes solved afresh, against one of Boost's fields.
func (c *contest) carry(ctx context.Context) error {
	g, err := c.standardGround(ctx, scenario.Standard.Waypoints)
	if err != nil {
		return err
	}
	seeds, _ := g.pick(scenario.Standard.Targets)
	if err := cmp.Or(c.write("graph", g.encode(seeds)), c.write("pairs", encode(nil, uint32(0)))); err != nil {
		return err
	}
	var fields []time.Duration
	for range tries {
		times, err := c.run(ctx, "boost.cpp", "graph", "pairs", "out")
		if err != nil {
			return err
		}
		fields = append(fields, times["field"])
	}
	frame, err := c.medianFrame(ctx, "carry-reroute", 0, 60)
	if err == nil {
		c.report(result{"Frame on moving waypoints", "Boost, the field alone", frame, slices.Min(fields), 0.5})
	}
	return err
}
