package spatial

import (
	"context"
	"slices"
)

// fill is pass 2: it takes the remaining near pairs while both ends have room.
func (w *weaver) fill(ctx context.Context) error {
	crossing := slices.DeleteFunc(w.crossing, w.isBeyondRadius)
	pending := make([]uint8, len(w.points)) // by node: its crossing pairs, up to the cap
	for _, p := range crossing {
		l := p.link()
		pending[l.a], pending[l.b] = min(pending[l.a]+1, uint8(w.cap)), min(pending[l.b]+1, uint8(w.cap))
	}
	if err := w.pool.Run(ctx, len(w.tiles), func(_, i int) { w.fillTile(&w.tiles[i], pending) }); err != nil {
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

// fillTile takes the pairs that fit even if every pair in doubt is taken, and
// drops those that do not fit even if none is.
func (w *weaver) fillTile(t *tile, pending []uint8) {
	var room [maxTile]struct{ atLeast, atMost int32 }
	degree := w.degree[t.first:t.end]
	for node, crossing := range pending[t.first:t.end] {
		room[node].atMost = w.cap - degree[node]
		room[node].atLeast = room[node].atMost - int32(crossing)
	}
	others, n := without(t.others, t.late), 0
	for len(others) > 0 && w.isBeyondRadius(w.pair(t.link(others[len(others)-1]))) {
		others = others[:len(others)-1]
	}
	t.doubtful = t.doubtful[:0]
	for _, l := range others {
		a, b := l.ends()
		switch u, v := &room[a], &room[b]; {
		case (u.atLeast-1)|(v.atLeast-1) >= 0:
			u.atLeast, u.atMost, v.atLeast, v.atMost = u.atLeast-1, u.atMost-1, v.atLeast-1, v.atMost-1
			others[n] = l
			n++
		case (u.atMost-1)|(v.atMost-1) >= 0:
			u.atLeast, v.atLeast = u.atLeast-1, v.atLeast-1
			t.doubtful = append(t.doubtful, w.pair(t.link(l)))
		}
	}
	t.others = others[:n]
	for node := range degree {
		degree[node] = w.cap - room[node].atMost
	}
}

// without removes some links, which are in the same order as all of them.
func without(all, some []tileLink) []tileLink {
	kept := all[:0]
	for _, l := range some {
		i := slices.IndexFunc(all, func(m tileLink) bool { return m == l || m == l<<16|l>>16 })
		kept, all = append(kept, all[:i]...), all[i+1:]
	}
	return append(kept, all...)
}
