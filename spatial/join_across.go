package spatial

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/pages"
)

// A componentJoiner finishes pass 1, which is Kruskal's algorithm with a cap on
// degrees. It merges the near pairs that the tiles left undecided with pairs that are
// not near, for which it searches as Borůvka's algorithm does. It searches in bands of
// growing length, and never from the largest component, since any pair that joins two
// components has an end outside it. So most nodes are never searched from.
type componentJoiner struct {
	*edgeBuilder
	undecided        []pair        // in order, like crossing
	passed           int           // how many of crossing are dealt with
	kept             int           // how many of those are left for pass 2
	far              []pair        // in order: pairs that are not near, found by scanning cells
	candidates       candidateHeap // those found by searching the tree
	band             sqDist        // findOutgoingEdges finds every pair below it
	widestRadius     float64       // the largest tolerantRadius of any node
	largestComponent int32         // a node of it
	labels           []int32       // by tree node
	formerRoots      []int32       // every node's parent is one of these, or a root
	scanners         []farScanner  // by worker
	sorter           sorter
}

// joinAcrossTiles is given each worker's near pairs that leave a tile, and those that it postponed.
func (e *edgeBuilder) joinAcrossTiles(ctx context.Context, outward, postponed [][]pair) error {
	j := &componentJoiner{edgeBuilder: e, widestRadius: e.tree[0].largestTolerantRadius(e.radius)}
	err := e.together(ctx,
		func() { e.crossing = collect(outward) },
		func() { j.undecided = collect(postponed) },
		func() { j.band = slices.Min(e.searchedTo) }) // the near pairs include all that are shorter
	if err != nil {
		return err
	}
	roots := 0
	for i := range e.tiles {
		roots += int(e.tiles[i].end-e.tiles[i].first) - len(e.tiles[i].joining)
	}
	j.formerRoots, e.untiled = make([]int32, 0, roots), pages.Unwritten[link](roots + len(e.crossing))[:0]
	err = j.advance(ctx)
	for share, leap := 256, doubling; err == nil && j.band != beyondAnyDist && !j.isConnected(); share = max(share/2, 16) {
		j.largestComponent = j.findLargest()
		j.band = j.nextBand(share, leap)
		edges := len(j.untiled)
		if err = j.findOutgoingEdges(ctx); err == nil {
			err = j.advance(ctx)
		}
		// While bands add no edge, each is much longer than the last, to cross empty space
		// quickly.
		if leap = min(2*leap, 64*doubling); len(j.untiled) > edges {
			leap = doubling
		}
	}
	e.crossing = append(e.crossing[:j.kept], e.crossing[j.passed:]...)
	return err
}

func (j *componentJoiner) isConnected() bool {
	return j.components.size(j.components.root(j.largestComponent)) == len(j.components)
}

// findLargest returns the root of the largest component that a sample meets. Any component
// would give the same edges, but a smaller one leaves more nodes to search from.
func (j *componentJoiner) findLargest() int32 {
	const samples = 256
	largest := j.components.root(j.largestComponent)
	for i := range samples {
		if root := j.components.root(j.sampleNode(i, samples)); j.components.size(root) > j.components.size(largest) {
			largest = root
		}
	}
	return largest
}

// nextBand returns where the next band ends: far enough on that about one node in
// share must be searched from or, if too few are left, leap beyond the last band.
func (j *componentJoiner) nextBand(share int, leap sqDist) sqDist {
	const samples = 1024
	step := max(len(j.points)/samples, 8)
	var distances []sqDist
	for node := 0; node < len(j.points); node += step {
		if h := j.searchedTo[node]; h > j.band && h != beyondAnyDist && !j.isClosed(j.label(int32(node)), j.largestComponent) {
			distances = append(distances, h)
		}
	}
	slices.Sort(distances)
	band := j.band + leap
	if i := len(j.points) / step / share; i < len(distances) {
		band = distances[i]
	}
	if band >= squared(j.radius) {
		return beyondAnyDist
	}
	return band
}

// advance takes pairs in order to the end of the band. Among equal lengths the
// near pairs go first.
func (j *componentJoiner) advance(ctx context.Context) error {
	for step := 1; ; step++ {
		if step%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if step%pairsAhead == 0 {
			prefetchEnds(j.undecided, j.components, j.degree)
			prefetchEnds(j.crossing[j.passed:], j.components, j.degree)
		}
		inside, across, far, searched := firstOf(j.undecided), firstOf(j.crossing[j.passed:]), firstOf(j.far), farthestPair
		if len(j.candidates) > 0 {
			searched = j.candidates[0].pair
		}
		switch near := min(inside.square, across.square); {
		case min(far.square, searched.square) < min(near, j.band):
			switch {
			case far.before(searched):
				j.far = j.far[1:]
				j.takeFar(far)
			case j.isConnected():
				return nil
			default:
				j.takeCandidate(j.candidates.pop())
			}
		case near > j.band || near == beyondAnyDist:
			return nil
		case inside.before(across):
			j.undecided = j.undecided[1:]
			if l := inside.link(); j.take(l) {
				t := j.tileOf(l.a)
				t.late = append(t.late, t.local(l))
			}
		default:
			j.passed++
			j.crossing[j.kept] = across
			j.kept += oneIf(!j.take(across.link()))
		}
	}
}

func firstOf(pairs []pair) pair {
	if len(pairs) == 0 {
		return farthestPair
	}
	return pairs[0]
}

// pairsAhead is how many pairs of a list are fetched at a time, while those before are taken.
const pairsAhead = 16

// prefetchEnds fetches what some tables hold for the nodes of some coming pairs. Pairs that are in
// order of length lie all over the graph.
func prefetchEnds(pairs []pair, tables ...[]int32) {
	if len(pairs) < 2*pairsAhead {
		return
	}
	var ends [2 * pairsAhead]int32
	for i, p := range pairs[pairsAhead : 2*pairsAhead] {
		l := p.link()
		ends[2*i], ends[2*i+1] = l.a, l.b
	}
	for _, table := range tables {
		pages.PrefetchAt(table, ends[:])
	}
}

// takeCandidate takes a candidate's pair if it still joins two components, and finds
// the next candidate for its owners if they can join more.
func (j *componentJoiner) takeCandidate(l candidate) {
	j.take(l.link())
	j.setSearchedTo(l, l.square)
	label := j.label(l.from)
	if l.group != None {
		label = j.labels[l.group]
	}
	if !j.isClosed(label, j.components.root(j.largestComponent)) {
		j.findCandidate(l, true, j.candidates.push)
	}
}

func (j *componentJoiner) take(l link) bool {
	a, b := j.components.find(l.a), j.components.find(l.b)
	if a == b || !j.hasRoom(l) {
		return false
	}
	j.formerRoots = append(j.formerRoots, j.components.unite(a, b))
	j.count(l)
	j.untiled = append(j.untiled, l)
	return true
}
