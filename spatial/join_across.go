package spatial

import (
	"context"
	"slices"
)

// A joiner finishes pass 1. It merges the near pairs that the tiles left with
// pairs that are not near, which it must search for. It searches in bands of
// growing length, and never from the mainland, the largest island: any pair
// that matters has an end elsewhere. So most nodes are never searched from.
type joiner struct {
	*weaver
	doubtful     []pair // in order, like crossing
	passed       int    // how many of crossing are dealt with
	kept         int    // how many of those are left for pass 2
	leads        leads
	band         square  // every pair below it is known, once scouted
	widestRadius float64 // the radius as typed, anywhere
	mainland     int32   // a node on it
	labels       []int32 // by branch
}

func (w *weaver) joinAcrossTiles(ctx context.Context) error {
	j := &joiner{weaver: w, widestRadius: w.tree[0].widest(w.radius)}
	err := w.together(ctx,
		func() { w.crossing = w.collect(func(t *tile) []pair { return t.crossing }) },
		func() { j.doubtful = w.collect(func(t *tile) []pair { return t.doubtful }) },
		func() { j.band = slices.Min(w.horizon) }) // no search is needed below that
	if err != nil {
		return err
	}
	err = j.advance(ctx)
	for share, leap := 256, doubling; err == nil && j.band != never && !j.isWhole(); share = max(share/2, 8) {
		if 2*j.islands.size(j.islands.root(j.mainland)) < len(j.islands) {
			j.mainland = int32(slices.Index(w.islands, slices.Min(w.islands)))
		}
		j.mainland = j.islands.root(j.mainland)
		j.band = j.nextBand(share, leap)
		edges := len(j.loose)
		if err = j.scout(ctx); err == nil {
			err = j.advance(ctx)
		}
		if leap = min(2*leap, 64*doubling); len(j.loose) > edges { // hurry through empty space
			leap = doubling
		}
	}
	w.crossing = append(w.crossing[:j.kept], w.crossing[j.passed:]...)
	return err
}

func (j *joiner) isWhole() bool { return j.islands.size(j.islands.root(j.mainland)) == len(j.islands) }

// nextBand returns where the next band ends: far enough on that about one node
// in share is searched from, or else a leap on.
func (j *joiner) nextBand(share int, leap square) square {
	const samples = 1024
	step := max(len(j.points)/samples, 8)
	var horizons []square
	for node := 0; node < len(j.points); node += step {
		if h := j.horizon[node]; h > j.band && h != never && !j.isClosed(j.label(int32(node)), j.mainland) {
			horizons = append(horizons, h)
		}
	}
	slices.Sort(horizons)
	band := j.band + leap
	if i := len(j.points) / step / share; i < len(horizons) {
		band = horizons[i]
	}
	if band >= squared(j.radius) {
		return never
	}
	return band
}

// advance takes pairs in order to the end of the band. Among equal lengths the
// near pairs go first.
func (j *joiner) advance(ctx context.Context) error {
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
		case len(j.leads) > 0 && j.leads[0].square < min(near, j.band):
			if j.isWhole() {
				return nil
			}
			j.follow(j.leads.pop())
		case near > j.band || near == never:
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

// follow takes a lead's pair. Its owners then need another, if they may join more.
func (j *joiner) follow(l lead) {
	j.take(l.link())
	j.setHorizons(l, l.square)
	label := j.label(l.from)
	if l.group != None {
		label = j.labels[l.group]
	}
	if !j.isClosed(label, j.islands.root(j.mainland)) {
		j.find(l, true, j.leads.push)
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
