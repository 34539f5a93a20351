package spatial

import "slices"

// list adds a node's pairs with its nearest, and makes it an island.
func (b *workbench) list(node int32, nearest []int32, tied bool) {
	t := b.tile
	self, listed, crossed := uint32(node-t.first)%maxTile, len(b.pairs), len(t.crossing)
	b.pairs = slices.Grow(b.pairs, len(nearest))
	farthest, done := b.listPlain(self, nearest)
	if !done {
		farthest = max(farthest, b.listRest(node, nearest))
	}
	if farthest > squared(b.radius) {
		if p, limit := b.points[node], squared(asTyped(b.radius, b.points[node])); farthest > limit {
			b.pairs, t.crossing = b.pairs[:listed], t.crossing[:crossed]
			b.list(node, slices.DeleteFunc(nearest, func(other int32) bool { return between(p, b.points[other]) > limit }), false)
			return
		}
	}
	unlisted := pair{farthest + 1, 0}
	if len(nearest) < b.k {
		unlisted, farthest = farthestPair, never
	} else if tied {
		unlisted = pairOf(farthest, node, nearest[b.k-1])
		unlisted.tie++
	}
	roomy := unlisted.square.short()
	b.horizon[node], b.unlisted[self], b.roomy[self] = farthest, unlisted, roomy
	b.island[self], b.next[self] = uint16(self), uint16(self)
	b.heads[self] = head{sure: roomy * uint32(oneIf(crossed == len(t.crossing))), size: 1, anchor: uint16(self)}
}

// listPlain adds the pairs within the tile that the other end has plainly not
// listed, and reports whether that leaves none for listRest. An end whose turn
// is yet to come has zero as its unlisted pair.
func (b *workbench) listPlain(self uint32, nearest []int32) (farthest square, done bool) {
	first := b.tile.first
	points := b.points[first:b.tile.end]
	p, pairs, done := points[self], b.pairs[len(b.pairs):][:len(nearest)], true
	n := 0
	for _, other := range nearest {
		local := uint(other - first)
		if local >= uint(len(points)) {
			done = false
			continue
		}
		distance, unlisted := between(p, points[local]), b.unlisted[local%maxTile].square
		if distance == unlisted {
			done = false
		}
		pairs[n] = packPair(distance, tileLink(self)|tileLink(local)<<16)
		n, farthest = n+oneIf(distance > unlisted), max(farthest, distance)
	}
	b.pairs = b.pairs[:len(b.pairs)+n]
	return farthest, done
}

// listRest adds the pairs that leave the tile, and those that hang on a tie.
func (b *workbench) listRest(node int32, nearest []int32) (farthest square) {
	t := b.tile
	for _, other := range nearest {
		p := pairOf(between(b.points[node], b.points[other]), node, other)
		if other < t.first || other >= t.end {
			t.crossing = append(t.crossing, p)
		} else if unlisted := b.unlisted[other-t.first]; p.square == unlisted.square && !p.before(unlisted) {
			b.pairs = append(b.pairs, packPair(p.square, t.local(p.link())))
		}
		farthest = max(farthest, p.square)
	}
	return farthest
}
