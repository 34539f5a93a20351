package spatial

const maxTile = 1 << 13 // nodes

// A tile is a run of nodes, and the near pairs among them.
type tile struct {
	first, end int32
	joining    []tileLink // the edges of pass 1
	others     []tileLink // the other pairs, in order; after pass 2, its edges
	late       []tileLink // those of the others that pass 1 took after all, in order
	doubtful   []pair     // left by the latest pass
	crossing   []pair     // near pairs with one end outside
}

// A tileLink is a link whose nodes count from the first of their tile.
type tileLink uint32

// ends returns the nodes, in a way that spares a bounds check in a tile's array.
func (l tileLink) ends() (a, b uint32) { return uint32(l) % maxTile, uint32(l) >> 16 % maxTile }

func (t *tile) link(l tileLink) link {
	a, b := l.ends()
	return link{t.first + int32(a), t.first + int32(b)}
}

func (t *tile) local(l link) tileLink { return tileLink(l.a-t.first) | tileLink(l.b-t.first)<<16 }

// A tilePair is a pair in half the bytes: its short square, then its tileLink.
type tilePair uint64

// short keeps the order of squares in half the bits, though it makes some equal.
// The last bit is set if any was lost, so that whole numbers stay distinct.
func (s square) short() uint32 { return uint32(s>>32) | uint32(oneIf(uint32(s) != 0)) }

func (p tilePair) short() uint32 { return uint32(p >> 32) }

func packPair(s square, l tileLink) tilePair {
	const low = 1<<32 - 1
	return tilePair(s|(s&low+low))&^low | tilePair(l) // the carry sets the short square's last bit
}

const digitBits = 11

// sortPairs sorts by the short squares, and then exactly where those are equal.
func (b *workbench) sortPairs() {
	const digits = 1 << digitBits
	var counts [3][digits]int32
	for _, p := range b.pairs {
		counts[0][p>>32%digits]++
		counts[1][p>>(32+digitBits)%digits]++
		counts[2][p>>(32+2*digitBits)]++
	}
	b.spare = resized(b.spare, len(b.pairs))
	for pass := range counts {
		dealPairs(b.spare, b.pairs, &counts[pass], uint(32+pass*digitBits))
		b.pairs, b.spare = b.spare, b.pairs
	}
	for pairs, i := b.pairs, 1; i < len(pairs); i++ {
		if pairs[i].short() == pairs[i-1].short() {
			i += b.settleTies(pairs[i-1:]) - 1
		}
	}
}

// dealPairs is one pass of a radix sort. Inlined, it would run out of registers.
//
//go:noinline
func dealPairs(dst, src []tilePair, counts *[1 << digitBits]int32, shift uint) {
	var at int32
	for digit := range counts {
		counts[digit], at = at, at+counts[digit]
	}
	for _, p := range src {
		digit := p >> (shift % 64) % tilePair(len(counts))
		at := counts[digit]
		dst[at], counts[digit] = p, at+1
	}
}

// settleTies sorts the leading pairs of one short square, and returns their number.
func (b *workbench) settleTies(pairs []tilePair) int {
	b.ties = b.ties[:0]
	for _, p := range pairs {
		if p.short() != pairs[0].short() {
			break
		}
		b.ties = append(b.ties, b.pair(b.tile.link(tileLink(p))))
	}
	b.sorter.sort(b.ties)
	for i, p := range b.ties {
		pairs[i] = packPair(p.square, b.tile.local(p.link()))
	}
	return len(b.ties)
}
