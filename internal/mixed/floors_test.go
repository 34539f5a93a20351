package mixed

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/floor"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/soa"
)

// The oracle of the main test knows only routes along edges. So floors, straightened paths,
// lines, sizes and congestion are mixed with the other features here, and checked by geometry.

// A floorTrial plays random calls on two engines, on a floor of 14 by 10 with a wall and a pillar.
type floorTrial struct {
	dice
	t       *testing.T
	engines [2]*throng.Engine
	calls   []string

	floor    *floor.Floor
	graph    throng.Graph
	settings throng.Settings
	goal     throng.Goal
	closed   bool // the waypoints of the patch
}

var trialPlan = floor.Polygon{
	{{}, {X: 6.9}, {X: 6.9, Y: 2}, {X: 7.1, Y: 2}, {X: 7.1}, {X: 14}, {X: 14, Y: 10}, {Y: 10}},
	{{X: 6.9, Y: 2.7}, {X: 7.1, Y: 2.7}, {X: 7.1, Y: 7}, {X: 6.9, Y: 7}},
	{{X: 10, Y: 4}, {X: 11.5, Y: 5}, {X: 10, Y: 6}},
}

// inPatch reports whether a point is at least a margin inside the ground that doors close and kinds shun.
func inPatch(p vec, margin float64) bool { return max(math.Abs(p.X-3.5), math.Abs(p.Y-5)) < 1.6-margin }

func (f *floorTrial) do(what string, call func(e *throng.Engine) error) {
	f.calls = append(f.calls, what)
	for _, e := range f.engines {
		f.check(call(e) == nil, "the call fails")
	}
}

func (f *floorTrial) check(holds bool, format string, args ...any) {
	if !holds {
		f.t.Fatalf("%s\n\t%s", fmt.Sprintf(format, args...), strings.Join(f.calls, "\n\t"))
	}
}

func (f *floorTrial) spot() vec {
	for {
		p := vec{X: f.between(0, 14), Y: f.between(0, 10)}
		if _, on := f.floor.Under(p); on && (*floorplan.Floor)(f.floor).Room(p, 0.45) == 0.45 && !inPatch(p, -1) {
			return p
		}
	}
}

func (f *floorTrial) configure() {
	s := &f.settings
	s.Path.Straighten, s.SearchBudget = !f.oneIn(5), pick(f.dice, 0, 0, 60)
	s.Path.MoveToPath, s.Travel.Speed = pick(f.dice, throng.WalkToPath, throng.SnapToPath), 2
	s.Travel.VelocityBlend, s.Path.Spread = pick(f.dice, 100., 100, 40), pick(f.dice, 0, 0, 0.2)
	s.RouteIndex, s.Congestion = pick(f.dice, throng.IndexAuto, throng.IndexOn), pick(f.dice, nil, &throng.Congestion{Interval: 0.5})
	s.Avoidance, s.Kinds = pick(f.dice, nil, nil, new(crowd.DefaultSettings()), new(crowd.PedestrianSettings())), []throng.Kind{throng.DefaultKind()}
	byTag := append([]float64{1, 3}, slices.Repeat([]float64{1}, cost.Tags-2)...)
	switch k := &s.Kinds[0]; f.IntN(5) {
	case 0:
		k.TraversableTags = 1
	case 1:
		k.TagCostMultipliers = byTag
	case 2:
		k.TagSpeeds = byTag
	}
	f.apply()
}

func (f *floorTrial) apply() {
	s := f.settings
	f.do(fmt.Sprintf("settings %+v, avoidance %v, budget %d, kind %+v", s.Path, s.Avoidance != nil, s.SearchBudget, s.Kinds[0].Kind), func(e *throng.Engine) error {
		s.Workers, s.Kernel = e.Settings().Workers, e.Settings().Kernel
		return e.SetSettings(f.t.Context(), s)
	})
}

