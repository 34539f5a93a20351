package spatial

import "math"

// A neighbourhood lists the k nearest neighbours of a group: up to 8 nodes in a row, one in
// each lane. Its three kernels fill it in, measure it and turn it into pairs.
type neighbourhood struct {
	nodes    [lanes]int32 // the group; spare lanes repeat its last node
	farthest [lanes]sqDist
	// others holds the neighbours by rank, of which some may be just beyond the radius. A
	// node that has too few stands in for the rest itself.
	others  [maxNeighbours][lanes]int32
	squares [maxNeighbours][lanes]sqDist // to the others
	count   int                          // of the nodes
	ranks   int                          // in use
	// tied has a bit for each lane in which a node left out is as near as the last. It must
	// be exact, because it affects the order of arcs, which must not depend on the finder's
	// guess: that differs with the tiles that a worker happened to take.
	tied uint8
}

// A ranking is each lane's candidates in rough order, as keys: see rankGo.
type ranking struct {
	cutoff    [lanes]uint32 // no candidate with a higher key is among a lane's k nearest
	keys      [maxRanks][lanes]uint32
	radiusKey uint32
	slack     float32 // the roundingSlack of the keys
}

// cutoffOf works out a lane's cutoff. A node ranks itself too, so its k-th neighbour has rank k.
func (r *ranking) cutoffOf(lane, k int) uint32 {
	return min(r.radiusKey, roughlyEqual(r.keys[k][lane], r.slack))
}

const largestKey = 0xff<<23 - 1 // math.MaxFloat32

// roughlyEqual returns a key no lower than that of any candidate that is truly as near as
// the one with this key.
func roughlyEqual(key uint32, slack float32) uint32 {
	const index = maxCandidates - 1
	square := math.Float32frombits(min(key|index, largestKey))
	return math.Float32bits(square+float32((1+square)*slack)) | index
}

// pickGo sets the cutoffs, and lists the candidates up to them as the others. It returns a
// bit for each lane with a close call: it has over k, or one ranks before its own node.
func pickGo(h *neighbourhood, r *ranking, k int, c *candidates) (closeCalls uint8) {
	for lane, node := range h.nodes {
		cutoff := r.cutoffOf(lane, k)
		for rank := range h.ranks {
			h.others[rank][lane] = node
			if key := r.keys[rank+1][lane]; key <= cutoff {
				h.others[rank][lane] = c.nodes[key%maxCandidates]
			}
		}
		r.cutoff[lane] = cutoff
		closeCalls |= uint8(oneIf(r.keys[k+1][lane] <= cutoff || c.nodes[r.keys[0][lane]%maxCandidates] != node)) << lane
	}
	return closeCalls
}

// set replaces a lane's others by the far ends of some pairs.
func (h *neighbourhood) set(lane int, pairs []pair) {
	for ; h.ranks < len(pairs); h.ranks++ {
		h.others[h.ranks] = h.nodes
	}
	node := h.nodes[lane]
	for rank := range h.ranks {
		h.others[rank][lane] = node
		if rank < len(pairs) {
			l := pairs[rank].link()
			h.others[rank][lane] = l.a ^ l.b ^ node
		}
	}
}

// measureGo sets the squares, and each lane's farthest.
func measureGo(h *neighbourhood, points []Vec) {
	for lane, node := range h.nodes {
		var farthest sqDist
		for rank := range h.ranks {
			square := sqDistance(points[node], points[h.others[rank][lane]])
			h.squares[rank][lane], farthest = square, max(farthest, square)
		}
		h.farthest[lane] = farthest
	}
}

// trim drops a lane's others beyond a limit, and reports whether there were any.
func (h *neighbourhood) trim(lane int, limit sqDist) bool {
	for rank := range h.ranks {
		if h.squares[rank][lane] > limit {
			h.others[rank][lane] = h.nodes[lane]
		}
	}
	return h.farthest[lane] > limit
}

// listPairsGo lists the pairs within a tile, each once: one with an earlier node counts only
// if it is longer than that node's unlisted distance. It returns their number, and a bit for
// each lane that has a pair which leaves the tile, or is exactly that long. It may write 8
// places past the last.
func listPairsGo(dst []tilePair, h *neighbourhood, t *tile, unlisted *[maxTile]sqDist) (count int, awkward uint8) {
	for rank := range h.ranks {
		for lane, node := range h.nodes[:h.count] {
			switch other, square := h.others[rank][lane], h.squares[rank][lane]; {
			case !t.holds(other) || other < node && square == unlisted[other-t.first]:
				awkward |= 1 << lane
			case other > node || other < node && square > unlisted[other-t.first]:
				dst[count] = packPair(square, t.local(link{node, other}))
				count++
			}
		}
	}
	return count, awkward
}
