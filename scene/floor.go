package scene

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/floor"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/internal/read"
)

// hasFloor reports whether a graph that is on is a floor, which changes some defaults.
func (l *loader) hasFloor() bool {
	return slices.ContainsFunc(l.root.Tables("graph"), func(t document.Value) bool { return t.On() && t.Key("floor").Given() })
}

// loadFloor gives a graph the waypoints and edges of its floor, and returns that floor or nil.
func (l *loader) loadFloor(ctx context.Context, s *graphSource, t document.Value) *floor.Floor {
	if !t.Key("floor").Given() {
		for _, key := range []string{"spacing", "step"} {
			if v := t.Key(key); v.Given() {
				l.warn(v, "%s has no effect without a floor", key)
			}
		}
		return nil
	}
	for _, c := range s.changes {
		if c.points != nil {
			c.table.Fail("a floor makes its own waypoints, so a change cannot move them; close or open them instead")
		}
	}
	for _, key := range []string{"edges", "connect_radius", "max_neighbours", "one_way", "cost_channel", "channels"} {
		if v := t.Key(key); v.Given() {
			v.Fail("a floor makes its own edges and waypoints, so %s cannot go with it; remove that, and use spacing to space the waypoints", key)
		}
	}
	spacing := t.Key("spacing")
	if spacing.Given() && !(spacing.Number(0) > 0) {
		spacing.Want("the distance between waypoints, above 0")
	}
	f := l.floorOf(ctx, t)
	if !l.failed() {
		waypoints, edges, err := (*floorplan.Floor)(f).Waypoints(spacing.Number(0), l.leastRadius())
		t.Key("floor").Blame(err)
		s.first = group{Data: &read.Data{Points: waypoints, Edges: edges}}
	}
	return f
}

func (l *loader) floorOf(ctx context.Context, t document.Value) *floor.Floor {
	v, o := t.Key("floor"), floor.Options{YUp: l.Settings.Up == throng.YUp, Step: t.Key("step").Number(0)}
	if l.Settings.Avoidance != nil {
		o.Headroom = l.Settings.Avoidance.Height
	}
	var plan *read.Plan
	if v.IsText() {
		plan = l.readPlan(ctx, v)
	} else {
		plan = &read.Plan{Polygons: [][][]throng.Vec{l.typedRings(v)}}
	}
	if l.failed() {
		return nil
	}
	if plan.Mesh != nil {
		l.checkUp(v, group{Data: plan.Mesh})
		f, err := floor.FromMesh(plan.Mesh.Points, plan.Mesh.Faces, o)
		v.Blame(err)
		return f
	}
	polygons := make([]floor.Polygon, len(plan.Polygons))
	for i, rings := range plan.Polygons {
		polygons[i] = rings
	}
	f, err := floor.FromPolygons(polygons, o)
	v.Blame(err)
	return f
}

func (l *loader) typedRings(v document.Value) (rings [][]throng.Vec) {
	const shape = "a file, or the outline and then any holes: [[[0, 0], [9, 0], [9, 9], [0, 9]], ...]"
	if v.Len() == 0 {
		v.Want(shape)
	}
	for _, ring := range v.Items() {
		if ring.Len() == 0 || !ring.Item(0).IsList() {
			v.Want(shape)
		}
		rings = append(rings, points(ring))
	}
	return rings
}

func (l *loader) readPlan(ctx context.Context, v document.Value) *read.Plan {
	file := l.file(v)
	if l.failed() {
		return nil
	}
	l.Inputs = append(l.Inputs, file)
	plan, err := read.Floor(ctx, file, l.reporting(read.Options{Workers: l.options.Workers}, file))
	if l.doc.Fail(explainMissing(v, err)); err != nil {
		return nil
	}
	if plan.Skipped > 0 {
		l.warn(v, "%d points or lines in %s are not used, since a floor is its polygons", plan.Skipped, file)
	}
	if inDegrees(plan.Polygons) {
		v.Fail("%s looks to be in degrees of longitude and latitude; export it in metres, in a projected system such as UTM", file)
	}
	if l.Settings.Up == throng.YUp {
		for _, ring := range slices.Concat(plan.Polygons...) {
			for i, p := range ring {
				ring[i] = throng.Vec{X: p.X, Z: p.Y}
			}
		}
	}
	return plan
}

// inDegrees reports whether a plan could be a place on the globe, and is too small to be in metres.
func inDegrees(polygons [][][]throng.Vec) bool {
	const widest = 0.1
	corners := slices.Concat(slices.Concat(polygons...)...)
	return len(corners) > 0 && corners[0].Len() > 10*widest && !slices.ContainsFunc(corners, func(p throng.Vec) bool {
		return p.Dist(corners[0]) > widest || math.Abs(p.X) > 180 || math.Abs(p.Y) > 90
	})
}

// leastRadius returns the radius of the smallest particle, or 0 without avoidance.
func (l *loader) leastRadius() float64 {
	if l.Settings.Avoidance == nil {
		return 0
	}
	common, least := l.Settings.Avoidance.Radius, math.Inf(1)
	if len(l.Particles.Radii) == 0 {
		return common
	}
	for _, radius := range l.Particles.Radii {
		if radius == 0 {
			radius = common
		}
		least = min(least, radius)
	}
	return least
}
