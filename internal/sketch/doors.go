package sketch

import (
	"slices"

	"github.com/throng-sim/throng/scene"
)

// Doors are the parts of a [Ground] that a scene has closed.
type Doors struct {
	// Waypoints and Edges hold indexes into the ground's. An edge is closed by itself
	// or by either of its ends.
	Waypoints, Edges map[int]bool
	Strokes          []Stroke

	closed []closure // by graph
}

type closure struct {
	waypoints []int64
	edges     [][2]int64
}

func (c closure) equal(d closure) bool {
	return slices.Equal(c.waypoints, d.waypoints) && slices.Equal(c.edges, d.edges)
}

// Doors returns what is closed now. It returns the same pointer until that changes.
func (g *Ground) Doors(r *scene.Run) *Doors {
	closed := make([]closure, len(g.graphs))
	for i := range closed {
		closed[i].waypoints, closed[i].edges = r.Closed(i)
	}
	if g.doors == nil || !slices.EqualFunc(closed, g.doors.closed, closure.equal) {
		g.doors = &Doors{Waypoints: map[int]bool{}, Edges: map[int]bool{}, closed: closed}
		for i, c := range closed {
			if len(c.waypoints)+len(c.edges) > 0 {
				g.close(i, c)
			}
		}
	}
	return g.doors
}

func (g *Ground) close(graph int, c closure) {
	d, first, end := g.doors, g.Firsts[graph], g.Firsts[graph+1]
	id := func(point int) int64 {
		id, _ := g.graphs[graph].Waypoint(point - first)
		return id
	}
	for point := first; point < end; point++ {
		if _, shut := slices.BinarySearch(c.waypoints, id(point)); shut {
			d.Waypoints[point] = true
			d.cross(g.Points[point], g.Spacing)
		}
	}
	for i, edge := range g.Edges {
		from, to := int(edge[0]), int(edge[1])
		if from < first || from >= end {
			continue
		}
		pair := [2]int64{min(id(from), id(to)), max(id(from), id(to))}
		_, shut := slices.BinarySearchFunc(c.edges, pair, func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) })
		if !shut && !d.Waypoints[from] && !d.Waypoints[to] {
			continue
		}
		a, b := g.Points[from], g.Points[to]
		d.Edges[i], d.Strokes = true, append(d.Strokes, Stroke{a, b, ClosedColor, 0.8, 2})
		if shut {
			d.cross(Point{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2}, g.Spacing)
		}
	}
}

// cross draws an X, well within the length of a usual edge.
func (d *Doors) cross(at Point, spacing float64) {
	arm := float32(spacing / 8)
	for _, slant := range []float32{arm, -arm} {
		d.Strokes = append(d.Strokes, Stroke{Point{at[0] - arm, at[1] - slant, at[2]}, Point{at[0] + arm, at[1] + slant, at[2]}, ClosedColor, 1, 3})
	}
}
