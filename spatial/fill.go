package spatial

import (
	"context"
	"math/bits"
	"slices"

	"github.com/throng-sim/throng/internal/pages"
)

// fill is pass 2: it takes the remaining near pairs while both ends have room.
func (e *edgeBuilder) fill(ctx context.Context) error {
	crossing := slices.DeleteFunc(e.crossing, e.isBeyondRadius)
	pending := make([]uint8, len(e.points)) // by node: its crossing pairs, up to the cap
	for _, p := range crossing {
		l := p.link()
		pending[l.a], pending[l.b] = min(pending[l.a]+1, uint8(e.cap)), min(pending[l.b]+1, uint8(e.cap))
	}
	byWorker := make([][]pair, e.pool.Workers())
	err := e.pool.Run(ctx, len(e.tiles), func(worker, i int) {
		byWorker[worker] = e.fillTile(&e.tiles[i], pending, byWorker[worker])
	})
	if err != nil {
		return err
	}
	for undecided := collect(byWorker); len(undecided)+len(crossing) > 0; {
		list := &crossing
		if firstOf(undecided).before(firstOf(crossing)) {
			list = &undecided
		}
		if len(*list)%pairsAhead == 0 {
			prefetchEnds(*list, e.degree)
		}
		if l := (*list)[0].link(); e.hasRoom(l) {
			e.count(l)
			e.untiled = append(e.untiled, l)
		}
		*list = (*list)[1:]
	}
	return nil
}

// isBeyondRadius finds the pairs that were listed before the radius was known.
func (e *edgeBuilder) isBeyondRadius(p pair) bool {
	return p.square > squared(e.radius) && p.square > squared(tolerantRadius(e.radius, e.points[p.link().a]))
}

// fillTile takes the pairs that fit even if every undecided pair is taken, and drops
// those that do not fit even if none is. It appends the rest to undecided.
func (e *edgeBuilder) fillTile(t *tile, pending []uint8, undecided []pair) []pair {
	var rooms [maxTile]room
	degree := e.degree[t.first:t.end]
	for node, crossing := range pending[t.first:t.end] {
		rooms[node] = newRoom(e.cap-degree[node]-int32(crossing), e.cap-degree[node])
	}
	others := without(t.others, t.late)
	for len(others) > 0 && e.isBeyondRadius(e.pair(t.link(others[len(others)-1]))) {
		others = others[:len(others)-1]
	}
	pages.Prefetch(e.points[t.first:t.end])
	var doubtful []tileLink
	t.others, doubtful = fit(&rooms, others)
	for _, l := range doubtful { // in a loop of their own, the cache misses overlap
		undecided = append(undecided, e.pair(t.link(l)))
	}
	for node := range degree {
		degree[node] = e.cap - rooms[node].atMost()
	}
	return undecided
}

// A room says for how many more edges a node has room: at least in its high half, and at
// most in its low half. Each is offset so that its top bit is set while it is above 0.
type room uint32

const (
	roomOffset      = 1<<15 - 1
	surelyFits room = 1 << 31
	mayFit     room = 1 << 15
)

func newRoom(atLeast, atMost int32) room {
	return room(atLeast+roomOffset)<<16 | room(atMost+roomOffset)
}

func (r room) atMost() int32 { return int32(uint16(r)) - roomOffset }

// fit keeps the links that surely fit, and lists those that may. It uses arithmetic, because
// whether a link fits cannot be predicted.
func fit(rooms *[maxTile]room, links []tileLink) (kept, undecided []tileLink) {
	n := 0
	for _, l := range links {
		a, b := l.ends()
		fits := rooms[a] & rooms[b] & (surelyFits | mayFit)
		// A link that may fit lowers the least room, and one that surely does the most.
		used := room(bits.RotateLeft32(uint32(fits), 1))
		rooms[a] -= used
		rooms[b] -= used
		links[n] = l
		if n += int(fits / surelyFits); fits == mayFit {
			undecided = append(undecided, l)
		}
	}
	return links[:n], undecided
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
