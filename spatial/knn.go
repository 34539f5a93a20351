package spatial

import "math"

const maxRanks = 10 * lanes

// A knnFinder finds the k nearest neighbours of nodes, a leaf at a time. It lists
// the candidates around the leaf once, and ranks them roughly for several nodes
// at once. Only a close call is measured exactly.
type knnFinder struct {
	shortlist
	k      int
	radius float64
	guess  float64 // how far the last leaves had to look

	// yield is given each node's k nearest, of which some may be just beyond the radius.
	// tied says that a node left out is as near as the last. It must be exact, because it
	// affects the order of arcs, which must not depend on guess: that differs with the
	// tiles that a worker happened to take.
	yield func(node int32, nearest []int32, tied bool)

	keys  [maxRanks][lanes]uint32
	nodes [maxRanks]int32
	pairs []pair
}

// visit yields the nodes from first up to end in the subtree, in order.
func (f *knnFinder) visit(at, first, end int32) {
	switch b := &f.tree[at]; {
	case b.end <= first || b.first >= end:
	case b.second != 0:
		f.visit(at+1, first, end)
		f.visit(at+b.second, first, end)
	default:
		f.visitLeaf(&b.box, max(first, b.first), min(end, b.end))
	}
}

func (f *knnFinder) visitLeaf(leaf *box, first, end int32) {
	radius, reach := leaf.largestTolerantRadius(f.radius), f.guess
	if reach > 0.8*radius {
		reach = radius
	}
	listed := f.gather(leaf, reach)
	radiusKey, reachKey := f.roughlyEqual(f.keyOf(radius)), f.keyOf(reach)
	if reach == radius {
		reachKey = radiusKey
	}
	var farthest sqDist
	var farthestKey uint32
	for ; first < end; first += lanes {
		points := f.points[first:min(first+lanes, end)]
		var cutoff [lanes]uint32
		ranks := 0
		if listed {
			f.narrow(points, reach)
			ranks = f.rankLanes(points, &cutoff, radiusKey)
		}
		for lane := range points {
			node := first + int32(lane)
			nearest := f.readLane(lane, ranks, cutoff[lane], node)
			if ranks > 0 && len(nearest) <= f.k && cutoff[lane] <= reachKey {
				farthestKey = max(farthestKey, cutoff[lane])
				f.yield(node, nearest, false)
			} else {
				farthest = max(farthest, f.yieldExact(node, nearest, ranks > 0))
			}
		}
	}
	needed := 1.1 * max(farthest.root(), f.lengthOf(farthestKey))
	if f.guess = (f.guess + needed) / 2; !listed || f.guess > 2*needed {
		f.guess = needed
	}
}

// rankLanes ranks the candidates for each point, as far as a cutoff beyond
// which none can be among its k nearest. It returns the number of ranks, or 0
// if too many candidates are about equally near.
func (f *knnFinder) rankLanes(points []Vec, cutoff *[lanes]uint32, radiusKey uint32) int {
	var queries [3][lanes]float32
	for lane := range points {
		queries[0][lane], queries[1][lane], queries[2][lane] = f.place(&points[lane])
	}
	var from [lanes]uint32
	for ranks := lanes; ranks <= maxRanks; ranks += lanes {
		rank(f.kernel, (*[lanes][lanes]uint32)(f.keys[ranks-lanes:]), &from, &queries, f.candidates)
		known, last, more := min(ranks, len(f.candidates)), &f.keys[ranks-1], false
		for lane := range points {
			key := radiusKey
			if known > f.k { // a node ranks itself too, so its k-th neighbour has rank k
				key = min(key, f.roughlyEqual(f.keys[f.k][lane]))
			}
			cutoff[lane], from[lane], more = key, last[lane]+1, more || last[lane] < key
		}
		if !more || known == len(f.candidates) {
			return known
		}
	}
	return 0
}

// readLane returns the nodes that a lane ranks up to the cutoff, except its own.
// Inlined, it would run out of registers.
//
//go:noinline
func (f *knnFinder) readLane(lane, ranks int, cutoff uint32, self int32) []int32 {
	candidates, keys, n := (*[maxCandidates]slot)(f.candidates[:maxCandidates]), f.keys[:ranks], 0
	for r := range keys {
		key := keys[r][uint(lane)%lanes]
		if key > cutoff {
			break
		}
		if node := candidates[key%maxCandidates].number; node != self {
			f.nodes[n] = node
			n++
		}
	}
	return f.nodes[:n]
}

// yieldExact yields a node by exact distances, and returns how far it had to look.
// It searches the tree, unless the candidates surely hold the answer.
func (f *knnFinder) yieldExact(node int32, candidates []int32, ranked bool) sqDist {
	p, pairs := f.points[node], f.pairs[:0]
	for _, other := range candidates {
		pairs = append(pairs, pairOf(sqDistance(p, f.points[other]), node, other))
	}
	insertionSort(pairs)
	limit := pair{squared(tolerantRadius(f.radius, p)), math.MaxUint64}
	if len(pairs) >= f.k {
		limit.square = min(limit.square, pairs[f.k-1].square)
	}
	if !ranked || !f.holds(p, limit.square) {
		s := search{grid: f.Grid, at: p, self: node, limit: limit}
		pairs = s.run(pairs, f.k+1)
	}
	n := min(len(pairs), f.k)
	for i, found := range pairs[:n] {
		l := found.link()
		f.nodes[i] = l.a ^ l.b ^ node
	}
	if f.pairs = pairs; n == f.k {
		limit.square = min(limit.square, pairs[n-1].square)
	}
	f.yield(node, f.nodes[:n], len(pairs) > n && pairs[n].square == pairs[n-1].square)
	return limit.square
}
