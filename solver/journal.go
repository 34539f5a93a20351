package solver

// A journal holds the labels that have been changed, as they first were.
type journal struct {
	records []record
	noted   bitset // by state
}

type record struct {
	state, slot int32
	cost        float64
	hop         Hop
}

func (j *journal) note(state, slot int32, l *labels) {
	if j.noted.add(state) {
		j.records = append(j.records, record{state, slot, l.costs[state], l.hops[slot]})
	}
}

// undo restores the labels and empties the journal.
func (j *journal) undo(l *labels) {
	for _, r := range j.records {
		l.costs[r.state], l.hops[r.slot] = r.cost, r.hop
		j.noted.remove(r.state)
	}
	j.records = j.records[:0]
}

type bitset []uint64

// fit makes room in an empty set for the numbers below size.
func (b *bitset) fit(size int) {
	if words := (size + 63) / 64; len(*b) < words {
		*b = make(bitset, words)
	}
}

// add reports whether i is new to the set.
func (b bitset) add(i int32) bool {
	word, bit := &b[i>>6], uint64(1)<<(i&63)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (b bitset) remove(i int32) { b[i>>6] &^= 1 << (i & 63) }
