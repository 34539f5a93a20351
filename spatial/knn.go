package spatial

import "math"

const (
	maxRanks = 10 * lanes

	groupedNodes    = 2 * leafSize // a subtree of up to so many is cut into groups, across its leaves
	prefetchedNodes = 256          // the cells round a subtree of up to so many are fetched at one go
	maxWidenings    = 3            // times that a group looks further, before its nodes search alone
)

// A neighbourhood lists the k nearest neighbours of a group: up to 8 nodes in a row.
type neighbourhood struct {
	first int32
	lists []neighbourList // by node, from first
	links []link          // from a node to a neighbour, which may be just beyond the radius
}

// A neighbourList is one node's run of links. With fewer than k neighbours it may end in
// links from the node to itself, so that most lists are equally long: the end of a loop
// over them is then predicted.
type neighbourList struct {
	lo, hi int32
	// tied says that a node left out is as near as the last. It must be exact, because it
	// affects the order of arcs, which must not depend on the finder's guess: that differs
	// with the tiles that a worker happened to take.
	tied bool
}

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

	keys   [maxRanks][lanes]uint32
	cutoff [lanes]uint32 // no candidate with a higher key is among a lane's k nearest
	pairs  []pair
}

func newKNNFinder(g *Grid, k int, radius float64, yield func(*neighbourhood)) *knnFinder {
	f := &knnFinder{shortlist: shortlist{Grid: g}, k: k, radius: radius, guess: 2 * g.cells.width, yield: yield}
	f.found = neighbourhood{lists: make([]neighbourList, lanes), links: make([]link, 0, lanes*k)}
	return f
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

// visitGroup looks as far as the guess, and then further for the nodes that need it.
func (f *knnFinder) visitGroup(first, end int32, radius float64) {
	f.found.first, f.found.lists, f.found.links = first, f.found.lists[:end-first], f.found.links[:0]
	var waiting [lanes]int32
	var positions [lanes]Vec
	nodes, points := waiting[:end-first], f.points[first:end]
	for lane := range nodes {
		nodes[lane] = first + int32(lane)
	}
	reach, needed := f.guess, 0.0
	for widenings := 0; len(nodes) > 0; widenings++ {
		if reach > 0.8*radius {
			reach = radius
		}
		var farthest float64
		nodes, farthest, reach = f.settle(nodes, points, reach, radius, widenings < maxWidenings)
		needed, points = max(needed, 1.1*farthest), positions[:len(nodes)]
		for lane, node := range nodes {
			points[lane] = f.points[node]
		}
	}
	if f.guess = (f.guess + needed) / 2; f.guess > 2*needed {
		f.guess = needed
	}
	f.yield(&f.found)
}

// settle lists the neighbours of the nodes that have them all within reach, and returns how
// far the farthest is. If it may widen, it leaves the other nodes, and returns a reach for them.
func (f *knnFinder) settle(nodes []int32, points []Vec, reach, radius float64, mayWiden bool) (left []int32, farthest, wider float64) {
	if !f.gather(points, reach) {
		return nil, f.listAllExactly(nodes), 0
	}
	radiusKey, reachKey := f.roughlyEqual(f.keyOf(radius)), f.keyOf(reach)
	if reach == radius {
		reachKey = radiusKey
	}
	ranks := f.rankLanes(points, radiusKey)
	if ranks == 0 {
		return nil, f.listAllExactly(nodes), 0
	}
	var farthestKey, widerKey uint32
	left = nodes[:0]
	for lane, node := range nodes {
		switch cutoff := f.cutoff[lane]; {
		case cutoff > reachKey && mayWiden:
			left, widerKey = append(left, node), max(widerKey, cutoff)
		case cutoff <= reachKey && f.listRoughly(lane, ranks, node):
			farthestKey = max(farthestKey, cutoff)
		default:
			farthest = max(farthest, f.listExactly(node, f.rankedPairs(lane, ranks, node), true))
		}
	}
	return left, max(farthest, f.lengthOf(farthestKey)), min(1.01*f.lengthOf(widerKey), 2*reach)
}

// rankLanes ranks the candidates for each point, as far as its cutoff. It returns the
// number of ranks, or 0 if too many candidates are about equally near.
func (f *knnFinder) rankLanes(points []Vec, radiusKey uint32) int {
	var queries [3][lanes]float32
	for lane := range points {
		queries[0][lane], queries[1][lane], queries[2][lane] = f.place(&points[lane])
	}
	var from [lanes]uint32
	for ranks := lanes; ranks <= maxRanks; ranks += lanes {
		rank(f.kernel, (*[lanes][lanes]uint32)(f.keys[ranks-lanes:]), &from, &queries, f.candidates[:f.count])
		known, last, more := min(ranks, f.count), &f.keys[ranks-1], 0
		for lane := range points {
			key := radiusKey
			if known > f.k { // a node ranks itself too, so its k-th neighbour has rank k
				key = min(key, f.roughlyEqual(f.keys[f.k][lane]))
			}
			f.cutoff[lane], from[lane], more = key, last[lane]+1, more|oneIf(last[lane] < key)
		}
		if more == 0 || known == f.count {
			return known
		}
	}
	return 0
}

// listRoughly lists the nodes that a lane ranks up to its cutoff. It fails in a close call:
// if they are over k, or one is ranked before the lane's own node.
func (f *knnFinder) listRoughly(lane, ranks int, node int32) bool {
	lane &= lanes - 1
	cutoff, found := f.cutoff[lane], &f.found
	if ranks > f.k+1 && f.keys[f.k+1][lane] <= cutoff || f.candidates[f.keys[0][lane]%maxCandidates].number != node {
		return false
	}
	keys := f.keys[1:min(ranks, f.k+1)]
	links := found.add(node, len(keys), false)[:len(keys)]
	for r := range keys {
		key := keys[r][lane]
		within := int32(oneIf(key <= cutoff))
		links[r] = link{node, node + (f.candidates[key%maxCandidates].number-node)&-within}
	}
	return true
}

// add returns the place for a node's links.
func (h *neighbourhood) add(node int32, count int, tied bool) []link {
	lo := len(h.links)
	h.links, h.lists[node-h.first] = h.links[:lo+count], neighbourList{int32(lo), int32(lo + count), tied}
	return h.links[lo:]
}

// rankedPairs returns a node's pairs with those that its lane ranks up to the cutoff, in order.
func (f *knnFinder) rankedPairs(lane, ranks int, node int32) []pair {
	p, pairs := f.points[node], f.pairs[:0]
	for r := 0; r < ranks && f.keys[r][lane] <= f.cutoff[lane]; r++ {
		if other := f.candidates[f.keys[r][lane]%maxCandidates].number; other != node {
			pairs = append(pairs, pairOf(sqDistance(p, f.points[other]), node, other))
		}
	}
	insertionSort(pairs)
	return pairs
}

func (f *knnFinder) listAllExactly(nodes []int32) (farthest float64) {
	for _, node := range nodes {
		farthest = max(farthest, f.listExactly(node, f.pairs[:0], false))
	}
	return farthest
}

// listExactly lists a node's neighbours by exact distances, and returns how far it had to
// look. It searches afresh, unless the pairs were ranked and surely hold the answer.
func (f *knnFinder) listExactly(node int32, pairs []pair, ranked bool) float64 {
	p := f.points[node]
	limit := pair{squared(tolerantRadius(f.radius, p)), math.MaxUint64}
	if len(pairs) >= f.k {
		limit.square = min(limit.square, pairs[f.k-1].square)
	}
	if !ranked || !f.holds(p, limit.square) {
		s := search{grid: f.Grid, at: p, self: node, limit: limit}
		pairs = s.run(pairs, f.k+1)
	}
	n := min(len(pairs), f.k)
	links := f.found.add(node, n, len(pairs) > n && pairs[n].square == pairs[n-1].square)
	for i, found := range pairs[:n] {
		l := found.link()
		links[i] = link{node, l.a ^ l.b ^ node}
	}
	if f.pairs = pairs; n == f.k {
		limit.square = min(limit.square, pairs[n-1].square)
	}
	return limit.square.root()
}
