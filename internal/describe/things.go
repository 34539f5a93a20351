package describe

import (
	"reflect"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
	"github.com/throng-sim/throng/floor"
	"github.com/throng-sim/throng/internal/fault"
)

// A graph is a throng.Graph, or what the graph of a floor is made from.
type graph struct {
	throng.Graph
	// Floor is true if the points and the faces, which then hold rows, are a mesh of walkable ground.
	Floor    bool
	Polygons []floor.Polygon
	// Spacing is as for throng.NewFloorGraph, and Step as in floor.Options.
	Spacing, Step float64
}

// Graph returns the graph that is described, for an engine with some settings.
func (d Description) Graph(s throng.Settings) (throng.Graph, error) {
	g := graph{Graph: throng.NewGraph(nil)}
	if err := d.Fill(&g); err != nil || !g.Floor && g.Polygons == nil {
		return g.Graph, err
	}
	plain := throng.NewGraph(g.Points)
	if plain.Name, plain.Faces = g.Name, g.Faces; !reflect.DeepEqual(g.Graph, plain) {
		return g.Graph, fault.Invalid.Errorf("a floor makes its own waypoints and edges: give it only name, spacing, step, and polygons or points and faces")
	}
	o, radius := floor.Options{YUp: s.Up == throng.YUp, Step: g.Step}, 0.0
	if s.Avoidance != nil {
		o.Headroom, radius = s.Avoidance.Height, s.Avoidance.Radius
	}
	ground, err := g.floor(o)
	if err != nil {
		return g.Graph, err
	}
	made, err := throng.NewFloorGraph(ground, g.Spacing, radius)
	made.Name = g.Name
	return made, err
}

func (g *graph) floor(o floor.Options) (*floor.Floor, error) {
	if g.Polygons != nil {
		return floor.FromPolygons(g.Polygons, o)
	}
	faces := make([][]int32, len(g.Faces))
	for i, face := range g.Faces {
		for _, row := range face {
			faces[i] = append(faces[i], int32(min(max(row, -1), throng.MaxWaypoints))) // out of range either way
		}
	}
	return floor.FromMesh(g.Points, faces, o)
}

// Course returns the course that a JSON object describes, or nil for an empty text. With the option
// "file", the others change the course in that file. Checkpoints without ids are numbered in order.
func Course(options string) (*course.Course, error) {
	var c struct {
		course.Course
		File string
	}
	if err := Options(&c, options); err != nil || options == "" {
		return nil, err
	}
	if c.File != "" {
		loaded, err := course.Load(c.File)
		if err != nil {
			return nil, err
		}
		c.Course = *loaded
		return &c.Course, Options(&c, options)
	}
	numbered := false
	for _, checkpoint := range c.Checkpoints {
		numbered = numbered || checkpoint.ID != 0
	}
	for i := 0; i < len(c.Checkpoints) && !numbered; i++ {
		c.Checkpoints[i].ID = int64(i)
	}
	return &c.Course, nil
}
