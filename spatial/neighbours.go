package spatial

import "math"

const (
	maxCandidates = 1 << indexBits
	maxRanks      = 10 * lanes
)

// A finder finds the k nearest neighbours of nodes, a leaf at a time. It lists
// the candidates around the leaf once, ranks them roughly for several nodes at
// once, and measures only the best exactly.
type finder struct {
	*Grid
	k      int
	radius float64
	guess  float64 // how far the last leaves had to look

	origin     Vec     // of the candidates' positions
	scale      float64 // brings those that matter to within 1 of it
	candidates []slot
	keys       [maxRanks / lanes][lanes][lanes]uint32
	found      [leafSize][]pair
}

func (f *finder) reset(g *Grid, k int, radius float64) {
	if f.Grid == nil {
		f.Grid, f.k, f.radius, f.guess = g, k, radius, 2*g.cells.width
		f.candidates = make([]slot, 0, maxCandidates)
	}
}

// visit passes each node from first up to end, in order, to yield, with the
// first k pairs that it is in within the radius.
func (f *finder) visit(at, first, end int32, yield func(node int32, nearest []pair)) {
	switch b := &f.tree[at]; {
	case b.end <= first || b.first >= end:
	case b.second != 0:
		f.visit(at+1, first, end, yield)
		f.visit(at+b.second, first, end, yield)
	default:
		f.findAll(b)
		for node := max(first, b.first); node < min(end, b.end); node++ {
			yield(node, f.found[node-b.first])
		}
	}
}

// findAll fills in found for a leaf.
func (f *finder) findAll(leaf *branch) {
	radius := max(asTyped(f.radius, leaf.lo), asTyped(f.radius, leaf.hi))
	reach, count := f.guess, int(leaf.end-leaf.first)
	if reach > 0.8*radius {
		reach = radius
	}
	ranked := f.gather(leaf, reach)
	for first := 0; ranked && first < count; first += lanes {
		ranked = f.rankLanes(leaf, first, min(first+lanes, count), radius)
	}
	var farthest square
	for i, p := range f.points[leaf.first:leaf.end] {
		found, limit := f.found[i], pair{squared(asTyped(f.radius, p)), math.MaxUint64}
		for len(found) > 0 && found[len(found)-1].square > limit.square {
			found = found[:len(found)-1]
		}
		if len(found) == f.k && ranked {
			limit.square = found[f.k-1].square
		}
		if !ranked || limit.square > squared(reach) && !f.isCovered(leaf, reach, p, limit.square) {
			s := search{grid: f.Grid, at: p, self: leaf.first + int32(i), limit: limit}
			found = s.run(found, f.k)
			limit = s.limit
		}
		f.found[i] = found
		farthest = max(farthest, limit.square)
	}
	if f.guess = 0.5*f.guess + 0.5*1.1*farthest.root(); !ranked || f.guess > 2*farthest.root() {
		f.guess = 1.1 * farthest.root()
	}
}

// isCovered reports whether the candidates include all within a distance of p.
func (f *finder) isCovered(leaf *branch, reach float64, p Vec, distance square) bool {
	inset := math.Inf(1)
	lo, hi, allLo, allHi := leaf.lo.array(), leaf.hi.array(), f.tree[0].lo.array(), f.tree[0].hi.array()
	for axis, x := range p.array() {
		if lo[axis]-reach > allLo[axis] {
			inset = min(inset, x-lo[axis])
		}
		if hi[axis]+reach < allHi[axis] {
			inset = min(inset, hi[axis]-x)
		}
	}
	return widened(distance.root()) < reach+inset
}

// gather lists the candidates in the leaf's box, grown by reach on every side.
// It fails if they are too many.
func (f *finder) gather(leaf *branch, reach float64) bool {
	size := leaf.hi.Sub(leaf.lo)
	extent := size.X + size.Y + size.Z + reach
	if !(extent > 1e-100 && extent < 1e100) {
		return false
	}
	f.origin, f.scale, f.candidates = leaf.lo, 1/extent, f.candidates[:0]
	var runs [maxScanLines]run
	lines, ok := f.cells.cover(&runs, &leaf.box, reach)
	if !ok {
		margin := Vec{1, 1, 1}.Scale(widened(reach))
		return f.gatherBranch(0, &box{leaf.lo.Sub(margin), leaf.hi.Add(margin)})
	}
	candidates, points := f.candidates, f.points
	for _, r := range lines {
		for _, s := range f.cells.slots[r.lo:r.hi] {
			candidates = candidates[:len(candidates)+1]
			f.place(&candidates[len(candidates)-1], &points[s.number], s.number)
		}
	}
	f.candidates = candidates
	return true
}

