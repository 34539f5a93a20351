package sketch

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng"
)

// A Face is a triangle of a floor.
type Face struct {
	Corners [3]Point
	Color   Color
}

func (f *Face) height() float32 { return (f.Corners[0][2] + f.Corners[1][2] + f.Corners[2][2]) / 3 }

// addFloors lists the faces from the lowest up, so that an upper storey is drawn over a
// lower one, and lighter.
func (g *Ground) addFloors(space Space) {
	floors := 0
	for _, graph := range g.graphs {
		if graph.Floor() == nil {
			continue
		}
		floors++
		for _, t := range graph.Floor().Triangles() {
			g.Faces = append(g.Faces, Face{[3]Point{space.Point(t[0]), space.Point(t[1]), space.Point(t[2])}, FloorColor})
		}
	}
	// Waypoints that Throng made tell a user nothing, unless some of them are cut off.
	if g.FacesOnly = floors == len(g.graphs) && len(g.Islands) == floors; len(g.Faces) == 0 {
		return
	}
	slices.SortStableFunc(g.Faces, func(a, b Face) int { return cmp.Compare(a.height(), b.height()) })
	low, high := g.Faces[0].height(), g.Faces[len(g.Faces)-1].height()
	for i := 0; i < len(g.Faces) && float64(high-low) > g.Spacing/10; i++ {
		g.Faces[i].Color = FloorColor.Mix(WallColor, 0.25*(g.Faces[i].height()-low)/(high-low))
	}
}

// wallsInForce returns the floors' rims, and the engine's own walls if they count.
func wallsInForce(e *throng.Engine) (walls []throng.Wall) {
	for _, graph := range e.Graphs() {
		if f := graph.Floor(); f != nil {
			for _, side := range f.Rim() {
				walls = append(walls, side)
			}
		}
	}
	if s := e.Settings(); len(walls) > 0 || s.Avoidance != nil || s.Path.Straighten {
		walls = append(walls, e.Walls()...)
	}
	return walls
}

func listExits(goals []throng.Goal, space Space) (exits []Stroke) {
	for _, goal := range goals {
		for _, line := range goal.Lines {
			exits = append(exits, Stroke{space.Point(line[0]), space.Point(line[1]), ExitColor, 1, 3.5})
		}
	}
	return exits
}
