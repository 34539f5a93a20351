package clearance

import (
	"math"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/spatial"
)

// OnWall reports whether a point lies on a wall, to within the rounding of a world of
// some extent.
func OnWall(walls *crowd.Walls, p crowd.Point, extent float32) bool {
	var room [8]crowd.Wall
	return len(walls.AppendNear(room[:0], p, rounding(p, extent))) > 0
}

// Touches is OnWall for one wall, whatever its height.
func Touches(wall crowd.Wall, p crowd.Point, extent float32) bool {
	return flat(p, nearest(wall, p)).Len() < float64(rounding(p, extent))
}

// directions are sixteen ways to step off a wall.
var directions = func() (all []spatial.Vec) {
	for x := -2.0; x <= 2; x++ {
		for y := -2.0; y <= 2; y++ {
			if max(math.Abs(x), math.Abs(y)) == 2 {
				all = append(all, spatial.Vec{X: x, Y: y}.Unit())
			}
		}
	}
	return all
}()

// StandOff returns a place for a waypoint that lies on a wall: about a radius off it, on
// the side from which the most of its neighbours are in sight. Left on the wall it would
// be hidden from both sides, or else join them.
func StandOff(walls *crowd.Walls, p crowd.Point, neighbours []crowd.Point, radius, extent float32) crowd.Point {
	best, mostSeen, mostRoom := p, 0, 0.0
	least := 4 * float64(rounding(p, extent))
	for _, reach := range [...]float64{1, math.Sqrt2, 0.25, 0} {
		for _, way := range directions {
			q := moved(p, way.Scale(max(reach*float64(radius), 4*least)))
			room := roomAt(walls, q, max(float64(radius), 2*least))
			if room < least || !walls.Clear(q, moved(p, way.Scale(least)), 0) {
				continue
			}
			seen := 1
			for _, neighbour := range neighbours {
				if walls.Clear(neighbour, q, 0) {
					seen++
				}
			}
			if seen > mostSeen || seen == mostSeen && room > 1.01*mostRoom {
				best, mostSeen, mostRoom = q, seen, room
			}
		}
	}
	return best
}

// roomAt returns the distance from a point to the nearest wall, or limit if that is less.
func roomAt(walls *crowd.Walls, p crowd.Point, limit float64) float64 {
	var room [8]crowd.Wall
	for _, wall := range walls.AppendNear(room[:0], p, float32(limit)) {
		limit = min(limit, flat(p, nearest(wall, p)).Len())
	}
	return limit
}
