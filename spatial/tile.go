package spatial

const maxTile = 1 << 13 // nodes

// A tile is a run of nodes, and the near pairs among them.
type tile struct {
	first, end int32
	joining    []tileLink // the edges of pass 1
	others     []tileLink // the other pairs, in order; after pass 2, its edges
	late       []tileLink // those of the others that pass 1 took after all, in order
	undecided  []pair     // left by the latest pass
	crossing   []pair     // near pairs with one end outside
}

// A tileLink is a link whose nodes count from the first of their tile.
type tileLink uint32

// ends returns the nodes, in a way that spares a bounds check in a tile's array.
func (l tileLink) ends() (a, b uint32) { return uint32(l) % maxTile, uint32(l) >> 16 % maxTile }

func (t *tile) holds(node int32) bool { return uint32(node-t.first) < uint32(t.end-t.first) }

func (t *tile) link(l tileLink) link {
	a, b := l.ends()
	return link{t.first + int32(a), t.first + int32(b)}
}

func (t *tile) local(l link) tileLink { return tileLink(l.a-t.first) | tileLink(l.b-t.first)<<16 }

// A tilePair is a pair in half the bytes: its short distance, then its tileLink.
type tilePair uint64

// short returns the short distance: half the bits, in the same order, though some
// become equal. The last bit is set if any was lost, so that whole numbers stay
// distinct.
func (s sqDist) short() uint32 { return uint32(s>>32) | uint32(oneIf(uint32(s) != 0)) }

func (p tilePair) short() uint32 { return uint32(p >> 32) }

func packPair(s sqDist, l tileLink) tilePair {
	const low = 1<<32 - 1
	return tilePair(s|(s&low+low))&^low | tilePair(l) // the carry sets the short distance's last bit
}

const digitBits = 11

// sortPairs is a radix sort by short distance, and then an exact sort where those are
// equal.
func (j *tileJoiner) sortPairs() {
	const digits = 1 << digitBits
	var counts [3][digits]int32
	for _, p := range j.pairs {
		counts[0][p>>32%digits]++
		counts[1][p>>(32+digitBits)%digits]++
		counts[2][p>>(32+2*digitBits)]++
	}
	j.spare = resizeScratch(j.spare, len(j.pairs))
	for pass := range counts {
		scatterPairs(j.spare, j.pairs, &counts[pass], uint(32+pass*digitBits))
		j.pairs, j.spare = j.spare, j.pairs
	}
	for pairs, i := j.pairs, 1; i < len(pairs); i++ {
		if pairs[i].short() == pairs[i-1].short() {
			i += j.sortTies(pairs[i-1:]) - 1
		}
	}
}

// scatterPairs is one pass of a radix sort. Inlined, it would run out of registers.
//
//go:noinline
func scatterPairs(dst, src []tilePair, counts *[1 << digitBits]int32, shift uint) {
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

// sortTies sorts the leading pairs that have one short distance, and returns their
// number.
func (j *tileJoiner) sortTies(pairs []tilePair) int {
	j.ties = j.ties[:0]
	for _, p := range pairs {
		if p.short() != pairs[0].short() {
			break
		}
		j.ties = append(j.ties, j.pair(j.tile.link(tileLink(p))))
	}
	j.sorter.sort(j.ties)
	for i, p := range j.ties {
		pairs[i] = packPair(p.square, j.tile.local(p.link()))
	}
	return len(j.ties)
}
