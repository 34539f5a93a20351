package route

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/scheduler"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// Shortcuts tell which routes some arcs that have become cheaper can help. Such an arc (a, b)
// helps a route from s to t only if d(s, a) + w + d(b, t) is below that route's cost. There are
// three ways to know that sum, for ever more routes:
//
//   - A bound for each arc, from straight distances.
//   - A bound for all the arcs at once, from one field to their tails and one from their heads.
//   - The sum itself, from fields to and from each of a few pivots: waypoints, one of which any
//     route through the arcs must pass. These fields give the new route too.
//
// Fields are solved on a copy of the weights, which stays still while a budget spreads the work
// over several updates. The copy has no turn costs, so a bound only gets lower.
type Shortcuts struct {
	graph   *spatial.Graph
	profile *metric.Profile
	arcs    []int32

	networks [2]*solver.Network // forwards and reversed; nil until fields are first needed
	unsynced []int32            // the arcs whose weights differ in those

	pairs  []fieldPair
	fields []*solver.Field // those of the pairs, each once
	exact  bool            // each pair is that of a pivot
	inner  []int32         // the heads that are no pivots, in order
}

// A fieldPair leads to some place, and on from it. The second is on the reversed network.
type fieldPair struct{ to, from *solver.Field }

const (
	// Two fields take as long as some 32 searches. With fewer routes, arcs are tried one by one.
	routesForFields  = 32
	maxTriedOneByOne = 256
	// Pivots save the searches for the routes that are helped, which may be one in twenty.
	routesForPivot = 256
	maxPivotStates = 16 << 20 // in all their fields, at 16 bytes each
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

// Begin takes the arcs that have become cheaper, and the number of routes to be checked. It
// considers pivots only if the caller can use the routes that they give.
func (s *Shortcuts) Begin(arcs []int32, routes int, usesRoutes bool) {
	s.End()
	if s.arcs = arcs; len(arcs) == 0 || routes == 0 || routes < routesForFields && len(arcs) <= maxTriedOneByOne {
		return
	}
	s.syncWeights()
	if usesRoutes && !s.profile.Network.Turning() && s.beginPivots(routes) {
		return
	}
	var tails, heads []solver.Seed
	for _, arc := range arcs {
		tails = append(tails, solver.Seed{Node: s.graph.Tail(arc), Arc: none, Cost: float64(s.networks[0].Weight(arc))})
		heads = append(heads, solver.Seed{Node: s.graph.Head[arc], Arc: none})
	}
	s.pairs = []fieldPair{{s.newField(0, tails...), s.newField(1, heads...)}}
}

// End frees the fields.
func (s *Shortcuts) End() { s.arcs, s.pairs, s.fields, s.exact, s.inner = nil, nil, nil, false, nil }

func (s *Shortcuts) newField(network int, seeds ...solver.Seed) *solver.Field {
	f := solver.NewField(s.networks[network])
	f.SetSeeds(seeds)
	s.fields = append(s.fields, f)
	return f
}

// beginPivots takes for pivots the arcs' heads, less those that can be reached only through
// others. It fails if there are too many to pay.
func (s *Shortcuts) beginPivots(routes int) bool {
	g := s.graph
	var heads, pivots, inner []int32
	for _, arc := range s.arcs {
		heads = append(heads, g.Head[arc])
	}
	slices.Sort(heads)
	heads = slices.Compact(heads)
	for _, node := range heads {
		if slices.ContainsFunc(g.Head[g.First[node]:g.First[node+1]], func(other int32) bool { return !inOrder(heads, other) }) {
			pivots = append(pivots, node)
		} else {
			inner = append(inner, node)
		}
	}
	if routes < routesForPivot*len(pivots) || 2*len(pivots)*len(g.Points) > maxPivotStates {
		return false
	}
	symmetric := true
	for arc := int32(0); symmetric && int(arc) < len(g.Head); arc++ {
		symmetric = s.networks[0].Weight(arc) == s.networks[1].Weight(arc)
	}
	for _, node := range pivots {
		seed := solver.Seed{Node: node, Arc: none}
		pair := fieldPair{to: s.newField(0, seed)}
		if pair.from = pair.to; !symmetric {
			pair.from = s.newField(1, seed)
		}
		s.pairs = append(s.pairs, pair)
	}
	s.exact, s.inner = true, inner
	return true
}

func inOrder(sorted []int32, node int32) bool {
	_, found := slices.BinarySearch(sorted, node)
	return found
}

func (s *Shortcuts) syncWeights() {
	g, now, workers := s.graph, s.profile.Network, s.profile.Workers()
	if s.networks[0] == nil {
		forwards, reversed := make([]float32, len(g.Head)), make([]float32, len(g.Head))
		for arc, twin := range g.Twin {
			forwards[arc], reversed[arc] = now.Weight(int32(arc)), now.Weight(twin)
		}
		s.networks = [...]*solver.Network{solver.NewNetworkOn(workers, g, forwards, nil), solver.NewNetworkOn(workers, g, reversed, nil)}
	}
	for _, arc := range s.unsynced {
		s.networks[0].SetWeight(arc, now.Weight(arc))
		s.networks[1].SetWeight(g.Twin[arc], now.Weight(arc))
	}
	s.unsynced = s.unsynced[:0]
}

// Ready reports whether Bound may be called.
func (s *Shortcuts) Ready() bool { return !slices.ContainsFunc(s.fields, (*solver.Field).Stale) }

// Solve makes the shortcuts Ready.
func (s *Shortcuts) Solve(ctx context.Context, pool *scheduler.Pool) error {
	errs := make([]error, len(s.fields))
	err := pool.Run(ctx, len(s.fields), func(_, i int) { _, _, errs[i] = s.fields[i].Solve(ctx, 0) })
	return cmp.Or(append(errs, err)...)
}

// SolveWithin works towards being Ready, on all its fields at once, and returns how much of a budget it spent.
func (s *Shortcuts) SolveWithin(budget int) (spent int) {
	for spent < budget && !s.Ready() {
		stale := slices.DeleteFunc(slices.Clone(s.fields), func(f *solver.Field) bool { return !f.Stale() })
		settled, left := make([]int, min(len(stale), budget-spent)), budget-spent
		// Only a context could fail these.
		_ = s.profile.Workers().Pool.Run(context.Background(), len(settled), func(_, i int) {
			settled[i], _, _ = stale[i].Solve(context.Background(), left/len(settled))
		})
		for _, some := range settled {
			spent += max(some, 1)
		}
	}
	return spent
}

// Bound returns a cost that no route between two waypoints is below, if it takes one of the
// cheaper arcs. It is +Inf if none can. It may be called concurrently.
func (s *Shortcuts) Bound(from, to int32) float64 {
	if inOrder(s.inner, from) {
		return 0 // the route need pass no pivot
	}
	if s.exact || len(s.pairs) > 0 {
		_, cost := s.cheapestPair(from, to)
		return cost
	}
	least, n := math.Inf(1), s.profile.Network
	for _, arc := range s.arcs {
		least = min(least, n.LowerBound(from, s.graph.Tail(arc))+float64(n.Weight(arc))+n.LowerBound(s.graph.Head[arc], to))
	}
	return least
}

func (s *Shortcuts) cheapestPair(from, to int32) (best fieldPair, least float64) {
	least = math.Inf(1)
	for _, pair := range s.pairs {
		if cost := pair.to.Cost(solver.Start{Node: from, Arc: none}) + pair.from.Cost(solver.Start{Node: to, Arc: none}); cost < least {
			best, least = pair, cost
		}
	}
	return best, least
}

// Exact reports whether Bound, from a waypoint, is the cost of the route that AppendArcs gives.
func (s *Shortcuts) Exact(from int32) bool { return s.exact && !inOrder(s.inner, from) }

// AppendArcs appends the cheapest route through a pivot. Its Bound must be Exact and finite.
func (s *Shortcuts) AppendArcs(arcs []int32, from, to int32) []int32 {
	pair, _ := s.cheapestPair(from, to)
	arcs, _ = appendArcs(arcs, pair.to, solver.Start{Node: from, Arc: none})
	half := len(arcs)
	arcs, _ = appendArcs(arcs, pair.from, solver.Start{Node: to, Arc: none})
	Reverse(s.graph, arcs[half:])
	return arcs
}
