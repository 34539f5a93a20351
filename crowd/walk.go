package crowd

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// A walk is a straight move to test against walls. It works in float64, with Z
// for height, where the side of a wall that a float32 point is on is not lost
// to rounding.
type walk struct {
	segment
	clearance, wallHeight float64
}

func newWalk(a, b Point, clearance, wallHeight float32) walk {
	return walk{segment{a.wide(), b.wide()}, float64(clearance), float64(wallHeight)}
}

func (p Point) wide() spatial.Vec {
	return spatial.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Height)}
}

// misses reports whether r lies wholly to one side of the walk and its clearance.
func (w *walk) misses(r rect) bool {
	lo, hi := Point{X: r.lo.x, Y: r.lo.y}.wide(), Point{X: r.hi.x, Y: r.hi.y}.wide()
	width, depth := hi.X-lo.X+float64(2*w.clearance), hi.Y-lo.Y+float64(2*w.clearance)
	span := float64(math.Abs(w.b.X-w.a.X)*depth) + float64(math.Abs(w.b.Y-w.a.Y)*width)
	return math.Abs(w.side(lo)+w.side(hi)) > span*(1+epsilon)
}

func (w *walk) blockedBy(by *Wall) bool {
	wall := segment{by.A.wide(), by.B.wide()}
	start, end := wall.side(w.a), wall.side(w.b)
	if start > 0 && end <= 0 || start < 0 && end >= 0 {
		if a, b := w.side(wall.a), w.side(wall.b); a != b && (a <= 0 && b >= 0 || a >= 0 && b <= 0) {
			if w.sameFloor(w.a.Lerp(w.b, start/(start-end)), wall.a.Lerp(wall.b, a/(a-b))) {
				return true
			}
		}
	}
	if w.clearance == 0 {
		return false
	}
	// Segments that do not cross are nearest at an end of one of them.
	limit := float64(w.clearance * w.clearance)
	if p := wall.nearest(w.a); w.sameFloor(w.a, p) {
		limit = min(limit, groundSquare(w.a, p)*(1-epsilon))
	}
	grazes := func(p, q spatial.Vec) bool { return groundSquare(p, q) < limit && w.sameFloor(p, q) }
	return grazes(w.b, wall.nearest(w.b)) || grazes(wall.a, w.nearest(wall.a)) || grazes(wall.b, w.nearest(wall.b))
}

func (w *walk) sameFloor(p, q spatial.Vec) bool { return math.Abs(p.Z-q.Z) < w.wallHeight }

type segment struct{ a, b spatial.Vec }

// side is positive when p is to the left of s, seen from above.
func (s *segment) side(p spatial.Vec) float64 {
	return float64((s.b.X-s.a.X)*(p.Y-s.a.Y)) - float64((s.b.Y-s.a.Y)*(p.X-s.a.X))
}

// nearest returns the point of s that is nearest to p, seen from above.
func (s *segment) nearest(p spatial.Vec) spatial.Vec {
	along := float64((s.b.X-s.a.X)*(p.X-s.a.X)) + float64((s.b.Y-s.a.Y)*(p.Y-s.a.Y))
	switch square := groundSquare(s.a, s.b); {
	case along <= 0:
		return s.a
	case along >= square:
		return s.b
	default:
		return s.a.Lerp(s.b, along/square)
	}
}

// onFloor returns the part of s that is less than reach above or below height.
func (s segment) onFloor(height, reach float64) (part segment, ok bool) {
	if s.a.Z > s.b.Z {
		s.a, s.b = s.b, s.a
	}
	low, high := height-reach, height+reach
	if s.b.Z <= low || s.a.Z >= high {
		return s, false
	}
	part = s
	if s.a.Z < low {
		part.a = s.a.Lerp(s.b, (low-s.a.Z)/(s.b.Z-s.a.Z))
	}
	if s.b.Z > high {
		part.b = s.a.Lerp(s.b, (high-s.a.Z)/(s.b.Z-s.a.Z))
	}
	return part, true
}

// groundSquare returns the squared distance from p to q, seen from above.
func groundSquare(p, q spatial.Vec) float64 {
	return float64((p.X-q.X)*(p.X-q.X)) + float64((p.Y-q.Y)*(p.Y-q.Y))
}
