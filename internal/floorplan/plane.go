package floorplan

import "math"

// This file is geometry as seen from above: it ignores heights, or carries them along.

type segment struct{ a, b Vec }

func flat(p Vec) Vec { return Vec{X: p.X, Y: p.Y} }

// cross is positive when w points to the left of v.
func cross(v, w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// side is positive when p is to the left of s. It is p's distance from the line, times the length of s.
func (s segment) side(p Vec) float64 { return cross(s.b.Sub(s.a), p.Sub(s.a)) }

func (s segment) length() float64 { return flat(s.b.Sub(s.a)).Len() }

func (s segment) direction() Vec { return flat(s.b.Sub(s.a)).Unit() }

func leftOf(v Vec) Vec { return Vec{X: -v.Y, Y: v.X} }

func (s segment) at(share float64) Vec {
	if share == 1 {
		return s.b
	}
	return s.a.Lerp(s.b, share)
}

func (s segment) nearest(p Vec) Vec {
	way := flat(s.b.Sub(s.a))
	if way == (Vec{}) {
		return s.a
	}
	return s.at(min(max(p.Sub(s.a).Dot(way)/way.Dot(way), 0), 1))
}

// crossing returns where two segments pass through each other. Ends that only
// touch the other segment, to within a margin, do not count.
func (s segment) crossing(t segment, margin float64) (Vec, bool) {
	straddles := func(s, t segment) bool {
		a, b, least := s.side(t.a), s.side(t.b), margin*s.length()
		return min(a, b) < -least && max(a, b) > least
	}
	if !straddles(s, t) || !straddles(t, s) {
		return Vec{}, false
	}
	return s.at(t.side(s.a) / (t.side(s.a) - t.side(s.b))), true
}

// signedArea is positive for a ring that runs anticlockwise.
func signedArea(ring []Vec) (area float64) {
	for i := 2; i < len(ring); i++ {
		area += segment{ring[0], ring[i-1]}.side(ring[i])
	}
	return area / 2
}

type box struct{ lo, hi Vec }

var emptyBox = box{Vec{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}, Vec{X: math.Inf(-1), Y: math.Inf(-1), Z: math.Inf(-1)}}

func (b box) with(points ...Vec) box {
	for _, p := range points {
		b.lo = Vec{X: min(b.lo.X, p.X), Y: min(b.lo.Y, p.Y), Z: min(b.lo.Z, p.Z)}
		b.hi = Vec{X: max(b.hi.X, p.X), Y: max(b.hi.Y, p.Y), Z: max(b.hi.Z, p.Z)}
	}
	return b
}

func (b box) grown(by float64) box {
	return box{b.lo.Sub(Vec{X: by, Y: by}), b.hi.Add(Vec{X: by, Y: by})}
}

func (b box) side() float64 { return max(b.hi.X-b.lo.X, b.hi.Y-b.lo.Y) }
