package solver

import (
	"math"
	"math/bits"
)

const openBuckets = 64 * 64

// An openList holds the states that A* has yet to expand. Good estimates crowd their
// keys into a narrow range, where a bucket queue (Dial's) is much quicker than a heap.
// Each bucket is a stack, so among near ties the search goes deep.
type openList struct {
	width         float64 // of a bucket; 0 asks for exact order
	origin, scale float64 // a key's bucket is (key - origin) * scale, or else the first

	items  []openItem
	tops   [openBuckets]int32 // by bucket: one more than an index of items, or 0
	filled [64]uint64         // a bit for each bucket that is not empty
	words  uint64             // a bit for each word of filled that is not 0

	far heap // keys past the last bucket
}

type openItem struct {
	entry
	below int32
}

// drain appends the entries to dst, in no particular order, and empties the list.
func (o *openList) drain(dst []entry) []entry {
	for o.words != 0 {
		dst = append(dst, o.pop())
	}
	dst = append(dst, o.far...)
	o.far = o.far[:0]
	return dst
}

func (o *openList) clear() {
	for ; o.words != 0; o.words &= o.words - 1 {
		word := bits.TrailingZeros64(o.words)
		clear(o.tops[64*word:][:64])
		o.filled[word] = 0
	}
	o.far = o.far[:0]
}

// rebase makes a key the start of the first bucket. All buckets must be empty.
func (o *openList) rebase(key float64) {
	o.origin, o.scale, o.items = key, math.MaxFloat64, o.items[:0]
	if o.width > 0 {
		o.scale = 1 / max(o.width, key*0x1p-52)
	}
}

func (o *openList) place(key float64) float64 { return (key - o.origin) * o.scale }

func (o *openList) push(e entry) {
	if place := o.place(e.key); place < openBuckets {
		o.put(uint(max(place, 0)), e)
	} else {
		o.far.push(e)
	}
}

func (o *openList) put(bucket uint, e entry) {
	o.items = append(o.items, openItem{e, o.tops[bucket]})
	o.tops[bucket] = int32(len(o.items))
	o.filled[bucket/64] |= 1 << (bucket % 64)
	o.words |= 1 << (bucket / 64)
}

// refill moves the least keys from the heap into the buckets, which must be empty. It
// reports false if no key is below limit.
func (o *openList) refill(limit float64) bool {
	if o.far.least() >= limit {
		return false
	}
	o.rebase(o.far.least())
	for len(o.far) > 0 && o.place(o.far[0].key) < openBuckets {
		o.push(o.far.pop())
	}
	return true
}

// pop removes an entry from the first bucket that has any. There must be one.
func (o *openList) pop() entry {
	word := uint(bits.TrailingZeros64(o.words)) % 64
	bit := uint(bits.TrailingZeros64(o.filled[word])) % 64
	item := &o.items[o.tops[64*word+bit]-1]
	o.tops[64*word+bit] = item.below
	o.filled[word] ^= uint64(oneIf(item.below == 0)) << bit
	o.words ^= uint64(oneIf(o.filled[word] == 0)) << word
	return item.entry
}

// beyond reports whether a key that was just popped shows all the rest to be above limit.
func (o *openList) beyond(key, limit float64) bool {
	return math.Floor(o.place(key)) > max(o.place(limit), 0)
}
