package solver

import (
	"slices"

	"github.com/throng-sim/throng/internal/state"
)

// A search or a round that a budget has stopped is state, and so are the landmarks, which
// decide between equally cheap routes.
func init() {
	state.Immutable[Components]()
	state.Immutable[turnTable]()
	state.Concrete[turnTable]("turn table")
	state.Describe[turnTable](state.Rules[*turnTable]{Held: "rows costs", File: func(c *state.Codec, t *turnTable) {
		if t.graph != nil {
			c.AfterLoad(func() { t.once.Do(func() { t.build(t.graph) }) })
		}
	}})
	state.Describe[Network](state.Rules[*Network]{
		Derived: "inArcs costPerLength pagePool", Scratch: "idle restores",
		File: fileNetwork, Restored: func(n *Network) { n.restores++ },
	})
	state.Describe[pagePool](state.Rules[*pagePool]{Held: "slab"})
	state.Describe[landmarks](state.Rules[*landmarks]{Fixed: "sample"})
	state.Describe[bound](state.Rules[*bound]{Fixed: "costs"})
	state.Describe[heuristic](state.Rules[*heuristic]{Fixed: "points bounds"})

	state.Describe[Field](state.Rules[*Field]{
		Snapshot: func(s *state.Snapshot, f *Field) {
			if f.paged != nil {
				state.AddStamped(s, f.paged.pages, &f.paged.stamp, &f.network.restores)
			}
		},
		Restoring: (*Field).abandonRound, Restored: (*Field).reclaim,
	})
	state.Describe[pagedLabels](state.Rules[*pagedLabels]{Fixed: "pages", Scratch: "stamp"}) // its field sees to the pages
	state.Describe[round](state.Rules[*round]{Held: "stages", Scratch: "parallel", File: fileRound})
	state.Describe[flood](state.Rules[*flood]{Held: "fringe journal"})
	state.Describe[fringe](state.Rules[*fringe]{Fixed: "points", Held: "scanner"})
	state.Describe[enclosure](state.Rules[*enclosure]{Scratch: "marks visited"})
	// A scanner's labels are its round's draft, or else a search's, which sees to them itself.
	state.Describe[scanner](state.Rules[*scanner]{Fixed: "labels", Scratch: "lowered exports offers row preloadSum"})

	state.Describe[aStar](state.Rules[*aStar]{Held: "flood", Scratch: "prefetched"})
	state.Describe[Search](state.Rules[*Search]{
		File: func(c *state.Codec, s *Search) { c.AfterLoad(func() { s.aStar.flood = &s.flood }) },
		Snapshot: func(snapshot *state.Snapshot, s *Search) {
			state.AddSome(snapshot, s.costs, s.visited)
			if s.mode == Flood && s.network.Turning() {
				state.AddAll(snapshot, s.hops) // they are not by state
			} else {
				state.AddSome(snapshot, s.hops, s.visited)
			}
		},
		Restoring: func(s *Search) {
			for _, visited := range s.visited {
				s.costs[visited] = unreached
			}
		},
	})
}

func fileNetwork(c *state.Codec, n *Network) {
	if !c.Loading() {
		n.leastCostPerLength()
	}
	state.Value(c, &n.costPerLength)
	c.AfterLoad(func() {
		n.costPerLengthOnce.Do(func() {})
		c.Require(len(n.weights) == len(n.graph.Head), "its weights are for another graph")
		n.inArcs = listInArcs(nil, n.graph, n.weights)
	})
}

// fileRound saves what a round holds as functions, and as pointers to its own parts.
func fileRound(c *state.Codec, r *round) {
	lists := [...][]stage{solveStages, repairStages, partialSolveStages, partialRepairStages, shiftStages}
	saved := struct {
		list, left      int // its stages are the last few of a list
		journal, fringe bool
	}{0, len(r.stages), r.journal != nil, r.fringe != nil}
	for i, list := range lists {
		if saved.left > 0 && &list[len(list)-1] == &r.stages[saved.left-1] {
			saved.list = i
		}
	}
	if state.Value(c, &saved); !c.Loading() {
		return
	}
	list := lists[saved.list]
	r.stages, r.partial.fringe.scanner = list[len(list)-saved.left:], &r.scanner
	if saved.journal {
		r.journal = &r.changes
	}
	if saved.fringe {
		r.fringe = &r.partial.fringe
	}
}

// abandonRound gives an unfinished round back to the network, as clean as a finished one.
func (f *Field) abandonRound() {
	r := f.round
	if r == nil || r.field != f {
		return
	}
	clear(r.changes.noted)
	clear(r.listed)
	r.changes.records, r.draftBlank = r.changes.records[:0], false
	f.round, r.field, r.labels = nil, nil, labels{}
	f.network.returnRound(r)
}

// reclaim takes from the network's idle rounds what a restored field is using again.
func (f *Field) reclaim() {
	n := f.network
	n.idle = slices.DeleteFunc(n.idle, func(r *round) bool { return r == f.round })
	for _, r := range n.idle {
		if r.draft.same(f.published) || f.round != nil && r.draft.same(f.round.draft) {
			r.draft, r.draftBlank = labels{}, false
		}
	}
}

func (l labels) same(other labels) bool {
	return len(l.costs) > 0 && len(other.costs) > 0 && &l.costs[0] == &other.costs[0]
}
