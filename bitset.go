package throng

// A bitset is a set of arcs or waypoints, small enough to stay in cache.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, size/64+1) }

func (b bitset) bit(i int32) int { return int(b[i>>6] >> (i & 63) & 1) }

func (b bitset) add(i int32) { b[i>>6] |= 1 << (i & 63) }
