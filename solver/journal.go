package solver

import "github.com/throng-sim/throng/internal/bitset"

// A journal holds the labels that have been changed, as they first were.
type journal struct {
	records []record
	noted   bitset.Set // by state
}

type record struct {
	state, slot int32
	cost        float64
	hop         Hop
}

func (j *journal) note(state, slot int32, l *labels) {
	if j.noted.Add(state) {
		j.records = append(j.records, record{state, slot, l.costs[state], l.hops[slot]})
	}
}

// undo restores the labels and empties the journal.
func (j *journal) undo(l *labels) {
	for _, r := range j.records {
		l.costs[r.state], l.hops[r.slot] = r.cost, r.hop
		j.noted.Remove(r.state)
	}
	j.records = j.records[:0]
}
