package spatial

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/scheduler"
)

// maxGroup is the most nodes that share a lead. Taking it costs them all a new search.
const maxGroup = 256

// scout finds leads for the nodes off the mainland whose horizon is in the band.
func (j *joiner) scout(ctx context.Context) error {
	if err := j.relabelAll(ctx); err != nil {
		return err
	}
	const size = 256 // branches
	found := make([]leads, scheduler.Shards(len(j.tree), size))
	err := j.pool.Run(ctx, len(found), func(_, shard int) {
		lo, hi := scheduler.Span(len(j.tree), size, shard)
		found[shard] = j.scoutBranches(int32(lo), int32(hi))
	})
	for _, leads := range found {
		for _, l := range leads {
			j.leads.push(l)
		}
	}
	return err
}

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
				if j.horizon[node] < j.band && !j.isClosed(j.label(node), j.mainland) {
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

// find searches, to a little past the band, for the first pair that could join
// a lead's owners to another island, and passes any to keep. A search that runs
// alone may mend stale labels.
func (j *joiner) find(l lead, alone bool, keep func(lead)) {
	s := search{grid: j.Grid, joiner: j, mends: alone}
	var best [1]pair
	var found []pair
	radius, reach := squared(j.widestRadius), j.band+doubling/2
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
