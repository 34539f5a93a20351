// Package bitset holds sets of arcs, waypoints or states, at a bit each, so that
// they stay in cache.
package bitset

// A Set holds numbers from 0 up to the size that it was made for.
type Set []uint64

// New returns an empty set for the numbers below size.
func New(size int) Set { return make(Set, size/64+1) }

// Fit makes room in an empty set for the numbers below size.
func (s *Set) Fit(size int) {
	if len(*s) <= size/64 {
		*s = New(size)
	}
}

// Bit returns 1 if i is in the set, and otherwise 0, for counting without a branch.
func (s Set) Bit(i int32) int { return int(s[i>>6] >> (i & 63) & 1) }

// Has reports whether i is in the set.
func (s Set) Has(i int32) bool { return s.Bit(i) != 0 }

// Add puts i in the set, and reports whether it is new there.
func (s Set) Add(i int32) bool {
	word, bit := &s[i>>6], uint64(1)<<(i&63)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// Remove takes i out of the set.
func (s Set) Remove(i int32) { s[i>>6] &^= 1 << (i & 63) }
