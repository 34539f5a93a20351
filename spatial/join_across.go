package spatial

import (
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/scheduler"
)

// Labels of a branch or node that are not an island.
const (
	allFull = -1
	mixed   = -2
)

// A joiner finishes pass 1. It merges the near pairs that the tiles left with
// pairs that are not near, which it must search for. It searches in bands of
// growing length, and never from the mainland, the largest island: any pair
// that matters has an end elsewhere. So most nodes are never searched from.
type joiner struct {
	*weaver
	doubtful []pair // in order, like crossing
	passed   int    // how many of crossing are dealt with
	kept     int    // how many of those are left for pass 2
	leads    leads
	mainland int32   // a node on it
	labels   []int32 // by branch: a node on the island of all its nodes with room
}

func (w *weaver) joinAcrossTiles(ctx context.Context) error {
	j := &joiner{weaver: w}
	var band square // no search is needed below the nearest horizon
	err := w.together(ctx,
		func() { w.crossing = w.collect(func(t *tile) []pair { return t.crossing }) },
		func() { j.doubtful = w.collect(func(t *tile) []pair { return t.doubtful }) },
		func() { band = slices.Min(w.horizon) })
	if err != nil {
		return err
	}
	err = j.advance(ctx, band)
	for share := 64; err == nil && band != never && !j.isWhole(); share = max(share/2, 8) {
		j.mainland = int32(slices.Index(w.islands, slices.Min(w.islands)))
		band = j.nextBand(band, share)
		if err = j.scout(ctx, band); err == nil {
			err = j.advance(ctx, band)
		}
	}
	w.crossing = append(w.crossing[:j.kept], w.crossing[j.passed:]...)
	return err
}

func (j *joiner) isWhole() bool { return j.islands.size(j.islands.root(j.mainland)) == len(j.islands) }

func (j *joiner) label(node int32) int32 {
	if j.degree[node] >= j.cap {
		return allFull
	}
	return j.islands.root(node)
}

// isClosed reports whether nothing with this label can be joined to the island.
func (j *joiner) isClosed(label, island int32) bool {
	return label == allFull || label != mixed && j.islands.root(label) == island
}

// nextBand returns where the next band ends: far enough on that about one node
// in share is searched from.
func (j *joiner) nextBand(band square, share int) square {
	const samples = 1024
	step := max(len(j.points)/samples, 8)
	var horizons []square
	for node := 0; node < len(j.points); node += step {
		if h := j.horizon[node]; h > band && !j.isClosed(j.label(int32(node)), j.mainland) {
			horizons = append(horizons, h)
		}
	}
	slices.Sort(horizons)
	if i := len(j.points) / step / share; i < len(horizons) {
		return horizons[i]
	}
	return never
}

// scout finds a lead for each node off the mainland whose horizon is in the band.
func (j *joiner) scout(ctx context.Context, band square) error {
	if err := j.relabel(ctx); err != nil {
		return err
	}
	const size = 512 // branches
	found := make([]leads, scheduler.Shards(len(j.tree), size))
	err := j.pool.Run(ctx, len(found), func(_, shard int) {
		lo, hi := scheduler.Span(len(j.tree), size, shard)
		for at := lo; at < hi; at++ {
			if j.labels[at] == j.mainland || j.tree[at].second != 0 {
				continue
			}
			for node := j.tree[at].first; node < j.tree[at].end; node++ {
				if j.horizon[node] < band && !j.isClosed(j.label(node), j.mainland) {
					if l, ok := j.lead(node); ok {
						found[shard] = append(found[shard], l)
					}
				}
			}
		}
	})
	for _, leads := range found {
		for _, l := range leads {
			j.leads.push(l)
		}
	}
	return err
}

// relabel lets searches skip the branches that hold one island only.
func (j *joiner) relabel(ctx context.Context) error {
	merge := func(a, b int32) int32 {
		switch {
		case a == b || b == allFull:
			return a
		case a == allFull:
			return b
		}
		return mixed
	}
	j.labels = resized(j.labels, len(j.tree))
	err := j.spans(ctx, len(j.tree), func(lo, hi int) {
		for at := lo; at < hi; at++ {
			b, label, known := &j.tree[at], int32(allFull), int32(math.MinInt32)
			for node := b.first; b.second == 0 && node < b.end && label != mixed; node++ {
				if parent := j.islands[node]; parent != known && j.degree[node] < j.cap {
					if label = merge(label, j.islands.root(node)); parent >= 0 {
						known = parent
					}
				}
			}
			j.labels[at] = label
		}
	})
	for at := len(j.tree) - 1; at >= 0; at-- {
		if second := int(j.tree[at].second); second != 0 {
			j.labels[at] = merge(j.labels[at+1], j.labels[at+second])
		}
	}
	return err
}

// lead searches for the first pair that could join a node to another island.
func (j *joiner) lead(node int32) (lead, bool) {
	p := j.points[node]
	s := search{
		grid: j.Grid, at: p, self: node, limit: pair{squared(asTyped(j.radius, p)), math.MaxUint64},
		joiner: j, island: j.islands.root(node),
	}
	var best [1]pair
	j.horizon[node] = never
	found := len(s.run(best[:], 1)) > 0
	return lead{best[0], node}, found
}

// advance takes pairs in order to the end of the band. Among equal lengths the
// near pairs go first.
func (j *joiner) advance(ctx context.Context, band square) error {
	for step := 1; ; step++ {
		if step%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		inside, across := farthestPair, farthestPair
		if len(j.doubtful) > 0 {
			inside = j.doubtful[0]
		}
		if j.passed < len(j.crossing) {
			across = j.crossing[j.passed]
		}
		switch near := min(inside.square, across.square); {
		case len(j.leads) > 0 && j.leads[0].square < min(near, band):
			if j.isWhole() {
				return nil
			}
			j.follow(j.leads.pop())
		case near > band || near == never:
			return nil
		case inside.before(across):
			j.doubtful = j.doubtful[1:]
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

// follow takes a lead's pair. The node then needs another, if it may join more.
func (j *joiner) follow(l lead) {
	j.take(l.link())
	j.horizon[l.from] = l.square
	if !j.isClosed(j.label(l.from), j.islands.root(j.mainland)) {
		if next, ok := j.lead(l.from); ok {
			j.leads.push(next)
		}
	}
}

func (j *joiner) take(l link) bool {
	a, b := j.islands.find(l.a), j.islands.find(l.b)
	if a == b || !j.hasRoom(l) {
		return false
	}
	j.islands.unite(a, b)
	j.count(l)
	j.loose = append(j.loose, l)
	return true
}
