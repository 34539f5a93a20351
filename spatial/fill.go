package spatial

import (
	"context"
	"slices"
)

// fill is pass 2: it takes the remaining near pairs while both ends have room.
func (w *weaver) fill(ctx context.Context) error {
	crossing := slices.DeleteFunc(w.crossing, w.isBeyondRadius)
	atMost := make([]int32, len(w.points)) // degrees, if every pair in doubt is taken
	for _, p := range crossing {
		l := p.link()
		atMost[l.a]++
		atMost[l.b]++
	}
	if err := w.pool.Run(ctx, len(w.tiles), func(_, i int) { w.fillTile(&w.tiles[i], atMost) }); err != nil {
		return err
	}
	w.tiles[0].doubtful = append(w.tiles[0].doubtful, crossing...)
	for _, p := range w.collect(func(t *tile) []pair { return t.doubtful }) {
		if l := p.link(); w.hasRoom(l) {
			w.count(l)
			w.loose = append(w.loose, l)
		}
	}
	return nil
}

// isBeyondRadius finds the pairs that were listed before the radius was known.
func (w *weaver) isBeyondRadius(p pair) bool {
	return p.square > squared(w.radius) && p.square > squared(asTyped(w.radius, w.points[p.link().a]))
}

func (w *weaver) fillTile(t *tile, atMost []int32) {
	degree, limit := w.degree, w.cap
	for node := t.first; node < t.end; node++ {
		atMost[node] += degree[node]
	}
	others, late, n := t.others, t.late, 0
	for len(others) > 0 && w.isBeyondRadius(w.pair(others[len(others)-1])) {
		others = others[:len(others)-1]
	}
	t.doubtful = t.doubtful[:0]
	for _, l := range others {
		if len(late) > 0 && l == late[0] {
			late = late[1:]
			continue
		}
		maybe := int32(oneIf(max(degree[l.a], degree[l.b]) < limit))
		surely := int32(oneIf(max(atMost[l.a], atMost[l.b]) < limit))
		degree[l.a] += surely
		degree[l.b] += surely
		atMost[l.a] += maybe
		atMost[l.b] += maybe
		others[n] = l
		n += int(surely)
		if maybe != surely {
			t.doubtful = append(t.doubtful, w.pair(l))
		}
	}
	t.others = others[:n]
}
