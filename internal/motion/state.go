package motion

import "github.com/throng-sim/throng/internal/state"

func init() {
	state.Describe[Motion](state.Rules[*Motion]{
		Derived: "routeStore", Held: "workers travelShard slowShard drapeShard slowed", Scratch: "entries baking exitEnds",
		File: fileWorkers, Snapshot: snapshotWorkers,
	})
	state.Describe[dirtyMap](state.Rules[*dirtyMap]{Scratch: "treeArcs"})
	state.Describe[ride](state.Rules[*ride]{Held: "pairs", Scratch: "shifts warps"})
	// These are the field's own hops and pages, or the curved hops.
	state.Describe[guide](state.Rules[*guide]{Fixed: "quick pages"})
}

// fileWorkers saves what the workers hold from one update to the next.
func fileWorkers(c *state.Codec, mo *Motion) {
	state.Gather(c, mo.workers, func(w **worker) *[]Arrival { return &(*w).arrivals })
	state.Gather(c, mo.workers, func(w **worker) *[]request { return &(*w).requests })
	state.Gather(c, mo.workers, func(w **worker) *[]question { return &(*w).questions })
	spoiled := 0
	for _, w := range mo.workers {
		spoiled += w.spoiled
	}
	if state.Value(c, &spoiled); c.Loading() {
		mo.workers[0].spoiled = spoiled
	}
}

func snapshotWorkers(s *state.Snapshot, mo *Motion) {
	for _, w := range mo.workers {
		state.Add(s, &w.arrivals)
		state.Add(s, &w.requests)
		state.Add(s, &w.questions)
		state.Add(s, &w.spoiled)
	}
}
