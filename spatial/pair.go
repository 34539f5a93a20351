package spatial

import (
	"math"
	"math/bits"
)

// A pair is two nodes and the distance between them. Pairs are ordered by
// distance, then by how far apart their numbers are, then by the lower number.
// So copies of a point choose the copies beside them, and form a chain.
type pair struct {
	square sqDist
	tie    uint64
}

var farthestPair = pair{beyondAnyDist, math.MaxUint64}

func pairOf(s sqDist, u, v int32) pair {
	gap := v - u
	sign := gap >> 31
	return pair{s, uint64(uint32(gap^sign-sign))<<32 | uint64(uint32(u+gap&sign))}
}

// A link is two nodes. That of a pair has the lower first.
type link struct{ a, b int32 }

func (p pair) link() link { return link{int32(p.tie), int32(p.tie) + int32(p.tie>>32)} }

func (p pair) before(q pair) bool {
	_, borrow := bits.Sub64(p.tie, q.tie, 0)
	_, borrow = bits.Sub64(uint64(p.square), uint64(q.square), borrow)
	return borrow != 0
}

// A sorter is the scratch memory for sorting pairs.
type sorter struct {
	spare  []pair
	counts []int32
}

// sort is a radix sort that spreads its digit over the range really in use,
// so one pass leaves nearly every pair beside its place.
func (s *sorter) sort(pairs []pair) {
	s.spread(pairs)
	insertionSort(pairs)
}

// spread orders pairs, except within short runs.
func (s *sorter) spread(pairs []pair) {
	const shortRun, widestDigit = 24, 16
	if len(pairs) <= shortRun {
		return
	}
	var ofTie uint64 // a mask: all ones to sort by tie, once the distances are equal
	key := func(p pair) uint64 { return uint64(p.square)&^ofTie | p.tie&ofTie }
	var lo, hi uint64
	for {
		lo, hi = math.MaxUint64, 0
		for _, p := range pairs {
			lo, hi = min(lo, key(p)), max(hi, key(p))
		}
		if lo != hi {
			break
		}
		if ofTie != 0 {
			return
		}
		ofTie = math.MaxUint64
	}
	shift := max(bits.Len64(hi-lo)-min(bits.Len(uint(len(pairs))), widestDigit), 0) & 63
	s.counts, s.spare = resizeScratch(s.counts, int((hi-lo)>>shift)+1), resizeScratch(s.spare, len(pairs))
	counts, spare := s.counts, s.spare
	clear(counts)
	for i, p := range pairs {
		spare[i] = p
		counts[(key(p)-lo)>>shift]++
	}
	var at, fullest int32
	for digit, count := range counts {
		counts[digit], at, fullest = at, at+count, max(fullest, count)
	}
	for _, p := range spare {
		digit := (key(p) - lo) >> shift
		pairs[counts[digit]] = p
		counts[digit]++
	}
	for i := 0; fullest > shortRun && i+shortRun < len(pairs); i++ {
		digit := (key(pairs[i]) - lo) >> shift
		end := i + shortRun
		for end < len(pairs) && (key(pairs[end])-lo)>>shift == digit {
			end++
		}
		if end > i+shortRun {
			s.spread(pairs[i:end])
			i = end - 1
		}
	}
}

func insertionSort(pairs []pair) {
	for i := 1; i < len(pairs); i++ {
		p, j := pairs[i], i
		for ; j > 0 && p.before(pairs[j-1]); j-- {
			pairs[j] = pairs[j-1]
		}
		pairs[j] = p
	}
}
