package throng

import (
	"context"
	"math"

	"github.com/throng-sim/throng/solver"
)

// A Signpost is the way from a waypoint to the closest target.
type Signpost struct {
	// Next is the id of the next waypoint, or -1 at an exit. Target is the
	// target's id. Both are -1 where there is no route.
	Next, Target int64
	// Cost includes the bridge. It is +Inf where there is no route.
	Cost float64
}

// Field returns, by graph and row, the way from each waypoint to the closest of
// a goal's targets, for a kind. It reads the field that particles follow if that
// is up to date, and otherwise solves one.
func (e *Engine) Field(ctx context.Context, goal, kind int) ([][]Signpost, error) {
	if err := firstError(checkIndexes("goal", len(e.goals), goal), e.checkProfile(kind)); err != nil {
		return nil, err
	}
	p, err := e.closestPlan(ctx, e.goals[goal], e.profiles[e.profileOf[kind]])
	if err != nil {
		return nil, err
	}
	signposts := make([][]Signpost, len(e.world.layers))
	seeds := p.seedFinder()
	for i, l := range e.world.layers {
		for _, node := range l.nodes() {
			signposts[i] = append(signposts[i], e.signpost(p, e.world.first[i]+node, seeds))
		}
	}
	return signposts, nil
}

func (e *Engine) closestPlan(ctx context.Context, g *goal, profile *profile) (*plan, error) {
	if s := valueOr(g.squads, profile.index, nil); s != nil && g.mode == ModeClosest && s.active && !e.dirty && len(s.fields) == 1 {
		return s.fields[0], nil
	}
	p := &plan{squad: &squad{goal: g, profile: profile}, field: solver.NewField(profile.network)}
	if err := e.findExits(ctx, p.squad); err != nil {
		return nil, err
	}
	p.clearSeeds()
	p.seedTargets(0, len(g.targets))
	return p, p.solveWhole(ctx, e.pool)
}

func (e *Engine) signpost(p *plan, node int32, seedOf func(solver.Start) int32) Signpost {
	start := solver.Start{Node: node, Arc: none}
	hop := p.field.Hop(start)
	if hop.Arc == none || !p.squad.profile.usable(node) {
		return Signpost{-1, -1, math.Inf(1)}
	}
	number := seedOf(start)
	seed, t := p.seeds[number], p.squad.goal.target(p.endings[number].target)
	s := Signpost{Next: -1, Target: t.id, Cost: e.world.graph.Points[seed.Node].Dist(t.at)}
	// Even a free hop adds a unit in the last place of the seed's cost.
	if edges := p.field.Cost(start) - seed.Cost; edges > seed.Cost*0x1p-26 {
		s.Cost += edges
	}
	if hop.Arc != solver.End {
		s.Next = e.world.id(hop.Node)
	}
	return s
}

// seedFinder returns a function that gives the seed at which a route ends. It
// remembers the answer for every arc that it follows.
func (p *plan) seedFinder() func(solver.Start) int32 {
	known := make([]int32, len(p.squad.profile.e.world.graph.Head)) // plus one
	var trail []int32
	return func(from solver.Start) int32 {
		trail = trail[:0]
		hop := p.field.Hop(from)
		for ; hop.Arc >= 0 && known[hop.Arc] == 0; hop = p.field.Hop(solver.Start{Node: hop.Node, Arc: hop.Arc}) {
			trail = append(trail, hop.Arc)
		}
		seed := hop.Node
		if hop.Arc >= 0 {
			seed = known[hop.Arc] - 1
		}
		for _, arc := range trail {
			known[arc] = seed + 1
		}
		return seed
	}
}
