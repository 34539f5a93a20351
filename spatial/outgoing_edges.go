package spatial

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/scheduler"
)

// maxGroup is the most nodes that share a candidate. Taking it costs them all a new
// search.
const maxGroup = 256

// findOutgoingEdges finds a candidate for each node outside the largest component that
// may have a pair within the band. Labelling the tree is dear, so that is done only if
// searching the cells is not enough.
func (j *componentJoiner) findOutgoingEdges(ctx context.Context) error {
	if j.labels == nil {
		j.labels = slices.Repeat([]int32{mixed}, len(j.tree))
	}
	if j.fewNeedSearch() {
		if complete, err := j.listFarPairs(ctx); complete || err != nil {
			return err
		}
	}
	if err := j.relabelAll(ctx); err != nil {
		return err
	}
	return j.gatherCandidates(ctx)
}

// needsSearch reports whether a node may have a pair within the band that is not yet
// known.
func (j *componentJoiner) needsSearch(node int32) bool {
	return j.searchedTo[node] < j.band && !j.isClosed(j.label(node), j.largestComponent)
}

// fewNeedSearch judges by a sample. If many nodes of large components need a search, it is
// quicker to search from whole subtrees.
func (j *componentJoiner) fewNeedSearch() bool {
	const samples = 512
	due := 0
	for i := range samples {
		node := j.sampleNode(i, samples)
		due += oneIf(j.needsSearch(node) && j.components.size(j.components.root(node)) > maxGroup)
	}
	return due < samples/8
}

func (j *componentJoiner) gatherCandidates(ctx context.Context) error {
	const size = 256 // tree nodes in a shard
	found := make([]candidateHeap, scheduler.Shards(len(j.tree), size))
	err := j.pool.Run(ctx, len(found), func(_, shard int) {
		lo, hi := scheduler.Span(len(j.tree), size, shard)
		found[shard] = j.searchFromSubtrees(int32(lo), int32(hi))
	})
	for _, candidates := range found {
		for _, l := range candidates {
			j.candidates.push(l)
		}
	}
	return err
}

// reach is how far searches go: a little past the band.
func (j *componentJoiner) reach() sqDist { return j.band + doubling/2 }

// exhausted returns the searchedTo of a node that has no more pairs within reach.
func (j *componentJoiner) exhausted() sqDist {
	if reach := j.reach(); reach < squared(j.widestRadius) {
		return reach
	}
	return beyondAnyDist
}

// searchFromSubtrees searches from the subtrees of up to maxGroup nodes whose roots
// are the tree nodes from lo up to hi.
func (j *componentJoiner) searchFromSubtrees(lo, hi int32) (found candidateHeap) {
	var walk func(at int32, mine bool)
	walk = func(at int32, mine bool) {
		b, label := &j.tree[at], j.labels[at]
		isSmall := b.end-b.first <= maxGroup
		switch mine = mine || isSmall && at >= lo && at < hi; {
		case j.isClosed(label, j.largestComponent):
		case !mine:
			if !isSmall && at < hi {
				if at+b.second > lo {
					walk(at+1, false)
				}
				walk(at+b.second, false)
			}
		case label != mixed:
			if slices.Min(j.searchedTo[b.first:b.end]) < j.band {
				j.findCandidate(candidate{group: at}, false, found.add)
			}
		case b.second != 0:
			walk(at+1, true)
			walk(at+b.second, true)
		default:
			for node := b.first; node < b.end; node++ {
				if j.needsSearch(node) {
					j.findCandidate(candidate{from: node, group: None}, false, found.add)
				}
			}
		}
	}
	walk(0, false)
	return found
}

// owners returns the nodes that a candidate is for.
func (j *componentJoiner) owners(l candidate) (first, end int32) {
	if l.group == None {
		return l.from, l.from + 1
	}
	return j.tree[l.group].first, j.tree[l.group].end
}

func (j *componentJoiner) setSearchedTo(l candidate, searchedTo sqDist) {
	for node, end := j.owners(l); node < end; node++ {
		j.searchedTo[node] = searchedTo
	}
}

// findCandidate searches for the shortest pair that could join a candidate's owners to
// another component, and passes it to keep if there is one. A search that runs alone,
// with no other worker, also updates the labels that it passes.
func (j *componentJoiner) findCandidate(l candidate, alone bool, keep func(candidate)) {
	s := search{grid: j.Grid, joiner: j, relabels: alone}
	var best [1]pair
	var found []pair
	s.limit = pair{min(squared(j.widestRadius), j.reach()), math.MaxUint64}
	if l.group == None {
		s.at, s.self, s.component, s.from = j.points[l.from], l.from, j.components.root(l.from), j.searchedTo[l.from]
		s.limit.square = min(s.limit.square, squared(tolerantRadius(j.radius, s.at)))
		found = s.walk(best[:0], 1, 0)
	} else {
		s.component = j.components.root(j.labels[l.group])
		found = s.walkFrom(best[:0], l.group, 0)
	}
	if len(found) == 0 {
		j.setSearchedTo(l, j.exhausted())
		return
	}
	j.setSearchedTo(l, beyondAnyDist)
	l.pair = found[0]
	keep(l)
}
