package spatial

import (
	"context"
	"slices"
)

// fill is pass 2: it takes the remaining near pairs while both ends have room.
func (e *edgeBuilder) fill(ctx context.Context) error {
	crossing := slices.DeleteFunc(e.crossing, e.isBeyondRadius)
	pending := make([]uint8, len(e.points)) // by node: its crossing pairs, up to the cap
	for _, p := range crossing {
		l := p.link()
		pending[l.a], pending[l.b] = min(pending[l.a]+1, uint8(e.cap)), min(pending[l.b]+1, uint8(e.cap))
	}
	if err := e.pool.Run(ctx, len(e.tiles), func(_, i int) { e.fillTile(&e.tiles[i], pending) }); err != nil {
		return err
	}
	e.tiles[0].undecided = append(e.tiles[0].undecided, crossing...)
	for _, p := range e.collect(func(t *tile) []pair { return t.undecided }) {
		if l := p.link(); e.hasRoom(l) {
			e.count(l)
			e.untiled = append(e.untiled, l)
		}
	}
	return nil
}

// isBeyondRadius finds the pairs that were listed before the radius was known.
func (e *edgeBuilder) isBeyondRadius(p pair) bool {
	return p.square > squared(e.radius) && p.square > squared(tolerantRadius(e.radius, e.points[p.link().a]))
}

// fillTile takes the pairs that fit even if every undecided pair is taken, and drops
// those that do not fit even if none is. The rest are left undecided.
func (e *edgeBuilder) fillTile(t *tile, pending []uint8) {
	var room [maxTile]struct{ atLeast, atMost int16 }
	degree := e.degree[t.first:t.end]
	for node, crossing := range pending[t.first:t.end] {
		room[node].atMost = int16(e.cap - degree[node])
		room[node].atLeast = room[node].atMost - int16(crossing)
	}
	others, n := without(t.others, t.late), 0
	for len(others) > 0 && e.isBeyondRadius(e.pair(t.link(others[len(others)-1]))) {
		others = others[:len(others)-1]
	}
	var undecided []link
	for _, l := range others {
		a, b := l.ends()
		u, v := &room[a], &room[b]
		// Arithmetic, because whether a pair fits cannot be predicted.
		fits, mayFit := int16(oneIf((u.atLeast-1)|(v.atLeast-1) >= 0)), int16(oneIf((u.atMost-1)|(v.atMost-1) >= 0))
		u.atLeast, u.atMost, v.atLeast, v.atMost = u.atLeast-mayFit, u.atMost-fits, v.atLeast-mayFit, v.atMost-fits
		others[n] = l
		if n += int(fits); fits != mayFit {
			undecided = append(undecided, t.link(l))
		}
	}
	t.undecided = t.undecided[:0]
	for _, l := range undecided { // in a loop of their own, the cache misses overlap
		t.undecided = append(t.undecided, e.pair(l))
	}
	t.others = others[:n]
	for node := range degree {
		degree[node] = e.cap - int32(room[node].atMost)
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
