package spatial

import "slices"

// addNeighbourhood lists the pairs of some nodes with their nearest, and makes each node a
// component of its own.
func (j *tileJoiner) addNeighbourhood(h *neighbourhood) {
	squares := j.squares[:len(h.links)]
	measure(j.kernel, squares, h.links, j.points)
	j.pairs = slices.Grow(j.pairs, len(h.links)+maxNeighbours)
	t, radius := j.tile, squared(j.radius)
	for i, list := range h.lists {
		node, links, squares := h.first+int32(i), h.links[list.lo:list.hi], squares[list.lo:list.hi]
		self, listed, crossed := uint32(node-t.first)%maxTile, len(j.pairs), len(t.crossing)
		farthest, plain := j.addPlainPairs(self, links, squares)
		isFull := len(links) == j.k && links[j.k-1].b != node
		if !plain || farthest > radius {
			var count int
			j.pairs = j.pairs[:listed]
			farthest, count = j.addAnyPairs(node, links, squares)
			isFull = count == j.k
		}
		if !isFull {
			farthest = beyondAnyDist
		}
		unlisted := min(farthest+1, beyondAnyDist)
		if j.unlistedTie[self] = 0; list.tied && isFull {
			unlisted, j.unlistedTie[self] = farthest, pairOf(farthest, node, links[j.k-1].b).tie+1
		}
		hasRoom := unlisted.short()
		j.searchedTo[node], j.unlisted[self], j.hasRoomBelow[self] = farthest, unlisted, hasRoom
		j.parent[self] = uint16(self)
		j.roots[self] = tileComponent{certainBelow: hasRoom * uint32(oneIf(crossed == len(t.crossing))), size: 1, anchor: uint16(self)}
	}
}

// addPlainPairs adds a node's pairs that the other end has not listed. An end that has not
// been visited yet has zero as its unlisted distance, so its pairs are always added. It gives
// up at a pair that leaves the tile, or for which a tie in distance decides.
func (j *tileJoiner) addPlainPairs(self uint32, links []link, squares []sqDist) (farthest sqDist, plain bool) {
	j.unlisted[self%maxTile] = beyondAnyDist // which drops the links to itself
	first, size := j.tile.first, uint32(j.tile.end-j.tile.first)
	pairs, n := (*[maxNeighbours]tilePair)(j.pairs[len(j.pairs):][:maxNeighbours]), uint(0)
	for i, distance := range squares[:len(links)] {
		other := uint32(links[i].b - first)
		unlisted := j.unlisted[other%maxTile]
		if other >= size || distance == unlisted {
			return 0, false
		}
		pairs[n%maxNeighbours] = packPair(distance, tileLink(self)|tileLink(other)<<16)
		n, farthest = n+uint(oneIf(distance > unlisted)), max(farthest, distance)
	}
	j.pairs = j.pairs[:len(j.pairs)+int(n)]
	return farthest, true
}

// addAnyPairs is addPlainPairs for every case. It also counts the neighbours, without those
// beyond the radius.
func (j *tileJoiner) addAnyPairs(node int32, links []link, squares []sqDist) (farthest sqDist, count int) {
	t, limit := j.tile, squared(tolerantRadius(j.radius, j.points[node]))
	for i, l := range links {
		if l.b == node || squares[i] > limit {
			continue
		}
		p := pairOf(squares[i], node, l.b)
		if l.b < t.first || l.b >= t.end {
			t.crossing = append(t.crossing, p)
		} else if other := l.b - t.first; l.b > node || !p.before(pair{j.unlisted[other], j.unlistedTie[other]}) {
			j.pairs = append(j.pairs, packPair(p.square, t.local(l)))
		}
		farthest, count = max(farthest, p.square), count+1
	}
	return farthest, count
}
