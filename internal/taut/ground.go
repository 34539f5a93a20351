// Package taut pulls a graph's routes taut, so that they run at any angle and bend
// only where something is in the way. This is known as string pulling.
//
// A taut path bends at waypoints alone, so it needs no points of its own. It is never
// longer than the route that it came from, and never crosses dearer ground.
package taut

import (
	"math"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/spatial"
)

// A Point is a place on the ground, and its height.
type Point = crowd.Point

// A Ground says where a body of one kind and size may cut across a graph. Any number
// of goroutines may use it.
type Ground struct {
	// Points holds the waypoints, by node.
	Points []Point
	Walls  *crowd.Walls
	// Radius is how far paths keep from walls, where their ends do.
	Radius  float32
	Corners Corners
	Rates   *Rates
	// Usable reports whether a path may bend at a waypoint.
	Usable func(node int32) bool
	// Carries reports whether a straight line lies on the ground. Nil means always.
	Carries func(from, to Point) bool
}

// A Leg is a straight part of a path.
type Leg struct {
	// To is the waypoint at its end. On the last leg it is negative: the complement
	// of the number of the path's End.
	To int32
	// Rate is the most that a unit of length may cost on a shortcut that replaces it.
	Rate float32
}

// Last reports whether a leg leads to its path's End.
func (l Leg) Last() bool { return l.To < 0 }

// An End is a segment, at the nearest point of which a path ends. Where A is B, it is a point.
type End struct{ A, B Point }

// Nearest returns the point of the end that is nearest to another.
func (e End) Nearest(from Point) Point {
	if e.A == e.B {
		return e.A
	}
	a, way := wide(e.A), wide(e.B).Sub(wide(e.A))
	return narrow(a.Add(way.Scale(min(max(wide(from).Sub(a).Dot(way)/way.Dot(way), 0), 1))))
}

func wide(p Point) spatial.Vec {
	return spatial.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Height)}
}

func narrow(v spatial.Vec) Point {
	return Point{X: float32(v.X), Y: float32(v.Y), Height: float32(v.Z)}
}

func distance(a, b Point) float64 { return wide(a).Dist(wide(b)) }

// keptShare is the share of the radius that a line must keep from walls. The waypoints
// at corners are exactly a radius off them, and rounding must not hide one from the next.
const keptShare = 0.95

// blocker returns a wall that is in the way of a line. Either end may be too near a
// wall, or on it, as a target may be, so long as the line gets no nearer than that.
func (g *Ground) blocker(from, to Point) (crowd.Wall, bool) {
	clearance := keptShare * g.Radius
	wall, blocked := g.Walls.Blocker(from, to, clearance)
	if !blocked {
		return wall, false
	}
	rounding := max(math.Abs(float64(to.X)), math.Abs(float64(to.Y)), distance(from, to)) * 0x1p-20
	if near := (End{wall.A, wall.B}).Nearest(to); flat(near, to).Len() > float64(clearance)+rounding {
		return wall, true
	}
	middle := narrow(wide(from).Lerp(wide(to), 0.5))
	if wall, blocked = g.Walls.Blocker(from, middle, clearance); blocked {
		return wall, true
	}
	short := narrow(wide(to).Add(wide(from).Sub(wide(to)).Unit().Scale(rounding)))
	return g.Walls.Blocker(short, middle, clearance)
}

// flat returns the way from one point to another, seen from above.
func flat(from, to Point) spatial.Vec {
	return spatial.Vec{X: float64(to.X) - float64(from.X), Y: float64(to.Y) - float64(from.Y)}
}

// allows reports whether the ground under a line costs no more than a rate, and carries it.
func (g *Ground) allows(from, to Point, rate float32) bool {
	return g.Rates.Along(from, to) <= rate*(1+sameRate) && (g.Carries == nil || g.Carries(from, to))
}

// Skips reports whether a straight line may replace a leg to an exit and the bridge from there.
func (g *Ground) Skips(from Point, leg Leg, to Point) bool {
	rate := min(leg.Rate, g.OffGraph(g.Points[leg.To], to, ^0).Rate)
	_, blocked := g.blocker(from, to)
	return !blocked && rate != Fixed && g.allows(from, to, rate)
}

// OffGraph returns the leg of a straight line that is not an edge, such as the walk to
// an entry or the bridge from an exit.
func (g *Ground) OffGraph(from, to Point, leadsTo int32) Leg {
	if rate := g.Rates.Along(from, to); rate < forbidden {
		return Leg{leadsTo, rate}
	}
	return Leg{leadsTo, Fixed}
}
