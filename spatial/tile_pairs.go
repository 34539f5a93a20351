package spatial

import "slices"

// addNeighbours lists a node's pairs with its nearest, and makes it a component of its
// own.
func (j *tileJoiner) addNeighbours(node int32, nearest []int32, tied bool) {
	t := j.tile
	self, listed, crossed := uint32(node-t.first)%maxTile, len(j.pairs), len(t.crossing)
	j.pairs = slices.Grow(j.pairs, len(nearest))
	farthest, done := j.addInnerPairs(self, nearest)
	if !done {
		farthest = max(farthest, j.addOtherPairs(node, nearest))
	}
	if farthest > squared(j.radius) {
		if p, limit := j.points[node], squared(tolerantRadius(j.radius, j.points[node])); farthest > limit {
			j.pairs, t.crossing = j.pairs[:listed], t.crossing[:crossed]
			j.addNeighbours(node, slices.DeleteFunc(nearest, func(other int32) bool { return sqDistance(p, j.points[other]) > limit }), false)
			return
		}
	}
	unlisted := pair{farthest + 1, 0}
	if len(nearest) < j.k {
		unlisted, farthest = farthestPair, beyondAnyDist
	} else if tied {
		unlisted = pairOf(farthest, node, nearest[j.k-1])
		unlisted.tie++
	}
	hasRoom := unlisted.square.short()
	j.searchedTo[node], j.unlisted[self], j.hasRoomBelow[self] = farthest, unlisted, hasRoom
	j.rootOf[self], j.next[self] = uint16(self), uint16(self)
	j.roots[self] = tileComponent{certainBelow: hasRoom * uint32(oneIf(crossed == len(t.crossing))), size: 1, anchor: uint16(self)}
}

// addInnerPairs adds the pairs within the tile that the other end has certainly not
// listed, and reports whether that leaves none for addOtherPairs. An end that has not
// been visited yet has zero as its unlisted pair, so its pairs are always added.
func (j *tileJoiner) addInnerPairs(self uint32, nearest []int32) (farthest sqDist, done bool) {
	first := j.tile.first
	points := j.points[first:j.tile.end]
	p, pairs, done := points[self], j.pairs[len(j.pairs):][:len(nearest)], true
	n := 0
	for _, other := range nearest {
		local := uint(other - first)
		if local >= uint(len(points)) {
			done = false
			continue
		}
		distance, unlisted := sqDistance(p, points[local]), j.unlisted[local%maxTile].square
		if distance == unlisted {
			done = false
		}
		pairs[n] = packPair(distance, tileLink(self)|tileLink(local)<<16)
		n, farthest = n+oneIf(distance > unlisted), max(farthest, distance)
	}
	j.pairs = j.pairs[:len(j.pairs)+n]
	return farthest, done
}

// addOtherPairs adds the pairs that leave the tile, and those for which a tie in
// distance decides whether the other end has listed them.
func (j *tileJoiner) addOtherPairs(node int32, nearest []int32) (farthest sqDist) {
	t := j.tile
	for _, other := range nearest {
		p := pairOf(sqDistance(j.points[node], j.points[other]), node, other)
		if other < t.first || other >= t.end {
			t.crossing = append(t.crossing, p)
		} else if unlisted := j.unlisted[other-t.first]; p.square == unlisted.square && !p.before(unlisted) {
			j.pairs = append(j.pairs, packPair(p.square, t.local(p.link())))
		}
		farthest = max(farthest, p.square)
	}
	return farthest
}
