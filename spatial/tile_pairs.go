package spatial

import (
	"math/bits"
	"slices"
)

// addNeighbourhood lists the pairs of some nodes with their nearest, and makes each node a
// component of its own.
func (j *tileJoiner) addNeighbourhood(h *neighbourhood) {
	measure(j.kernel, h, j.points)
	j.addNodes(h)
	j.pairs = slices.Grow(j.pairs, (h.ranks+1)*lanes)
	count, awkward := listPairs(j.kernel, j.pairs[len(j.pairs):cap(j.pairs)], h, j.tile, &j.unlisted)
	j.pairs = j.pairs[:len(j.pairs)+count]
	for ; awkward != 0; awkward &= awkward - 1 {
		j.addAwkwardPairs(h, bits.TrailingZeros8(awkward))
	}
}

// addNodes notes how far each node's list is complete, and makes the node a component.
func (j *tileJoiner) addNodes(h *neighbourhood) {
	first, radius, last := j.tile.first, squared(j.radius), &h.nodes
	if h.ranks == j.k {
		last = &h.others[j.k-1]
	}
	searchedTo := j.searchedTo[h.nodes[0]:][:h.count]
	for lane, node := range h.nodes[:len(searchedTo)] {
		self, farthest := uint32(node-first)%maxTile, h.farthest[lane]
		if last[lane] == node {
			farthest = beyondAnyDist // it has fewer than k
		}
		if h.farthest[lane] > radius && h.trim(lane, squared(tolerantRadius(j.radius, j.points[node]))) {
			farthest = beyondAnyDist
		}
		unlisted := pair{min(farthest+1, beyondAnyDist), 0}
		if h.tied>>lane&1 != 0 && farthest != beyondAnyDist {
			unlisted = pairOf(farthest, node, last[lane])
			unlisted.tie++
		}
		hasRoom := unlisted.square.short()
		searchedTo[lane], j.unlisted[self], j.unlistedTie[self], j.hasRoomBelow[self] = farthest, unlisted.square, unlisted.tie, hasRoom
		j.parent[self], j.roots[self] = uint16(self), tileComponent{certainBelow: hasRoom, size: 1, anchor: uint16(self)}
	}
}

// addAwkwardPairs adds a lane's pairs that leave the tile, and those for which a tie in
// distance decides whether the other end has listed them.
func (j *tileJoiner) addAwkwardPairs(h *neighbourhood, lane int) {
	t, node := j.tile, h.nodes[lane]
	for rank := range h.ranks {
		other, square := h.others[rank][lane], h.squares[rank][lane]
		if !t.holds(other) {
			j.outward = append(j.outward, pairOf(square, node, other))
			j.roots[node-t.first].certainBelow = 0
		} else if i := other - t.first; other < node && square == j.unlisted[i] && pairOf(square, node, other).tie >= j.unlistedTie[i] {
			j.pairs = append(j.pairs, packPair(square, t.local(link{node, other})))
		}
	}
}
