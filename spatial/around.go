package spatial

import (
	"math"
	"slices"
)

// KNearest appends the k nodes nearest p to dst, nearest first, with ties to
// the earlier row. It appends fewer if there are fewer, and none if p is not finite.
func (g *Grid) KNearest(dst []int32, p Vec, k int) []int32 {
	if k <= 0 || len(g.points) == 0 || !p.Finite() {
		return dst
	}
	var few [32]pair
	s := search{grid: g, at: p, self: None, limit: farthestPair}
	for _, found := range s.walk(few[:0], k, 0) {
		dst = append(dst, int32(found.tie))
	}
	return dst
}

// Within appends the nodes at the radius or less from p to dst, in rising
// order. Like Connect, it forgives the rounding of decimal coordinates.
func (g *Grid) Within(dst []int32, p Vec, radius float64) []int32 {
	if !(radius >= 0) || len(g.points) == 0 || !p.Finite() {
		return dst
	}
	reach := tolerantRadius(radius, p)
	limit, from := squared(reach), len(dst)
	var runs [maxScanLines]run
	lines, slots := g.cells.cover(&runs, &box{p, p}, reach)
	if slots > maxScanSlots {
		g.visitWithin(0, p, limit, func(first, end int32) bool {
			for node := first; node < end; node++ {
				dst = append(dst, node)
			}
			return true
		})
		return dst
	}
	for _, r := range lines {
		for _, s := range g.cells.slots[r.lo:r.hi] {
			if sqDistance(p, g.points[s.number]) <= limit {
				dst = append(dst, s.number)
			}
		}
	}
	slices.Sort(dst[from:])
	return dst
}

// tolerantRadius widens a radius around p by the most that rounding decimals to
// float64 can add to a distance there, but never by over a thousandth. Points that
// were typed a radius apart are then within it.
func tolerantRadius(radius float64, p Vec) float64 {
	largest := excess(excess(math.Abs(p.X), math.Abs(p.Y)), math.Abs(p.Z))
	return radius + min(float64((radius+largest)*0x1p-50), float64(radius*0x1p-10))
}

// largestTolerantRadius returns the largest tolerantRadius anywhere in the box.
func (b *box) largestTolerantRadius(radius float64) float64 {
	return max(tolerantRadius(radius, b.lo), tolerantRadius(radius, b.hi))
}

// visitWithin passes the runs of nodes within a limit of p to visit, in rising
// order, for as long as that returns true.
func (g *Grid) visitWithin(at int32, p Vec, limit sqDist, visit func(first, end int32) bool) bool {
	switch b := &g.tree[at]; {
	case b.nearest(p) > limit:
	case b.farthest(p) <= limit:
		return visit(b.first, b.end)
	case b.second != 0:
		return g.visitWithin(at+1, p, limit, visit) && g.visitWithin(at+b.second, p, limit, visit)
	default:
		for node := b.first; node < b.end; node++ {
			if sqDistance(p, g.points[node]) <= limit && !visit(node, node+1) {
				return false
			}
		}
	}
	return true
}
