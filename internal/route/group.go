package route

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/parallel"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/solver"
)

// A Group is the particles that share a goal and a profile, and so can share fields.
type Group struct {
	Goal    *Goal
	Profile *metric.Profile
	// Fields are as many as the goal's mode needs.
	Fields []*FlowField
	// Placeholder has no hops. A member that follows a stored route names it as its
	// field, and so leads back to the group.
	Placeholder *FlowField
	// Active is true while the group has members. Only then are its fields solved.
	Active bool
	// News is what the members have not yet been checked against.
	News News

	router    *Router
	members   int
	stale     staleness
	spare     []*FlowField      // out of use, and kept because cursors may still name them
	exits     [][]int32         // by layer and target
	places    [][]world.Place   // likewise, where routes attach to edges
	lineExits map[int32][]int32 // of the targets that are lines, by key
	keys      []int32           // of the random targets, in the order of their fields
	reaches   reaches
	threats   Ball // of a goal that flees
}

// staleness says how much of a group's set-up must be redone. Each level includes
// those before it.
type staleness uint8

const (
	current      staleness = iota
	staleExits             // its exits and seeds must be found again
	staleTargets           // and its members must be told, even if the exits are the same
)

// News is a set of things that have happened to a group.
type News uint8

// The news.
const (
	Changed    News = 1 << iota // a weight, a seed or a field is another
	Solved                      // a field has been solved, even if that took no work
	Retargeted                  // a target or an exit is another
	Reshuffled                  // fields lead to other targets, so every member needs a new plan
)

// Has reports whether there is any of some news.
func (n News) Has(some News) bool { return n&some != 0 }

// StoresRoutes reports whether the goal may have a member search for a route, even
// one that has no target of its own.
func (g *Group) StoresRoutes() bool {
	return g.Active && (g.Goal.GoNearest || g.Goal.Flees || g.Goal.Draws && len(g.Fields) == 0)
}

func (g *Group) outdate(level staleness) { g.stale = max(g.stale, level) }

// states returns the number of places at which a field holds a hop.
func (g *Group) states() int {
	if g.Profile.Network.Turning() {
		return len(g.router.world.Graph.Head)
	}
	return len(g.router.world.Graph.Points)
}

// syncGroups makes a group for every goal and profile that has members, and seeds
// the fields of those that are stale.
func (r *Router) syncGroups(ctx context.Context) error {
	for _, goal := range r.Goals {
		if goal.groups == nil {
			goal.groups = make([]*Group, len(r.metric.Profiles))
		}
		for g := range goal.Groups() {
			g.Active, g.members = false, 0
		}
		for kind, members := range goal.members {
			if members == 0 {
				continue
			}
			for _, profile := range r.metric.OfKind(kind) {
				if goal.groups[profile.Index] == nil {
					goal.groups[profile.Index] = &Group{Goal: goal, Profile: profile, router: r, stale: staleExits}
					r.Groups = append(r.Groups, goal.groups[profile.Index])
				}
				goal.groups[profile.Index].Active = true
				goal.groups[profile.Index].members += members
			}
		}
		for g := range goal.Groups() {
			if err := g.sync(ctx); err != nil {
				return err
			}
			g.choosePartial()
		}
	}
	return nil
}

func (g *Group) sync(ctx context.Context) (err error) {
	if g.stale == current && len(g.Profile.Touched) == 0 {
		return nil
	}
	if !g.Active {
		// Nobody needs its fields, and whoever joins it later must not follow old ones.
		g.outdate(staleExits)
		for _, f := range g.Fields {
			f.reset()
		}
		return nil
	}
	g.News |= Changed
	g.reaches.forget()
	if g.Goal.GoNearest {
		// Finding the components now lets the next edit tell whether more ground has come within reach.
		g.Profile.Components()
	}
	if g.Goal.Raced || g.router.world.AttachToEdge {
		g.outdate(staleExits) // the seeds of a gate, or of a place inside an edge, depend on the weights
	}
	if g.Goal.Flees && g.threatsAffected() {
		g.outdate(staleTargets)
	}
	if g.stale == current {
		return nil
	}
	if g.Placeholder == nil {
		if g.Placeholder, err = g.newField(); err != nil {
			return err
		}
	}
	if err := g.findExits(ctx); err != nil {
		return err
	}
	if g.Goal.Flees && g.stale < staleTargets && len(g.Fields) > 0 && g.Fields[0].field != nil {
		g.stale = current
		return nil
	}
	if err := g.resizeFields(g.Goal.strategy.fields(g)); err != nil {
		return err
	}
	for _, f := range g.Fields {
		f.clearSeeds()
	}
	g.Goal.strategy.seed(g)
	if g.stale == staleTargets {
		g.News |= Retargeted
	}
	g.stale = current
	return nil
}

func (g *Group) findExits(ctx context.Context) error {
	if g.router.world.AttachToEdge {
		return g.findPlaces(ctx)
	}
	targets, exits := g.Goal.Targets, make([][]int32, len(g.router.world.Layers))
	for layer := range exits {
		exits[layer] = make([]int32, len(targets))
	}
	err := parallel.For(ctx, g.router.pool, len(targets), 256, func(_, lo, hi int) {
		for layer := range exits {
			for i := lo; i < hi; i++ {
				if exits[layer][i] = none; !targets[i].IsLine() {
					exits[layer][i] = g.Profile.Exit(layer, targets[i].At, targets[i].Radius)
				}
			}
		}
	})
	if err != nil {
		return err
	}
	if g.findLineExits(exits); !slices.EqualFunc(exits, g.exits, slices.Equal) {
		g.exits, g.stale = exits, staleTargets
	}
	return nil
}

// resizeFields gives the group so many fields.
func (g *Group) resizeFields(count int) error {
	if len(g.Fields) > count {
		g.News |= Reshuffled // the followers of a field that goes could be anywhere
		g.keepFields(count)
	}
	for len(g.Fields) < count {
		if len(g.spare) == 0 {
			f, err := g.newField()
			if err != nil {
				return err
			}
			g.spare = append(g.spare, f)
		}
		g.Fields, g.spare = append(g.Fields, g.spare[len(g.spare)-1]), g.spare[:len(g.spare)-1]
	}
	for _, f := range g.Fields {
		if f.field == nil {
			f.field = solver.NewField(g.Profile.Network)
		}
	}
	return nil
}

// keepFields takes all but the first few fields out of use.
func (g *Group) keepFields(count int) {
	for _, f := range slices.Backward(g.Fields[count:]) {
		f.reset()
		g.spare = append(g.spare, f)
	}
	g.Fields = g.Fields[:count]
}

func (g *Group) newField() (*FlowField, error) {
	r := g.router
	if len(r.Fields) > MaxIndex {
		return nil, fault.Limit.Errorf(`the goals and kinds need over %d fields, which is the limit: share goals, or use mode "position"`, MaxIndex)
	}
	f := &FlowField{Group: g, Index: uint16(len(r.Fields))}
	r.Fields = append(r.Fields, f)
	return f, nil
}
