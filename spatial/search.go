package spatial

// A search finds the first few pairs that a point is in. If the point is not a
// node, a pair's tie holds the other end's row and node instead.
type search struct {
	grid  *Grid
	at    Vec
	self  int32  // the node at that point, or None
	from  sqDist // shorter pairs do not count
	limit pair   // only pairs before it count

	// With a joiner, only nodes that have room and are outside this component count.
	joiner    *componentJoiner
	component int32
	relabels  bool // whether to bring the labels on the way up to date
}

// walk adds the pairs with a subtree to the best, of which it keeps up to k, in order.
func (s *search) walk(best []pair, k int, at int32) []pair {
	if s.joiner != nil && s.joiner.isClosed(s.joiner.labels[at], s.component) {
		return best
	}
	if b := &s.grid.tree[at]; b.second == 0 {
		for i, q := range s.grid.points[b.first:b.end] {
			if distance := sqDistance(s.at, q); s.isInRange(distance) {
				best = s.offer(best, k, b.first+int32(i), distance)
			}
		}
	} else {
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
	}
	if s.relabels {
		s.joiner.relabel(at)
	}
	return best
}

// least returns a lower bound on the pairs with a node in the subtree.
func (s *search) least(at int32) pair {
	b := &s.grid.tree[at]
	tie := b.firstRow
	if s.self != None {
		if tie = max(b.first-s.self, s.self-b.end+1); tie <= 0 {
			return pair{}
		}
	}
	return pair{b.nearest(s.at), uint64(tie) << 32}
}

func (s *search) isInRange(distance sqDist) bool {
	return distance <= s.limit.square && distance >= s.from
}

const longRun = 16

// offer adds the pair with a node to the best, if it belongs there.
func (s *search) offer(best []pair, k int, node int32, distance sqDist) []pair {
	found := pairOf(distance, s.self, node)
	if s.self == None {
		found.tie = uint64(s.grid.rows[node])<<32 | uint64(node)
	}
	if node == s.self || !found.before(s.limit) || s.joiner != nil && s.joiner.isClosed(s.joiner.label(node), s.component) {
		return best
	}
	if len(best) < k {
		best = append(best, found)
	}
	j := len(best) - 1
	// In a long list, whole runs move at once.
	for ; j > longRun && found.before(best[j-longRun]); j -= longRun {
		copy(best[j-longRun+1:j+1], best[j-longRun:j])
	}
	for ; j > 0 && found.before(best[j-1]); j-- {
		best[j] = best[j-1]
	}
	best[j] = found
	if len(best) == k {
		s.limit = best[k-1]
	}
	return best
}
