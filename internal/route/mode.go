package route

import (
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/spatial"
)

// A Mode says how a goal's particles choose where to go. The values are those of
// throng.Mode.
type Mode uint8

// The modes.
const (
	ModeClosest Mode = iota
	ModeRandom
	ModePosition
	ModeCourse
	ModeStops
	ModeFlee
)

// Traits are all that other packages need to know about a mode, so that none of them
// compares modes.
type Traits struct {
	OneField       bool // every member follows the group's one field, if it has any
	MayBePartial   bool // its one field is read only where its members are
	ReportsTargets bool // arrivals and routes give the target's id
	Draws          bool // a member needs a random number to choose its target
	OwnTargets     bool // a member's own target counts
	Raced          bool // members follow the course's checkpoints
	Flees          bool // members keep away from the targets, and end at a waypoint
	HasStops       bool // members have itineraries, which set their own targets
}

// A strategy is what a mode does.
type strategy interface {
	// fields returns how many fields a group needs.
	fields(g *Group) int
	// seed gives those fields their seeds, once the group's exits are known.
	seed(g *Group)
	// choose returns the way for one of the group's members.
	choose(g *Group, t *Traveller, cache *ReachCache) Way
	// nearest returns where a member should stop who can get no further than a reach.
	nearest(g *Group, t *Traveller, r *Reach) NearMiss
}

var modes = [...]struct {
	Traits
	strategy strategy
}{
	ModeClosest:  {Traits{OneField: true, MayBePartial: true, ReportsTargets: true}, closestMode{}},
	ModeRandom:   {Traits{ReportsTargets: true, Draws: true}, randomMode{}},
	ModePosition: {Traits{MayBePartial: true, OwnTargets: true}, positionMode{}},
	ModeCourse:   {Traits{Raced: true}, courseMode{}},
	ModeFlee:     {Traits{MayBePartial: true, Flees: true}, fleeMode{}},
	ModeStops:    {Traits{OwnTargets: true, HasStops: true}, positionMode{}},
}

// A Traveller is what a member of a group brings to the choice of its way.
type Traveller struct {
	Entry  int32 // a waypoint that it can get to
	Target int32 // the key of the target that it has had so far, or 0

	OwnTarget    spatial.Vec
	HasOwnTarget bool
	Draw         float64 // from 0 up to 1, if the mode Draws
	Checkpoint   int     // the last that it passed, or -1, if the mode is Raced
}

// A Way is a field to follow or, without one, an exit to search for. With neither,
// the goal cannot be reached.
type Way struct {
	Field *FlowField
	Exit  int32
	// Target is the key that the traveller has from now on.
	Target int32
	// Wait means that the field still leads to another target.
	Wait bool
}

// Choose returns the way for one of the group's members. It may run concurrently,
// with a cache for each goroutine.
func (g *Group) Choose(t *Traveller, cache *ReachCache) Way {
	return g.Goal.strategy.choose(g, t, cache)
}

// Nearest returns the reachable waypoint that is nearest to where a member would go.
func (g *Group) Nearest(t *Traveller, cache *ReachCache) NearMiss {
	return g.Goal.strategy.nearest(g, t, g.ReachFrom(t.Entry, cache))
}

// closestMode seeds one field from all the targets.
type closestMode struct{}

func (closestMode) fields(g *Group) int { return min(len(g.Goal.Targets), 1) }

func (closestMode) seed(g *Group) {
	for _, f := range g.Fields {
		f.seedTargets(0, len(g.Goal.Targets))
	}
}

func (closestMode) choose(g *Group, t *Traveller, _ *ReachCache) Way {
	return Way{Field: slice.At(g.Fields, 0, nil), Exit: none, Target: t.Target}
}

func (closestMode) nearest(_ *Group, _ *Traveller, r *Reach) NearMiss { return r.nearestToAny() }

// positionMode searches for a member's own target. Members without one share the
// goal's only target, as in closestMode.
type positionMode struct{ closestMode }

func (m positionMode) choose(g *Group, t *Traveller, cache *ReachCache) Way {
	if !t.HasOwnTarget {
		return m.closestMode.choose(g, t, cache)
	}
	return Way{Exit: g.Profile.Exit(g.router.world.LayerOf(t.Entry), t.OwnTarget, 0)}
}

func (m positionMode) nearest(g *Group, t *Traveller, r *Reach) NearMiss {
	if !t.HasOwnTarget {
		return m.closestMode.nearest(g, t, r)
	}
	return r.NearestTo(t.OwnTarget)
}
