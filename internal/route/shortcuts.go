package route

import (
	"cmp"
	"context"
	"math"

	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// Shortcuts tell which routes some arcs that have become cheaper can help. Such an arc (a, b)
// helps a route from s to t only if d(s, a) + w + d(b, t) is below that route's cost. Two
// fields bound this sum for all the arcs and all the routes at once: one to the arcs' tails,
// and one from their heads.
//
// The fields are solved on a copy of the weights, which stays still while a budget spreads
// the work over several updates. The copy has no turn costs, so the bound only gets lower.
type Shortcuts struct {
	graph   *spatial.Graph
	profile *metric.Profile
	arcs    []int32

	networks [2]*solver.Network // forwards and reversed; nil until fields are first needed
	unsynced []int32            // the arcs whose weights differ in those
	fields   [2]*solver.Field   // nil while the arcs are tried one by one
}

// Two fields take as long as some 32 searches. With fewer routes than that, a cruder bound
// is tried for each arc, unless there are more arcs than maxTriedOneByOne.
const (
	routesForFields  = 32
	maxTriedOneByOne = 256
)

// NewShortcuts returns the shortcuts of a profile, with no arcs.
func NewShortcuts(g *spatial.Graph, p *metric.Profile) *Shortcuts {
	return &Shortcuts{graph: g, profile: p}
}

// Touch must be told of every arc whose weight changes.
func (s *Shortcuts) Touch(arcs []int32) {
	if s.networks[0] == nil {
		return
	}
	if s.unsynced = append(s.unsynced, arcs...); len(s.unsynced) > len(s.graph.Head)/4 {
		s.networks, s.unsynced = [2]*solver.Network{}, nil // copying afresh will be quicker
	}
}

// Begin takes the arcs that have become cheaper, and the number of routes to be checked.
func (s *Shortcuts) Begin(arcs []int32, routes int) {
	s.arcs, s.fields = arcs, [2]*solver.Field{}
	if len(arcs) == 0 || routes == 0 || routes < routesForFields && len(arcs) <= maxTriedOneByOne {
		return
	}
	s.syncWeights()
	var tails, heads []solver.Seed
	for _, arc := range arcs {
		tails = append(tails, solver.Seed{Node: s.graph.Tail(arc), Arc: none, Cost: float64(s.networks[0].Weight(arc))})
		heads = append(heads, solver.Seed{Node: s.graph.Head[arc], Arc: none})
	}
	for i, seeds := range [...][]solver.Seed{tails, heads} {
		s.fields[i] = solver.NewField(s.networks[i])
		s.fields[i].SetSeeds(seeds)
	}
}

func (s *Shortcuts) syncWeights() {
	g, now := s.graph, s.profile.Network
	if s.networks[0] == nil {
		forwards, reversed := make([]float32, len(g.Head)), make([]float32, len(g.Head))
		for arc, twin := range g.Twin {
			forwards[arc], reversed[arc] = now.Weight(int32(arc)), now.Weight(twin)
		}
		s.networks = [...]*solver.Network{solver.NewNetwork(g, forwards, nil), solver.NewNetwork(g, reversed, nil)}
	}
	for _, arc := range s.unsynced {
		s.networks[0].SetWeight(arc, now.Weight(arc))
		s.networks[1].SetWeight(g.Twin[arc], now.Weight(arc))
	}
	s.unsynced = s.unsynced[:0]
}

// Ready reports whether Bound may be called.
func (s *Shortcuts) Ready() bool {
	return s.fields[0] == nil || !s.fields[0].Stale() && !s.fields[1].Stale()
}

// Solve makes the shortcuts Ready.
func (s *Shortcuts) Solve(ctx context.Context, pool *scheduler.Pool) error {
	if s.Ready() {
		return nil
	}
	var errs [2]error
	err := pool.Run(ctx, len(s.fields), func(_, i int) { _, _, errs[i] = s.fields[i].Solve(ctx, 0) })
	return cmp.Or(errs[0], errs[1], err)
}

// SolveWithin works towards being Ready, and returns how much of a budget it spent.
func (s *Shortcuts) SolveWithin(budget int) (spent int) {
	for _, f := range s.fields {
		if f != nil && spent < budget {
			settled, _, _ := f.Solve(context.Background(), budget-spent) // only a context could fail it
			spent += settled
		}
	}
	return spent
}

// Bound returns a cost that no route between two waypoints is below, if it takes one of the
// cheaper arcs. It is +Inf if none can. It may be called concurrently.
func (s *Shortcuts) Bound(from, to int32) float64 {
	if s.fields[0] != nil {
		return s.fields[0].Cost(solver.Start{Node: from, Arc: none}) + s.fields[1].Cost(solver.Start{Node: to, Arc: none})
	}
	least, n := math.Inf(1), s.profile.Network
	for _, arc := range s.arcs {
		least = min(least, n.LowerBound(from, s.graph.Tail(arc))+float64(n.Weight(arc))+n.LowerBound(s.graph.Head[arc], to))
	}
	return least
}
