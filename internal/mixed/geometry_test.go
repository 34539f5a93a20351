package mixed

import (
	"math"

	"github.com/throng-sim/throng"
)

// slack is the distance that rounding may account for, in a scene about 10 wide.
const slack = 1e-3

func flat(v vec) vec { return vec{X: v.X, Y: v.Y} }

func distanceToSegment(at, a, b vec) float64 {
	if a == b {
		return at.Dist(a)
	}
	way := b.Sub(a)
	return at.Dist(a.Lerp(b, min(max(at.Sub(a).Dot(way)/way.Dot(way), 0), 1)))
}

func distanceToPath(at vec, path []vec) float64 {
	least := math.Inf(1)
	for i := range path {
		least = min(least, distanceToSegment(at, path[max(i-1, 0)], path[i]))
	}
	return least
}

// crosses reports whether two segments cross in the ground plane.
func crosses(a, b throng.Wall) bool {
	side := func(of throng.Wall, at vec) float64 { return of[1].Sub(of[0]).Cross(at.Sub(of[0])).Z }
	return side(a, b[0])*side(a, b[1]) < 0 && side(b, a[0])*side(b, a[1]) < 0
}

// endGap returns how near an end of either segment comes to the other, in the ground plane.
func endGap(a, b throng.Wall) float64 {
	to := func(at vec, w throng.Wall) float64 { return distanceToSegment(flat(at), flat(w[0]), flat(w[1])) }
	return min(to(a[0], b), to(a[1], b), to(b[0], a), to(b[1], a))
}

func gapBetween(a, b throng.Wall) float64 {
	if crosses(a, b) {
		return 0
	}
	return endGap(a, b)
}

// degrees returns the angle by which a walk from a through b to c turns.
func degrees(a, b, c vec) float64 {
	in, out := b.Sub(a), c.Sub(b)
	if a == b || b == c {
		return 0
	}
	return math.Atan2(in.Cross(out).Len(), in.Dot(out)) * 180 / math.Pi
}

func sameCost(a, b float64) bool { return a == b || math.Abs(a-b) <= 1e-4*(1+min(a, b)) }