func (f *floorTrial) rebuild() {
	if f.closed {
		f.swingDoors()
	}
	spacing := pick(f.dice, 0.7, 1)
	f.graph, _ = throng.NewFloorGraph(f.floor, spacing, 0.15)
	f.graph.Channels = map[string][]float64{"tag": make([]float64, len(f.graph.Points))}
	for row, p := range f.graph.Points {
		if inPatch(p, 0) {
			f.graph.Channels["tag"][row] = 1
		}
	}
	f.do(fmt.Sprint("spacing ", spacing), func(e *throng.Engine) error { return e.SetGraphs(f.t.Context(), f.graph) })
}

func (f *floorTrial) swingDoors() {
	var ids []int64
	for row, p := range f.graph.Points {
		if inPatch(p, 0) {
			ids = append(ids, int64(row))
		}
	}
	f.closed = !f.closed
	f.do(fmt.Sprint("closed ", f.closed), func(e *throng.Engine) error { return e.SetWaypointsOpen(0, !f.closed, ids...) })
}

func (f *floorTrial) setWalls() {
	walls := pick(f.dice, nil, []throng.Wall{{{X: 7, Y: 7}, {X: 7, Y: 9.6}}}, []throng.Wall{{f.spot(), f.spot()}})
	f.do(fmt.Sprint("walls ", walls), func(e *throng.Engine) error { return e.SetWalls(walls) })
}

func (f *floorTrial) setGoal() {
	g := throng.Goal{Mode: pick(f.dice, throng.ModeClosest, throng.ModeRandom, throng.ModePosition), GoNearest: f.oneIn(3), RemoveOnArrival: f.oneIn(4)}
	for range pick(f.dice, 1, 3) {
		if f.oneIn(2) {
			g.Targets = append(g.Targets, f.spot())
		} else {
			g.Lines = append(g.Lines, pick(f.dice, [2]vec{{X: 14, Y: 1}, {X: 14, Y: 3}}, [2]vec{{X: 8, Y: 9}, {X: 13, Y: 7}}, [2]vec{{X: 5, Y: 1}, {X: 9, Y: 1}}))
		}
		if g.Mode == throng.ModePosition {
			break
		}
	}
	f.goal = g
	f.do(fmt.Sprintf("goal %+v", g), func(e *throng.Engine) error { return e.SetGoal(0, g) })
}

func (f *floorTrial) add() {
	batch := throng.Particles{Positions: []vec{f.spot()}, Targets: []vec{f.spot()}, HasTargets: []bool{f.oneIn(2)}, Radii: []float64{pick(f.dice, 0, 0.15, 0.4)}}
	f.do(fmt.Sprint("add ", batch.Positions, batch.Targets, batch.HasTargets, batch.Radii), func(e *throng.Engine) error { return e.Add(batch, nil) })
}

func (f *floorTrial) editParticle() {
	if f.engines[0].Len() == 0 {
		return
	}
	row, at, how := f.IntN(f.engines[0].Len()), []vec{f.spot()}, f.IntN(3)
	f.do(fmt.Sprint([]string{"retarget", "teleport", "speed up"}[how], " row ", row, at), func(e *throng.Engine) error {
		h := []throng.Handle{e.Handle(row)}
		return [...]func() error{
			func() error { return e.Retarget(h, at) }, func() error { return e.Teleport(h, at) }, func() error { return e.SetSpeedScales(h, []float64{1.5}) },
		}[how]()
	})
}

// crossing returns a wall that a line passes through, by more than rounding.
func (f *floorTrial) crossing(from, to vec) int {
	walls := slices.Clone(f.engines[0].Walls())
	for _, side := range f.floor.Rim() {
		walls = append(walls, side)
	}
	return slices.IndexFunc(walls, func(w throng.Wall) bool {
		return crosses(w, throng.Wall{from, to}) && endGap(w, throng.Wall{from, to}) > 1e-4
	})
}

