package spatial

import (
	"math"
	"math/bits"

	"github.com/throng-sim/throng/scheduler"
)

const maxTile = 1 << 13 // nodes

// A tile is a run of nodes, and the near pairs among them.
type tile struct {
	first, end int32
	joining    []tileLink // the edges of pass 1
	others     []tileLink // the other pairs, in order; after pass 2, its edges
	late       []tileLink // those of the others that pass 1 took after all, in order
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

const maxDigitBits = 12

// sortPairs is a radix sort by short distance, and then an exact sort where those are
// equal. Two passes cover a tile whose longest pair is up to 256 times its shortest.
func (j *tileJoiner) sortPairs() {
	lo, hi := tilePair(math.MaxUint64), tilePair(0)
	for _, p := range j.pairs {
		lo, hi = min(lo, p), max(hi, p)
	}
	lo &^= math.MaxUint32
	width := max(bits.Len32((hi - lo).short()), 1)
	passes := scheduler.Shards(width, maxDigitBits)
	j.spare = resizeScratch(j.spare, len(j.pairs))
	for shift, digitBits := 0, scheduler.Shards(width, passes); shift < width; shift += digitBits {
		scatterPairs(j.spare, j.pairs, lo, uint(32+shift), 1<<digitBits-1)
		j.pairs, j.spare = j.spare, j.pairs
	}
	for pairs, i := j.pairs, 1; i < len(pairs); i++ {
		if pairs[i].short() == pairs[i-1].short() {
			i += j.sortTies(pairs[i-1:]) - 1
		}
	}
}

// scatterPairs is one pass of a radix sort, by a digit of each pair's excess over lo.
func scatterPairs(dst, src []tilePair, lo tilePair, shift uint, mask tilePair) {
	var counts [1 << maxDigitBits]int32
	mask %= tilePair(len(counts))
	for _, p := range src {
		counts[(p-lo)>>(shift%64)&mask]++
	}
	var at int32
	for digit, count := range counts[:mask+1] {
		counts[digit], at = at, at+count
	}
	for _, p := range src {
		digit := (p - lo) >> (shift % 64) & mask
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
