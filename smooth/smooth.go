// Package smooth samples centripetal Catmull-Rom splines.
//
// A centripetal spline passes through its points, and has no loop or cusp
// between two of them however unevenly they are spaced (Yuksel, Schaefer and
// Keyser, "Parameterization and Applications of Catmull-Rom Curves", 2011).
//
//   - Smooth a whole polyline: [AppendPath].
//   - Sample one stretch, to share it between routes: [NewStretch], [Mirror].
package smooth

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A Stretch is the part of a spline between two consecutive points.
type Stretch struct{ from, linear, square, cube spatial.Vec }

// NewStretch returns the stretch from one point to the next, given the points
// before and after them. No two consecutive points may be equal.
func NewStretch(before, from, to, after spatial.Vec) Stretch {
	in, chord, out := from.Sub(before), to.Sub(from), after.Sub(to)
	knotIn, knot, knotOut := math.Sqrt(in.Len()), math.Sqrt(chord.Len()), math.Sqrt(out.Len())
	leave := tangent(in, chord, knotIn, knot).Scale(knot)
	arrive := tangent(chord, out, knot, knotOut).Scale(knot)
	return Stretch{
		from:   from,
		linear: leave,
		square: chord.Scale(3).Sub(leave.Scale(2)).Sub(arrive),
		cube:   leave.Add(arrive).Sub(chord.Scale(2)),
	}
}

// tangent returns the derivative where chord a meets chord b.
func tangent(a, b spatial.Vec, knotA, knotB float64) spatial.Vec {
	both := knotA + knotB
	return a.Scale(knotB / (knotA * both)).Add(b.Scale(knotA / (knotB * both)))
}

// At returns the point at the share t, from 0 to 1, of the stretch's parameter.
func (s Stretch) At(t float64) spatial.Vec {
	return s.cube.Scale(t).Add(s.square).Scale(t).Add(s.linear).Scale(t).Add(s.from)
}

// Mirror returns the point that stands in for the one beyond the end of a path:
// the end's neighbour, mirrored in the end.
func Mirror(end, neighbour spatial.Vec) spatial.Vec { return end.Add(end.Sub(neighbour)) }

// AppendPath appends the points to dst, with so many samples between each pair.
// Repeated points are dropped first, and fewer than three are not smoothed.
func AppendPath(dst, points []spatial.Vec, samples int) []spatial.Vec {
	points = slices.Compact(slices.Clone(points))
	if len(points) < 3 {
		return append(dst, points...)
	}
	last := len(points) - 1
	padded := slices.Concat(
		[]spatial.Vec{Mirror(points[0], points[1])}, points, []spatial.Vec{Mirror(points[last], points[last-1])})
	for i := range last {
		stretch := NewStretch(padded[i], padded[i+1], padded[i+2], padded[i+3])
		dst = append(dst, points[i])
		for k := range samples {
			dst = append(dst, stretch.At(float64(k+1)/float64(samples+1)))
		}
	}
	return append(dst, points[last])
}
