package spatial

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/throng-sim/throng/scheduler"
)

// maxGroup is the most nodes that share a lead. Taking it costs them all a new search.
const maxGroup = 256

// scout finds leads for the nodes off the mainland whose horizon is in the band.
// Labelling the tree is dear, so it waits until the cells are not enough.
func (j *joiner) scout(ctx context.Context) error {
	if j.labels == nil {
		j.labels = slices.Repeat([]int32{mixed}, len(j.tree))
	}
	if j.fewAreDue() {
		var crowded atomic.Bool
		err := j.gatherLeads(ctx, len(j.points), shardNodes/8, func(lo, hi int32) leads { return j.scoutCells(lo, hi, &crowded) })
		if err != nil || !crowded.Load() {
			return err
		}
	}
	if err := j.relabelAll(ctx); err != nil {
		return err
	}
	return j.gatherLeads(ctx, len(j.tree), 256, j.scoutBranches)
}

// isDue reports whether a node must be searched from, to know the band.
func (j *joiner) isDue(node int32) bool {
	return j.horizon[node] < j.band && !j.isClosed(j.label(node), j.mainland)
}

// fewAreDue judges by a sample. Many are better searched from in groups.
func (j *joiner) fewAreDue() bool {
	const samples = 512
	due := 0
	for i := range int64(samples) {
		due += oneIf(j.isDue(int32(i * int64(len(j.points)) / samples)))
	}
	return due < samples/8
}

func (j *joiner) gatherLeads(ctx context.Context, n, size int, scout func(lo, hi int32) leads) error {
	found := make([]leads, scheduler.Shards(n, size))
	err := j.pool.Run(ctx, len(found), func(_, shard int) {
		lo, hi := scheduler.Span(n, size, shard)
		found[shard] = scout(int32(lo), int32(hi))
	})
	for _, leads := range found {
		for _, l := range leads {
			j.leads.push(l)
		}
	}
	return err
}

// scoutCells searches from single nodes, which needs no labels. It stops at a
// node with too many others around it.
func (j *joiner) scoutCells(lo, hi int32, crowded *atomic.Bool) (found leads) {
	var runs [maxScanLines]run
	reach := min(squared(j.widestRadius), j.reach(), endless).root()
	for i, horizon := range j.horizon[lo:hi] {
		if node := lo + int32(i); horizon < j.band && j.isDue(node) {
			if _, slots := j.cells.cover(&runs, &box{j.points[node], j.points[node]}, reach); slots > fewSlots || reach >= shortReach*j.cells.width {
				crowded.Store(true)
				break
			}
			j.find(lead{from: node, group: None}, false, found.add)
		}
	}
	return found
}

// reach is how far searches go: a little past the band.
func (j *joiner) reach() square { return j.band + doubling/2 }

// scoutBranches takes whole subtrees of up to maxGroup nodes: those whose top is in the span.
func (j *joiner) scoutBranches(lo, hi int32) (found leads) {
	var walk func(at int32, mine bool)
	walk = func(at int32, mine bool) {
		b, label := &j.tree[at], j.labels[at]
		isSmall := b.end-b.first <= maxGroup
		switch mine = mine || isSmall && at >= lo && at < hi; {
		case j.isClosed(label, j.mainland):
		case !mine:
			if !isSmall && at < hi {
				if at+b.second > lo {
					walk(at+1, false)
				}
				walk(at+b.second, false)
			}
		case label != mixed:
			if slices.Min(j.horizon[b.first:b.end]) < j.band {
				j.find(lead{group: at}, false, found.add)
			}
		case b.second != 0:
			walk(at+1, true)
			walk(at+b.second, true)
		default:
			for node := b.first; node < b.end; node++ {
				if j.isDue(node) {
					j.find(lead{from: node, group: None}, false, found.add)
				}
			}
		}
	}
	walk(0, false)
	return found
}

// owners returns the nodes that a lead is for.
func (j *joiner) owners(l lead) (first, end int32) {
	if l.group == None {
		return l.from, l.from + 1
	}
	return j.tree[l.group].first, j.tree[l.group].end
}

func (j *joiner) setHorizons(l lead, horizon square) {
	for node, end := j.owners(l); node < end; node++ {
		j.horizon[node] = horizon
	}
}

// find searches for the first pair that could join
// a lead's owners to another island, and passes any to keep. A search that runs
// alone may mend stale labels.
func (j *joiner) find(l lead, alone bool, keep func(lead)) {
	s := search{grid: j.Grid, joiner: j, mends: alone}
	var best [1]pair
	var found []pair
	radius, reach := squared(j.widestRadius), j.reach()
	s.limit = pair{min(radius, reach), math.MaxUint64}
	if l.group == None {
		s.at, s.self, s.island, s.from = j.points[l.from], l.from, j.islands.root(l.from), j.horizon[l.from]
		s.limit.square = min(s.limit.square, squared(asTyped(j.radius, s.at)))
		found = s.run(best[:], 1)
	} else {
		s.island = j.islands.root(j.labels[l.group])
		found = s.walkFrom(best[:0], l.group, 0)
	}
	if len(found) == 0 && reach < radius {
		j.setHorizons(l, reach)
		return
	}
	j.setHorizons(l, never)
	if len(found) > 0 {
		l.pair = found[0]
		keep(l)
	}
}
