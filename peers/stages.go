package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/scenario"
	"github.com/throng-sim/throng/scene"
	"github.com/throng-sim/throng/spatial"
)

// Everyone gets the best of so many tries.
const tries = 3

const million = 1_000_000

// stageTimes are the stages from points to the first frame.
type stageTimes struct{ graph, nearest, field, whole time.Duration }

func (t stageTimes) best(other stageTimes) stageTimes {
	if t == (stageTimes{}) {
		return other
	}
	return stageTimes{min(t.graph, other.graph), min(t.nearest, other.nearest), min(t.field, other.field), min(t.whole, other.whole)}
}

func (c *contest) standardGround(ctx context.Context, waypoints int) (*ground, error) {
	s, err := scenario.New("closest", scenario.Size{Waypoints: waypoints / c.shrink})
	if err != nil {
		return nil, err
	}
	return newGround(ctx, count(s.Waypoints)+" waypoints", s.Graph)
}

func count(n int) string {
	if n%million == 0 {
		return strconv.Itoa(n/million) + "M"
	}
	if n%1000 == 0 {
		return strconv.Itoa(n/1000) + "k"
	}
	return strconv.Itoa(n)
}

func (c *contest) standardStages(ctx context.Context) error {
	for i, targets := range [][4]float64{{0, 5, 0, 0}, {1.5, 5, 4, 2.5}} {
		g, err := c.standardGround(ctx, []int{million / 10, million}[i])
		if err == nil {
			err = c.stages(ctx, g, targets)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *contest) userScenes(ctx context.Context) error {
	for _, path := range c.scenes {
		s, err := scene.Load(ctx, path, scene.Options{})
		if err != nil {
			return err
		}
		g, err := newGround(ctx, filepath.Base(path), s.Graphs[0])
		if err == nil {
			err = c.stages(ctx, g, [4]float64{})
		}
		if err == nil {
			_, err = c.routes(ctx, g, 2000, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// stages compares each stage on one graph, given the target for each.
func (c *contest) stages(ctx context.Context, g *ground, targets [4]float64) error {
	queries := g.scatter(million / c.shrink)
	seeds, exits := g.pick(16)
	if err := cmp.Or(c.write("points", encodePoints(nil, g.graph.Points)), c.write("queries", encodePoints(nil, queries)),
		c.write("graph", g.encode(seeds)), c.write("pairs", encode(nil, uint32(0)))); err != nil {
		return err
	}
	var ours, theirs stageTimes
	var costs []float64
	for range tries {
		times, field, err := g.ourStages(ctx, 0, exits, queries)
		if err != nil {
			return err
		}
		nanoflann, err := c.run(ctx, "nanoflann.cpp", "points", "queries", strconv.Itoa(runtime.GOMAXPROCS(0)), "out")
		if err != nil {
			return err
		}
		ours, costs = ours.best(times), field
		theirs = theirs.best(stageTimes{graph: nanoflann["neighbours"], nearest: nanoflann["nearest"]})
	}
	if err := c.checkNearest(ctx, g, queries); err != nil {
		return err
	}
	boost, err := c.field(ctx, costs, "boost.cpp", "graph", "pairs", "out")
	if err != nil {
		return err
	}
	scipy, err := c.field(ctx, costs, "scipy_field.py", "graph", "out")
	if err != nil {
		return err
	}
	faster := "Boost"
	if scipy < boost {
		faster = "SciPy"
	}
	c.report(result{"Graph build, " + g.name, "nanoflann", ours.graph, theirs.graph, targets[0]})
	c.report(result{count(len(queries)) + " entries, " + g.name, "nanoflann", ours.nearest, theirs.nearest, targets[1]})
	c.report(result{"Field, " + g.name, faster, ours.field, min(boost, scipy), targets[2]})
	c.report(result{"To first frame, " + g.name, "nanoflann + Boost", ours.whole, theirs.graph + theirs.nearest + boost, targets[3]})
	return nil
}

// ourStages times a new engine up to its first frame, and returns its field too.
func (g *ground) ourStages(ctx context.Context, workers int, exits, particles []throng.Vec) (stageTimes, []float64, error) {
	e, whole, err := g.start(ctx, workers, throng.Goal{Targets: exits}, throng.Particles{Positions: particles})
	if err != nil {
		return stageTimes{}, nil, err
	}
	defer e.Close()
	if err := e.Step(ctx, scenario.FrameTime); err != nil {
		return stageTimes{}, nil, err
	}
	stats := e.Stats()
	field, err := e.Field(ctx, 0, 0)
	if err != nil {
		return stageTimes{}, nil, err
	}
	costs := make([]float64, len(field[0]))
	for row, signpost := range field[0] {
		costs[row] = signpost.Cost
	}
	return stageTimes{stats.Graph, stats.Entry, stats.Search, whole + stats.Travel}, costs, nil
}

// checkNearest compares distances, since nanoflann breaks ties its own way.
func (c *contest) checkNearest(ctx context.Context, g *ground, queries []throng.Vec) error {
	theirs, err := answers[int32](c.programs, len(queries))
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
	for i, q := range queries {
		if a, b := grid.Points()[ours[i]].Dist(q), g.graph.Points[theirs[i]].Dist(q); a > b || a < b*(1-1e-12) {
			return fmt.Errorf("the waypoint nearest %v is %v away, but nanoflann's is %v", q, a, b)
		}
	}
	return nil
}

// field runs a peer's field, and checks it.
func (c *contest) field(ctx context.Context, ours []float64, source string, args ...string) (time.Duration, error) {
	times, err := c.run(ctx, source, args...)
	if err != nil {
		return 0, err
	}
	theirs, err := answers[float64](c.programs, len(ours))
	return times["field"], cmp.Or(err, agree(source, ours, theirs))
}
