package spatial

// walkFrom is walk for the shortest pair of any node in the subtree own. It is a
// dual-tree traversal, which descends into the larger of the two boxes.
func (s *search) walkFrom(best []pair, own, at int32) []pair {
	j := s.joiner
	if j.labels[own] == allFull || j.isClosed(j.labels[at], s.component) {
		return best
	}
	a, b := &j.tree[own], &j.tree[at]
	if a.second == 0 && b.second == 0 {
		for node := a.first; node < a.end; node++ {
			s.at, s.self = j.points[node], node
			if s.least(at).before(s.limit) && j.degree[node] < j.cap {
				best = s.scanWithin(best, b, squared(tolerantRadius(j.radius, s.at)))
			}
		}
	} else {
		ownNear, ownFar, near, far := own, own, at+1, at+b.second
		if b.second == 0 || a.second != 0 && sqDistance(a.lo, a.hi) > sqDistance(b.lo, b.hi) {
			ownNear, ownFar, near, far = own+1, own+a.second, at, at
		}
		toNear, toFar := j.leastBetween(ownNear, near), j.leastBetween(ownFar, far)
		if toFar.before(toNear) {
			ownNear, ownFar, near, far, toNear, toFar = ownFar, ownNear, far, near, toFar, toNear
		}
		if toNear.before(s.limit) {
			best = s.walkFrom(best, ownNear, near)
		}
		if toFar.before(s.limit) {
			best = s.walkFrom(best, ownFar, far)
		}
	}
	if s.relabels {
		j.relabel(at)
	}
	return best
}

func (s *search) scanWithin(best []pair, leaf *treeNode, radius sqDist) []pair {
	for i, q := range s.grid.points[leaf.first:leaf.end] {
		if distance := sqDistance(s.at, q); distance <= min(radius, s.limit.square) {
			best = s.offer(best, 1, leaf.first+int32(i), distance)
		}
	}
	return best
}

// leastBetween returns a lower bound on the pairs between two subtrees.
func (g *Grid) leastBetween(one, other int32) pair {
	a, b := &g.tree[one], &g.tree[other]
	return pair{a.gap(&b.box), uint64(max(a.first-b.end+1, b.first-a.end+1, 0)) << 32}
}
