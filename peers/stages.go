package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
	"github.com/throng-sim/throng/scene"
	"github.com/throng-sim/throng/spatial"
)

func standardStages(waypoints int) measurement {
	return func(c *contest, ctx context.Context) (figures, error) {
		g, err := c.standardGround(ctx, waypoints)
		if err != nil {
			return nil, err
		}
		return c.stages(ctx, g)
	}
}

func (c *contest) lidarStages(ctx context.Context) (figures, error) {
	if c.Lidar == "" {
		return nil, needsFlag("--lidar")
	}
	s, err := scene.Load(ctx, os.DevNull, scene.Options{Set: []string{"graph.file=" + strconv.Quote(c.Lidar), "graph.connect_radius=6"}})
	if err != nil {
		return nil, err
	}
	g, err := newGround(ctx, s.Graphs[0])
	if err != nil {
		return nil, err
	}
	return c.stages(ctx, g)
}

// stages compares each stage from points to the first frame of a million particles.
func (c *contest) stages(ctx context.Context, g *ground) (figures, error) {
	w, particles := &c.Workshop, g.scatter(million/c.Shrink)
	seeds, targets := g.pick(scenario.Standard.Targets)
	n, err := newNetwork(w, g)
	if err := cmp.Or(err, give(w, "points", coordinates(g.graph.Points)), give(w, "queries", coordinates(particles))); err != nil {
		return nil, err
	}
	var costs []float64
	checked := func(peer string, field func(context.Context, ...int) (readings, error)) side {
		return func() (readings, error) {
			r, err := field(ctx, seeds...)
			if err != nil {
				return nil, err
			}
			theirs, err := n.lastField()
			return r, cmp.Or(err, agree(peer, costs, theirs))
		}
	}
	best, err := inTurns(3,
		func() (r readings, err error) {
			r, costs, err = g.ourStages(ctx, 0, targets, particles)
			return r, err
		},
		checked("Boost", n.boostField),
		func() (readings, error) {
			return w.native(ctx, "nanoflann", "points", "queries", fmt.Sprint(g.graph.ConnectRadius), fmt.Sprint(runtime.GOMAXPROCS(0)), "out")
		})
	if err != nil {
		return nil, err
	}
	if err := c.checkNearest(ctx, g, particles); err != nil {
		return nil, err
	}
	scipy, err := checked("SciPy", n.scipyField)() // once, since it is far behind Boost
	ours, boost, nanoflann := best[0], best[1], best[2]
	return figures{
		"graph":   timesAsFast(ours["graph"], nanoflann["graph"]),
		"entries": timesAsFast(ours["entries"], nanoflann["entries"]),
		"field":   timesAsFast(ours["field"], min(boost["time"], scipy["time"])),
		"whole":   timesAsFast(ours["whole"], nanoflann["graph"]+nanoflann["entries"]+boost["time"]),
	}, err
}

// ourStages times a new engine to the end of its first step, and returns its field too.
func (g *ground) ourStages(ctx context.Context, workers int, targets, particles []throng.Vec) (readings, []float64, error) {
	e, r, err := g.start(ctx, workers, throng.Goal{Targets: targets}, throng.Particles{Positions: particles})
	if err != nil {
		return nil, nil, err
	}
	defer e.Close()
	began := time.Now()
	if err := e.Step(ctx, scenario.FrameTime); err != nil {
		return nil, nil, err
	}
	r["whole"] = r["graph"] + r["time"] + time.Since(began).Seconds()
	r["entries"], r["field"] = e.Stats().Entry.Seconds(), e.Stats().Search.Seconds()
	field, err := e.Field(ctx, 0, 0)
	if err != nil {
		return nil, nil, err
	}
	costs := make([]float64, len(field[0]))
	for row, signpost := range field[0] {
		costs[row] = signpost.Cost
	}
	return r, costs, nil
}

// checkNearest compares distances, since nanoflann breaks ties its own way. Its waypoint may be
// farther by the rounding of float32 coordinates, but never nearer.
func (c *contest) checkNearest(ctx context.Context, g *ground, queries []throng.Vec) error {
	theirs, err := answers[int32](&c.Workshop, len(queries))
	if err != nil {
		return err
	}
	grid, err := spatial.NewGrid(ctx, g.graph.Points, spatial.Options{})
	if err != nil {
		return err
	}
	ours := make([]int32, len(queries))
	if err := grid.NearestAll(ctx, ours, queries); err != nil {
		return err
	}
	lo, hi := g.built.Bounds()
	rounding := lo.Dist(hi) * 0x1p-22
	for i, q := range queries {
		if a, b := grid.Points()[ours[i]].Dist(q), g.graph.Points[theirs[i]].Dist(q); a > b || a < b-rounding {
			return fmt.Errorf("the waypoint nearest %v is %v away, but nanoflann's is %v", q, a, b)
		}
	}
	return nil
}
