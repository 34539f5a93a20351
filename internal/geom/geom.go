// Package geom has the arithmetic on the store's float32 points that the engine's
// layers share. All of it gives the same bits on every architecture.
package geom

import (
	"math"

	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// Narrow rounds a vector to the store's precision.
func Narrow(v spatial.Vec) soa.Point {
	return soa.Point{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)}
}

// Widen converts a stored point, exactly.
func Widen(p soa.Point) spatial.Vec {
	return spatial.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Z)}
}

// Sqrt is math.Sqrt for a float32.
func Sqrt(square float32) float32 { return float32(math.Sqrt(float64(square))) }

// Length returns the length of p.
func Length(p soa.Point) float32 { return Sqrt(p.Dot(p)) }

// Distance returns the distance between two points, worked out in float64.
func Distance(a, b soa.Point) float64 { return Widen(a).Dist(Widen(b)) }

// Unit returns p at length 1, or zero if p is zero.
func Unit(p soa.Point) soa.Point {
	if square := p.Dot(p); square > 0 {
		return p.Scale(1 / Sqrt(square))
	}
	return soa.Point{}
}

// Along returns the point at a share of the way from one point to another.
func Along(from, to soa.Point, share float64) soa.Point {
	return Narrow(Widen(from).Lerp(Widen(to), share))
}

// NearestOnSegment returns the point of a segment that is nearest to at.
func NearestOnSegment(from, to, at soa.Point) soa.Point {
	way := Widen(to.Sub(from))
	if way == (spatial.Vec{}) {
		return to
	}
	return Along(from, to, min(max(Widen(at.Sub(from)).Dot(way)/way.Dot(way), 0), 1))
}

// PowerOfTwo returns the least power of two above x.
func PowerOfTwo(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, exponent)
}
