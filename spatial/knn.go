package spatial

import (
	"math"
	"math/bits"
	"slices"
)

const (
	maxRanks = 10 * lanes

	groupedNodes    = 2 * leafSize // a subtree of up to so many is cut into groups, across its leaves
	prefetchedNodes = 256          // the cells round a subtree of up to so many are fetched at one go
	maxWidenings    = 3            // times that a group looks further, before its nodes search alone
)

// A knnFinder finds the k nearest neighbours of nodes, a group at a time. It lists the
// candidates around the group, and ranks them roughly for all its nodes at once. Only a
// close call is measured exactly.
type knnFinder struct {
	shortlist
	k      int
	radius float64
	guess  float64 // how far the last groups had to look
	found  neighbourhood
	yield  func(*neighbourhood)

	ranking ranking
	queries [3][lanes]float32
	pairs   []pair
}

func newKNNFinder(g *Grid, k int, radius float64, yield func(*neighbourhood)) *knnFinder {
	return &knnFinder{shortlist: shortlist{Grid: g}, k: k, radius: radius, guess: 2 * g.cells.width, yield: yield}
}

// visit yields the nodes from first up to end in the subtree, in order.
func (f *knnFinder) visit(at, first, end int32, prefetched bool) {
	b := &f.tree[at]
	if b.end <= first || b.first >= end {
		return
	}
	if !prefetched && b.end-b.first <= prefetchedNodes {
		f.cells.prefetch(&b.box, min(f.guess, f.radius))
		prefetched = true
	}
	if b.end-b.first > groupedNodes {
		f.visit(at+1, first, end, prefetched)
		f.visit(at+b.second, first, end, prefetched)
		return
	}
	radius := b.largestTolerantRadius(f.radius)
	for first, end = max(first, b.first), min(end, b.end); first < end; first += lanes {
		f.visitGroup(first, min(first+lanes, end), radius)
	}
}

// visitGroup looks as far as the guess, and then further if a node needs it.
func (f *knnFinder) visitGroup(first, end int32, radius float64) {
	h := &f.found
	h.count, h.tied = int(end-first), 0
	for lane := range h.nodes {
		h.nodes[lane] = min(first+int32(lane), end-1)
	}
	needed, settled := f.guess, false
	for widenings := 0; !settled; widenings++ {
		if needed > 0.8*radius {
			needed = radius
		}
		needed, settled = f.settle(needed, radius, widenings < maxWidenings)
	}
	needed *= 1.1
	if f.guess = (f.guess + needed) / 2; f.guess > 2*needed {
		f.guess = needed
	}
	f.yield(h)
}

// settle lists the group's neighbours, and returns how far the farthest is. If some are out
// of reach and it may widen, it fails instead, and returns the reach to try next.
func (f *knnFinder) settle(reach, radius float64, mayWiden bool) (needed float64, settled bool) {
	h, r := &f.found, &f.ranking
	var ranks int
	var closeCalls uint8
	points := f.points[h.nodes[0]:][:h.count]
	if around := bound(f.kernel, points); f.gather(&around, reach) {
		r.radiusKey, r.slack = roughlyEqual(f.keyOf(radius), f.slack), f.slack
		ranks, closeCalls = f.rankLanes(points)
	}
	if ranks == 0 {
		h.ranks = 0
		return f.listExactly(math.MaxUint8, 0, 0), true
	}
	cutoff := slices.Max(r.cutoff[:])
	if reach < radius && cutoff > f.keyOf(reach) {
		if mayWiden {
			return min(1.01*f.lengthOf(cutoff), 2*reach), false
		}
		return f.listExactly(math.MaxUint8, ranks, reach), true
	}
	if closeCalls != 0 {
		f.listExactly(closeCalls, ranks, reach)
	}
	return f.lengthOf(cutoff), true
}

// rankLanes ranks the candidates for each point as far as its cutoff, and picks its
// neighbours. The ranks are 0 if too many candidates are about equally near.
func (f *knnFinder) rankLanes(points []Vec) (ranks int, closeCalls uint8) {
	for lane := range lanes {
		f.queries[0][lane], f.queries[1][lane], f.queries[2][lane] = f.place(&points[min(lane, len(points)-1)])
	}
	r := &f.ranking
	var from [lanes]uint32
	for end := lanes; end <= maxRanks; end += lanes {
		rank(f.kernel, (*[lanes][lanes]uint32)(r.keys[end-lanes:]), &from, &f.queries, &f.candidates, f.count)
		ranks = min(end, f.count)
		for unknown := max(ranks, f.k); unknown <= f.k+1; unknown++ {
			r.keys[unknown] = noKeys
		}
		if ranks > f.k+1 || !f.needsMore(ranks) {
			f.found.ranks = min(f.k, ranks-1)
			if closeCalls = pick(f.kernel, &f.found, r, f.k, &f.candidates); closeCalls == 0 || !f.needsMore(ranks) {
				return ranks, closeCalls
			}
		}
		for lane, key := range r.keys[end-1] {
			from[lane] = key + 1
		}
	}
	return 0, 0
}

// noKeys stands for a rank that no candidate has.
var noKeys = [lanes]uint32(slices.Repeat([]uint32{math.MaxUint32}, lanes))

// needsMore reports whether a lane may have candidates within its cutoff beyond so many ranks.
func (f *knnFinder) needsMore(ranks int) bool {
	for lane := 0; ranks < f.count && lane < lanes; lane++ {
		if f.ranking.keys[ranks-1][lane] < f.ranking.cutoffOf(lane, f.k) {
			return true
		}
	}
	return false
}

// listExactly lists the neighbours of some lanes, given as bits, by exact distances. It returns
// how far it had to look. A lane is searched for afresh, unless it is ranked and has its
// answer within the reach of the candidates.
func (f *knnFinder) listExactly(which uint8, ranks int, reach float64) float64 {
	h := &f.found
	var farthest sqDist
	for which &= math.MaxUint8 >> (lanes - h.count); which != 0; which &= which - 1 {
		lane := bits.TrailingZeros8(which)
		node := h.nodes[lane]
		p, pairs := f.points[node], f.rankedPairs(lane, ranks)
		limit := pair{squared(tolerantRadius(f.radius, p)), math.MaxUint64}
		if len(pairs) >= f.k {
			limit.square = min(limit.square, pairs[f.k-1].square)
		}
		if ranks == 0 || limit.square > squared(reach) {
			s := search{grid: f.Grid, at: p, self: node, limit: limit}
			pairs = s.walk(pairs[:0], f.k+1, 0)
		}
		n := min(len(pairs), f.k)
		h.set(lane, pairs[:n])
		h.tied |= uint8(oneIf(len(pairs) > n && pairs[n].square == pairs[n-1].square)) << lane
		if f.pairs = pairs; n == f.k {
			limit.square = min(limit.square, pairs[n-1].square)
		}
		farthest = max(farthest, limit.square)
	}
	return farthest.root()
}

// rankedPairs returns the pairs of a lane's node with those that it ranks up to its cutoff, in order.
func (f *knnFinder) rankedPairs(lane, ranks int) []pair {
	r, node, pairs := &f.ranking, f.found.nodes[lane], f.pairs[:0]
	for i := 0; i < ranks && r.keys[i][lane] <= r.cutoff[lane]; i++ {
		if other := f.candidates.nodes[r.keys[i][lane]%maxCandidates]; other != node {
			pairs = append(pairs, f.pair(link{node, other}))
		}
	}
	insertionSort(pairs)
	return pairs
}
