package counting

import (
	"math"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/spatial"
)

// A line is a counter in the ground plane, with Z for height.
type line struct {
	a, b    spatial.Vec
	height  float64
	counter int
}

func widen(p crowd.Point) spatial.Vec {
	return spatial.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Height)}
}

// side is positive when p is to the left of the line, seen from above.
func (l *line) side(p spatial.Vec) float64 {
	return float64((l.b.X-l.a.X)*(p.Y-l.a.Y)) - float64((l.b.Y-l.a.Y)*(p.X-l.a.X))
}

// along returns how far p is from the line's start to its end, from 0 to 1 if it is abreast.
func (l *line) along(p spatial.Vec) float64 {
	way := l.b.Sub(l.a)
	way.Z = 0
	return p.Sub(l.a).Dot(way) / way.Dot(way)
}

func (l *line) atHeight(p spatial.Vec, along float64) bool {
	return l.height == 0 || math.Abs(p.Z-l.a.Lerp(l.b, along).Z) < l.height
}

// directionFrom returns the direction of a crossing that starts on a side. A point on the
// line counts as being to its right, so that a stop there is not two crossings.
func directionFrom(side float64) int {
	if side > 0 {
		return 1
	}
	return -1
}

// crossedBy returns the share of a straight move at which it crosses, and its direction, or 0.
func (l *line) crossedBy(from, to spatial.Vec) (share float64, direction int) {
	start, end := l.side(from), l.side(to)
	if start > 0 == (end > 0) {
		return 0, 0
	}
	share = start / (start - end)
	at := from.Lerp(to, share)
	if along := l.along(at); along >= 0 && along <= 1 && l.atHeight(at, along) {
		return share, directionFrom(start)
	}
	return 0, 0
}

// within reports whether a disc touches the line, give or take rounding.
func (l *line) within(p spatial.Vec, radius float32) bool {
	along := min(max(l.along(p), 0), 1)
	offset := p.Sub(l.a.Lerp(l.b, along))
	offset.Z = 0
	return offset.Len() <= reach(radius)+l.slack() && l.atHeight(p, along)
}

// reach and slack are how far from a line a disc may be to touch it: the disc's part, and the line's.
func reach(radius float32) float64 { return float64(float64(radius) * 1.01) }
func (l *line) slack() float64     { return float64(l.a.Dist(l.b) * 1e-5) }
