package world

import (
	"sync"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/taut"
)

// A Survey is the walls and the waypoints in the form that paths are straightened on. Each
// part is made when it is first wanted, and lasts until the walls are indexed again.
type Survey struct {
	// Walls are those in force.
	Walls []crowd.Wall
	// Height is how tall they are.
	Height float64
	// Points returns the waypoints, by node.
	Points func() []crowd.Point
	// Corners holds those of each layer.
	Corners []func() taut.Corners
}

// Survey returns that of the walls in force, or nil if there are none.
func (w *World) Survey() *Survey { return w.survey }

func (w *World) newSurvey(walls []crowd.Wall, height float64) *Survey {
	s, graphs, up, points := &Survey{Walls: walls, Height: height}, w.Graphs, w.Up, w.Points
	s.Points = sync.OnceValue(func() []crowd.Point {
		ground := make([]crowd.Point, points.Waypoints)
		for node := range ground {
			ground[node] = up.Ground(points.At(int32(node)))
		}
		return ground
	})
	for layer, l := range graphs.Layers {
		s.Corners = append(s.Corners, sync.OnceValue(func() taut.Corners {
			var near []int32
			return taut.FindCorners(walls, s.Points(), func(p crowd.Point) []int32 {
				near = l.Grid.KNearest(near[:0], graphs.Global(up.Point(p.X, p.Y, p.Height)), taut.Candidates)
				for i := range near {
					near[i] += graphs.First[layer]
				}
				return near
			})
		}))
	}
	return s
}
