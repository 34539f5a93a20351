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
	for _, found := range s.run(few[:0], k) {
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
	reach := asTyped(radius, p)
	limit, from := squared(reach), len(dst)
	var runs [maxScanLines]run
	lines, ok := g.cells.cover(&runs, &box{p, p}, reach)
	if !ok {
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
			if between(p, g.points[s.number]) <= limit {
				dst = append(dst, s.number)
			}
		}
	}
	slices.Sort(dst[from:])
	return dst
}

// asTyped widens a radius around p by the most that rounding decimals to
// float64 can add to a distance there, but never by over a thousandth.
func asTyped(radius float64, p Vec) float64 {
	largest := excess(excess(math.Abs(p.X), math.Abs(p.Y)), math.Abs(p.Z))
	return radius + min(float64((radius+largest)*0x1p-50), float64(radius*0x1p-10))
}

// visitWithin passes the runs of nodes within a limit of p to visit, in rising
// order, for as long as that returns true.
func (g *Grid) visitWithin(at int32, p Vec, limit square, visit func(first, end int32) bool) bool {
	switch b := &g.tree[at]; {
	case b.nearest(p) > limit:
	case b.farthest(p) <= limit:
		return visit(b.first, b.end)
	case b.second != 0:
		return g.visitWithin(at+1, p, limit, visit) && g.visitWithin(at+b.second, p, limit, visit)
	default:
		for node := b.first; node < b.end; node++ {
			if between(p, g.points[node]) <= limit && !visit(node, node+1) {
				return false
			}
		}
	}
	return true
}

// A search walks the tree for the first few pairs that a point is in. If the
// point is not a node, a pair's tie holds the other end's row and node instead.
type search struct {
	grid  *Grid
	at    Vec
	self  int32 // the node at that point, or None
	limit pair  // only pairs before it count

	// With a joiner, only nodes that have room and are off this island count.
	joiner *joiner
	island int32
}

// run returns up to k pairs in order, in the memory of best if that is enough.
func (s *search) run(best []pair, k int) []pair { return s.walk(best[:0], k, 0) }

func (s *search) walk(best []pair, k int, at int32) []pair {
	if s.joiner != nil && s.joiner.isClosed(s.joiner.labels[at], s.island) {
		return best
	}
	b := &s.grid.tree[at]
	if b.second == 0 {
		return s.scan(best, k, b)
	}
	near, far := at+1, at+b.second
	toNear, toFar := s.least(near), s.least(far)
	if toFar.before(toNear) {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear.before(s.limit) {
		best = s.walk(best, k, near)
	}
	if toFar.before(s.limit) {
		best = s.walk(best, k, far)
	}
	return best
}

// least returns a pair that no pair with a node in the branch comes before.
func (s *search) least(at int32) pair {
	b := &s.grid.tree[at]
	tie := b.firstRow
	if s.self != None {
		tie = max(b.first-s.self, s.self-b.end+1, 0)
	}
	return pair{b.nearest(s.at), uint64(tie) << 32}
}

func (s *search) scan(best []pair, k int, leaf *branch) []pair {
	for i, q := range s.grid.points[leaf.first:leaf.end] {
		node, distance := leaf.first+int32(i), between(s.at, q)
		if distance > s.limit.square || node == s.self {
			continue
		}
		found := pairOf(distance, s.self, node)
		if s.self == None {
			found.tie = uint64(s.grid.rows[node])<<32 | uint64(node)
		}
		if !found.before(s.limit) || s.joiner != nil && s.joiner.isClosed(s.joiner.label(node), s.island) {
			continue
		}
		if len(best) < k {
			best = append(best, found)
		}
		j := len(best) - 1
		for ; j > 0 && found.before(best[j-1]); j-- {
			best[j] = best[j-1]
		}
		best[j] = found
		if len(best) == k {
			s.limit = best[k-1]
		}
	}
	return best
}
