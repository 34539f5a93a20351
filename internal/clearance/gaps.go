// Package clearance fits a graph to bodies that have a size: it finds the gaps between
// walls that a body cannot pass, and moves waypoints off the walls that they lie on.
package clearance

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/spatial"
)

// A Gap is the shortest line from the end of one wall to another wall. A disc can pass
// between two walls if and only if it is no wider than that, so to a wider disc the
// gap is one more wall.
type Gap struct {
	crowd.Wall
	Width float32
}

// snug is the share of its diameter that a body needs of a gap. It forgives rounding,
// so that a gap typed as wide as the body lets it through.
const snug = 1 - 1e-3

// Needs returns the narrowest gap that a body can pass.
func Needs(radius float32) float32 { return 2 * snug * radius }

// Gaps returns the gaps that are less than a width, the narrowest first.
func Gaps(walls []crowd.Wall, index *crowd.Walls, width float32) (gaps []Gap) {
	var near []crowd.Wall
	seen := make(map[crowd.Point]bool, len(walls))
	for _, wall := range walls {
		for _, end := range [...]crowd.Point{wall.A, wall.B} {
			if seen[end] {
				continue
			}
			seen[end], near = true, index.AppendNear(near[:0], end, width)
			for _, other := range near {
				across := nearest(other, end)
				if gap := (Gap{crowd.Wall{A: end, B: across}, float32(flat(end, across).Len())}); gap.Width > 0 && gap.Width < width {
					gaps = append(gaps, gap)
				}
			}
		}
	}
	slices.SortStableFunc(gaps, func(a, b Gap) int { return cmp.Compare(a.Width, b.Width) })
	return gaps
}

// Pinches reports whether a wall may make a gap of less than a width with one of an index, or
// with one of some others.
func Pinches(wall crowd.Wall, index *crowd.Walls, others []crowd.Wall, width float32) bool {
	narrow := func(end crowd.Point, other crowd.Wall) bool {
		gap := float32(flat(end, nearest(other, end)).Len())
		return gap > 0 && gap < width
	}
	pinched := func(other crowd.Wall) bool {
		return narrow(wall.A, other) || narrow(wall.B, other) || narrow(other.A, wall) || narrow(other.B, wall)
	}
	middle, reach := middleOf(wall.A, wall.B)
	return slices.ContainsFunc(others, pinched) || slices.ContainsFunc(index.AppendNear(nil, middle, reach+width), pinched)
}

// middleOf returns the middle of a line, and a distance from there that takes in its ends.
func middleOf(from, to crowd.Point) (crowd.Point, float32) {
	way := flat(from, to)
	return moved(crowd.Point{X: from.X, Y: from.Y, Height: (from.Height + to.Height) / 2}, way.Scale(0.5)), float32(0.51 * way.Len())
}

// Narrowest returns the width of the narrowest gap that a line touches, or +Inf, given an
// index of the gaps.
func Narrowest(gaps *crowd.Walls, from, to crowd.Point) float32 {
	least := math.Inf(1)
	if gaps.Clear(from, to, 0) && gaps.Clear(to, from, 0) {
		return float32(least)
	}
	straddles := func(s, t crowd.Wall) bool {
		way := flat(s.A, s.B)
		return way.Cross(flat(s.A, t.A)).Z*way.Cross(flat(s.A, t.B)).Z <= 0
	}
	line := crowd.Wall{A: from, B: to}
	middle, reach := middleOf(from, to)
	for _, gap := range gaps.AppendNear(nil, middle, reach) {
		if straddles(line, gap) && straddles(gap, line) {
			least = min(least, flat(gap.A, gap.B).Len())
		}
	}
	return float32(least)
}

// flat returns the way from one point to another, seen from above.
func flat(from, to crowd.Point) spatial.Vec {
	return spatial.Vec{X: float64(to.X) - float64(from.X), Y: float64(to.Y) - float64(from.Y)}
}

// nearest returns the point of a wall that is nearest to another, seen from above.
func nearest(wall crowd.Wall, p crowd.Point) crowd.Point {
	way := flat(wall.A, wall.B)
	share := flat(wall.A, p).Dot(way) / way.Dot(way)
	switch {
	case share >= 1:
		return wall.B
	case share > 0:
		rise := float32(float32(share) * (wall.B.Height - wall.A.Height))
		return moved(crowd.Point{X: wall.A.X, Y: wall.A.Y, Height: wall.A.Height + rise}, way.Scale(share))
	}
	return wall.A
}

func moved(p crowd.Point, by spatial.Vec) crowd.Point {
	return crowd.Point{X: float32(float64(p.X) + by.X), Y: float32(float64(p.Y) + by.Y), Height: p.Height}
}

// rounding returns how far from a wall a point may be that was meant to lie on it.
func rounding(p crowd.Point, scale float32) float32 {
	return float32(max(math.Abs(float64(p.X)), math.Abs(float64(p.Y)), float64(scale)) * 0x1p-21)
}