// advance takes short steps, so that the chord of each stays on its side of the corners.
func (f *floorTrial) advance(steps int) {
	e := f.engines[0]
	f.do("update until nothing is left to search", func(e *throng.Engine) (err error) {
		for i := 0; i == 0 || err == nil && e.Counts().Searching && i < 1000; i++ {
			err = e.Update(f.t.Context())
		}
		return err
	})
	f.checkPaths()
	for range steps {
		before := map[int64]throng.State{}
		for row := range e.Len() {
			s, _ := e.State(e.Handle(row))
			before[s.ID] = s
		}
		for _, e := range f.engines {
			f.check(e.Step(f.t.Context(), 0.05) == nil, "a step fails")
		}
		f.check(slices.Equal(e.Positions().X, f.engines[1].Positions().X) && slices.Equal(e.Positions().Y, f.engines[1].Positions().Y), "the twin differs")
		for row := range e.Len() {
			now, _ := e.State(e.Handle(row))
			from, to := before[now.ID].PathPoint, now.PathPoint
			if f.settings.Avoidance != nil {
				from, to = before[now.ID].Position, now.Position
			}
			_, on := f.floor.Under(to)
			f.check(on && (from.Dist(to) < 0.46 || before[now.ID].Status == throng.NoPath), "particle %d goes from %v to %v", now.ID, from, to)
		}
	}
	f.calls = append(f.calls, fmt.Sprint(steps, " steps"))
}

// checkPaths looks at the path of each particle that is on it.
func (f *floorTrial) checkPaths() {
	e, barred := f.engines[0], f.closed || f.settings.Kinds[0].TraversableTags == 1
	for row := range e.Len() {
		s, _ := e.State(e.Handle(row))
		path, _ := e.AppendPath(nil, e.Handle(row))
		if s.Position.Dist(s.PathPoint) > 1e-4 || s.Status != throng.Moving || !f.settings.Path.Straighten || f.settings.Avoidance != nil {
			path = path[min(1, len(path)):] // it may be off its first leg, or on an edge that a new wall cuts
		}
		for i := 1; i < len(path); i++ {
			f.check(f.crossing(path[i-1], path[i]) < 0, "the path of particle %d crosses a wall: %v; it is %+v", s.ID, path, s)
			for share := 0.0; barred && !inPatch(path[0], -1) && share < 1; share += 0.02 {
				f.check(!inPatch(path[i-1].Lerp(path[i], share), 0.7), "the path of particle %d crosses barred ground: %v", s.ID, path)
			}
		}
	}
}

// finish opens every way, and lets the particles pass through each other.
func (f *floorTrial) finish() {
	if f.closed {
		f.swingDoors()
	}
	f.do("no walls", func(e *throng.Engine) error { return e.SetWalls(nil) })
	f.settings.Kinds = []throng.Kind{throng.DefaultKind()}
	f.settings.Kinds[0].Avoids = 0
	f.apply()
	e := f.engines[0]
	for i := 0; i == 0 || i < 20 && !e.Counts().Done(); i++ {
		f.advance(25)
	}
	for row := range e.Len() {
		s, _ := e.State(e.Handle(row))
		// A wide one that was in the narrow door when avoidance began fits neither way.
		radius, _ := e.Radius(e.Handle(row))
		wedged := s.Status == throng.NoPath && radius > 0.35 && s.Position.Dist(vec{X: 7, Y: 2.35}) < radius
		f.check(s.Arrived || wedged, "it ends as %+v", s)
	}
}

func TestMixedFeaturesOnAFloor(t *testing.T) {
	plan, err := floor.FromPolygons([]floor.Polygon{trialPlan}, floor.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// In the kept seeds, avoidance ends with a particle beside its edge, and a wall in its way.
	for _, seed := range seedsToPlay(10, 2289, 5727) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			f := &floorTrial{dice: dice{rand.New(rand.NewPCG(seed, 1))}, t: t, floor: plan, settings: throng.DefaultSettings()}
			for i, kernel := range []soa.Kernel{soa.Go, soa.Auto} {
				s := throng.DefaultSettings()
				s.Workers, s.Kernel = 1+i, kernel
				if f.engines[i], err = throng.New(s); err != nil {
					t.Fatal(err)
				}
				defer f.engines[i].Close()
			}
			calls := []func(){f.configure, f.rebuild, f.setGoal, f.add, f.add, f.editParticle, f.swingDoors, f.setWalls}
			for _, call := range calls[:5] {
				call()
			}
			for range 12 {
				if pick(f.dice, calls...)(); f.oneIn(2) {
					f.advance(pick(f.dice, 1, 10, 30))
				}
			}
			f.finish()
		})
	}
}
