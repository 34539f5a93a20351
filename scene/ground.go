package scene

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
	"github.com/throng-sim/throng/internal/surface"
	"github.com/throng-sim/throng/scatter"
)

// loadGround reads whether particles are scattered on the ground.
func (l *loader) loadGround(t document.Value) {
	v, box := t.Key("scatter"), t.Key("box")
	l.Scatter.Ground = v.Choice("box", "ground") == 1 || !v.Given() && l.hasFloor()
	l.Scatter.AnyHeight = box.Len() == 2 && box.Item(0).Len() == 2 && box.Item(1).Len() == 2 && l.Settings.Up == throng.ZUp
}

// scatterOnGround returns the positions of the rows from lo up to hi.
func (s *Scene) scatterOnGround(ctx context.Context, e *throng.Engine, lo, hi int) ([]throng.Vec, error) {
	ground := s.ground(e)
	if s.Scatter.Box != nil {
		ground = ground.Within(s.groundBox())
	}
	o := scatter.Options{Seed: s.Settings.Seed, First: lo, Count: hi - lo}
	if a := s.Settings.Avoidance; a != nil {
		o.Radius, o.Radii = a.Radius, cut(s.Particles.Radii, lo, hi)
		o.Overlap = s.Births != nil && s.Births[0] != s.Births[1] || s.Particles.Births != nil
		var err error
		if o.Blocked, err = s.wallTest(a.Height); err != nil {
			return nil, err
		}
	}
	positions, err := ground.Place(ctx, o)
	switch {
	case errors.Is(err, scatter.ErrNoGround) && s.Scatter.Box != nil:
		return nil, fmt.Errorf("particles.box, from %v to %v, holds no ground: move it onto the floor or the graph", s.Scatter.Box[0], s.Scatter.Box[1])
	case errors.Is(err, scatter.ErrNoGround):
		return nil, fmt.Errorf(`%w, since the graph has no edges: join its waypoints, or set scatter = "box"`, err)
	}
	return positions, err
}

// ground returns that of the first floor, or else of the first graph.
func (s *Scene) ground(e *throng.Engine) scatter.Ground {
	if i := slices.IndexFunc(s.Graphs, func(g throng.Graph) bool { return g.Floor != nil }); i >= 0 {
		return scatter.OnFloor(s.Graphs[i].Floor)
	}
	if len(s.graphs) > 0 {
		if source := s.graphs[0]; source.first.Format == read.GridMap {
			return scatter.OnCells(source.first.Points)
		} else if len(source.triangles) > 0 {
			return scatter.OnTriangles(source.triangles)
		}
	}
	var segments [][2]throng.Vec
	g := e.Graphs()[0]
	for link := range g.Links() {
		_, from := g.Waypoint(link.From)
		_, to := g.Waypoint(link.To)
		segments = append(segments, [2]throng.Vec{from, to})
	}
	return scatter.OnSegments(segments)
}

// groundBox returns the scatter's box. One with no height still takes in the ground that it lies on.
func (s *Scene) groundBox() (lo, hi throng.Vec) {
	a, b := s.Scatter.Box[0], s.Scatter.Box[1]
	lo, hi = throng.Vec{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)}, throng.Vec{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)}
	if s.Scatter.AnyHeight {
		lo.Z, hi.Z = math.Inf(-1), math.Inf(1)
	}
	margin := s.Settings.Up.Vec().Scale(1e-4 * a.Dist(b))
	return lo.Sub(margin), hi.Add(margin)
}

// wallTest returns a test of whether a disc overlaps one of the scene's walls.
func (s *Scene) wallTest(height float64) (func(throng.Vec, float64) bool, error) {
	if len(s.Walls) == 0 {
		return nil, nil
	}
	local := func(p throng.Vec) crowd.Point {
		if p = p.Sub(s.Walls[0][0]); s.Settings.Up == throng.YUp {
			p.Y, p.Z = p.Z, p.Y
		}
		return crowd.Point{X: float32(p.X), Y: float32(p.Y), Height: float32(p.Z)}
	}
	list := make([]crowd.Wall, len(s.Walls))
	for i, wall := range s.Walls {
		list[i] = crowd.Wall{A: local(wall[0]), B: local(wall[1])}
	}
	walls, err := crowd.NewWalls(list, height)
	var near []crowd.Wall
	return func(centre throng.Vec, radius float64) bool {
		near = walls.AppendNear(near[:0], local(centre), float32(radius))
		return len(near) > 0
	}, err
}

// trianglesOf cuts a mesh's faces into triangles.
func trianglesOf(mesh *read.Data) (triangles [][3]throng.Vec) {
	var cut [][3]int32
	for _, face := range mesh.Faces {
		cut = surface.Triangulate(cut[:0], face, mesh.Points)
		for _, t := range cut {
			triangles = append(triangles, [3]throng.Vec{mesh.Points[t[0]], mesh.Points[t[1]], mesh.Points[t[2]]})
		}
	}
	return triangles
}
