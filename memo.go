package throng

import (
	"sync"
	"sync/atomic"

	"github.com/throng-sim/throng/solver"
)

// A memo remembers an answer for each state of a field. Any goroutine fills it as
// it asks, so an answer must not depend on who asked first.
type memo struct {
	once    sync.Once
	used    atomic.Bool
	answers []atomic.Uint64 // plus one; 0 if not known
}

// table returns the answers, which take no memory until they are wanted.
func (m *memo) table(states int) []atomic.Uint64 {
	m.once.Do(func() { m.answers = make([]atomic.Uint64, states) })
	if !m.used.Load() {
		m.used.Store(true)
	}
	return m.answers
}

func (m *memo) forget() {
	if m.used.Swap(false) {
		clear(m.answers)
	}
}

// pastRepeats returns the last of a run of a field's hops that have no length.
// Copies of a point are joined in a chain, which each particle would otherwise walk.
func (w *walker) pastRepeats(hop solver.Hop) solver.Hop {
	g, p := w.e.world.graph, w.e.plans[w.plan]
	if hop.Arc < 0 || w.everyHop || w.flags&stored != 0 || !w.e.atlas.hasRepeats || g.Length[hop.Arc] != 0 || p.field.Stale() {
		return hop
	}
	known := p.repeats.table(len(g.Head))
	after := func(arc int32) int32 { return p.field.Hop(solver.Start{Node: g.Head[arc], Arc: arc}).Arc }
	last := hop.Arc
	for next := after(last); next >= 0 && g.Length[next] == 0; next = after(last) {
		if answer := known[last].Load(); answer != 0 {
			last = int32(answer - 1)
			break
		}
		last = next
	}
	for arc := hop.Arc; arc != last && known[arc].Load() == 0; arc = after(arc) {
		known[arc].Store(uint64(last) + 1)
	}
	return solver.Hop{Arc: last, Node: g.Head[last]}
}
