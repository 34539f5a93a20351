package route

import (
	"context"
	"math"

	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/solver"
)

// A Signpost is the way from a waypoint to the closest target. throng.Signpost
// explains the fields.
type Signpost struct {
	Next, Target int64
	Cost         float64
}

// ClosestField returns a field that leads to the closest of a goal's targets. If the
// router is upToDate and the one that particles follow is whole, it is that one; else
// it is solved now.
func (r *Router) ClosestField(ctx context.Context, goal *Goal, profile *metric.Profile, upToDate bool) (*FlowField, error) {
	if g := slice.At(goal.groups, profile.Index, nil); upToDate && g != nil && goal.OneField && g.Active && len(g.Fields) == 1 &&
		g.Fields[0].Hops() != nil {
		return g.Fields[0], nil
	}
	f := r.scratchField(goal, profile)
	if err := f.Group.findExits(ctx); err != nil {
		return nil, err
	}
	f.clearSeeds()
	f.seedTargets(0, len(goal.Targets))
	return f, f.solveWhole(ctx, r.pool)
}

// scratchField returns a field for answering one question. The router does not keep it.
func (r *Router) scratchField(goal *Goal, profile *metric.Profile) *FlowField {
	return &FlowField{Group: &Group{Goal: goal, Profile: profile, router: r}, field: solver.NewField(profile.Network)}
}

// Signpost returns the way from a waypoint, on a field from ClosestField.
func (f *FlowField) Signpost(node int32) Signpost {
	w, start := f.Group.router.world, solver.Start{Node: node, Arc: none}
	hop := f.Hop(start)
	if hop.Arc == none || !f.Group.Profile.Usable(node) {
		return Signpost{-1, -1, math.Inf(1)}
	}
	last := f.Hop(f.Exit(start))
	seed, t := f.round.seeds[last.Node], f.Group.Goal.Target(f.Ending(last).Target)
	s := Signpost{Next: -1, Target: t.ID, Cost: w.Graph.Points[seed.Node].Dist(t.From(w, w.Graph.Points[seed.Node]))}
	if exit := f.Ending(last).Exit; exit.Inside {
		s.Cost = f.Group.Profile.CostTo(exit.Place) + w.Global(exit.At).Dist(t.At)
	}
	// The solver makes even a free hop add a unit in the last place of the seed's cost,
	// which must not show.
	if edges := f.Cost(start) - seed.Cost; edges > seed.Cost*0x1p-26 {
		s.Cost += edges
	}
	if hop.Arc != solver.End {
		s.Next = w.ID(hop.Node)
	}
	return s
}
