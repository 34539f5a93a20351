package taut

import (
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/spatial"
)

// Corners holds, for the ends of walls, the waypoints by which a path can go round them.
type Corners map[Point][]int32

const (
	// Candidates is how many of the waypoints nearest to an end FindCorners should be given.
	Candidates = 8
	// secondWithin is how far off a second waypoint may be, in distances of the first.
	// A thin wall's end has one on either side.
	secondWithin = 1.5
)

// FindCorners picks, for each end of a wall, the nearest waypoints that lie beyond
// the ends of all walls that meet there. The function lists the waypoints that are
// near a point, nearest first.
func FindCorners(walls []crowd.Wall, points []Point, near func(Point) []int32) Corners {
	leaving := map[Point][]spatial.Vec{}
	for _, wall := range walls {
		way := flat(wall.A, wall.B).Unit()
		leaving[wall.A], leaving[wall.B] = append(leaving[wall.A], way), append(leaving[wall.B], way.Scale(-1))
	}
	corners := Corners{}
	for end, ways := range leaving {
		var kept []int32
		for _, node := range near(end) {
			if len(kept) == 2 || len(kept) == 1 && distance(end, points[node]) > secondWithin*distance(end, points[kept[0]]) {
				break
			}
			toward := flat(end, points[node]).Unit()
			if !slices.ContainsFunc(ways, func(way spatial.Vec) bool { return way.Dot(toward) > 0.05 }) {
				kept = append(kept, node)
			}
		}
		if kept != nil {
			corners[end] = kept
		}
	}
	return corners
}