func (f *finder) place(s *slot, p *Vec, node int32) {
	s.at[0], s.at[1], s.at[2] = float32((p.X-f.origin.X)*f.scale), float32((p.Y-f.origin.Y)*f.scale), float32((p.Z-f.origin.Z)*f.scale)
	s.number = node
}

func (f *finder) gatherBranch(at int32, area *box) bool {
	b := &f.tree[at]
	switch {
	case !area.touches(&b.lo, &b.hi):
		return true
	case b.second != 0:
		return f.gatherBranch(at+1, area) && f.gatherBranch(at+b.second, area)
	case len(f.candidates) > maxCandidates-leafSize:
		return false
	}
	n, candidates := len(f.candidates), f.candidates[:maxCandidates]
	for node := b.first; node < b.end; node++ {
		p := &f.points[node]
		f.place(&candidates[n], p, node)
		n += oneIf(area.touches(p, p))
	}
	f.candidates = candidates[:n]
	return true
}

// rankLanes fills in found for some nodes of a leaf, from the candidates. It
// fails if too many of those are about equally near.
func (f *finder) rankLanes(leaf *branch, first, end int, radius float64) bool {
	points := f.points[leaf.first:leaf.end][first:end]
	var queries [3][lanes]float32
	for lane := range points {
		var s slot
		f.place(&s, &points[lane], None)
		queries[0][lane], queries[1][lane], queries[2][lane] = s.at[0], s.at[1], s.at[2]
	}
	// A node ranks itself too, so its k-th neighbour has rank k, from 0.
	var from, cutoff [lanes]uint32
	radiusKey := roughlyEqual(math.Float32bits(float32(radius * f.scale * radius * f.scale)))
	ranks := 0
	for more := true; more && ranks < len(f.candidates); {
		if ranks == maxRanks {
			return false
		}
		keys := &f.keys[ranks/lanes]
		rank(f.kernel, keys, &from, &queries, f.candidates)
		ranks, more = min(ranks+lanes, len(f.candidates)), false
		for lane := range points {
			cutoff[lane], from[lane] = radiusKey, keys[lanes-1][lane]+1
			if ranks > f.k {
				cutoff[lane] = min(radiusKey, roughlyEqual(f.keys[f.k/lanes][f.k%lanes][lane]))
			}
			more = more || from[lane] <= cutoff[lane]
		}
	}
	for lane := range points {
		f.found[first+lane] = f.measureLane(f.found[first+lane][:0], leaf.first+int32(first+lane), lane, ranks, cutoff[lane])
	}
	return true
}

// measureLane returns the first k pairs among a lane's keys up to the cutoff.
func (f *finder) measureLane(found []pair, node int32, lane, ranks int, cutoff uint32) []pair {
	points, candidates := f.points, f.candidates[:maxCandidates]
	p := points[node]
	for r := range uint(ranks) {
		key := f.keys[r/lanes][r%lanes][lane]
		if key > cutoff {
			break
		}
		if other := candidates[key%maxCandidates].number; other != node {
			found = append(found, pairOf(between(p, points[other]), node, other))
		}
	}
	insertionSort(found)
	return found[:min(len(found), f.k)]
}

// roughlyEqual returns a key above that of any candidate that is truly no
// farther than the one with this key. It allows for the bits given to the index,
// and for positions within 1 of the origin being off by 2^-24.
func roughlyEqual(key uint32) uint32 {
	const infinity = 0xff << 23
	return math.Float32bits(math.Float32frombits(min(key, infinity))*(1+0x1p-11)+0x1p-26) | (maxCandidates - 1)
}
