package motion

import (
	"slices"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/solver"
)

// A guide is a flow field together with what motion has worked out from it. All of
// that is a cache, which follows from the field's published hops.
type guide struct {
	// quick holds the hops for the corner pipeline: the field's own or, with smoothing,
	// the curved ones. They are by waypoint or, if byArc, by the arc arrived by.
	quick []solver.Hop
	byArc bool
	// pages take their place if the field is paged: partial, and not yet grown whole.
	paged bool
	pages solver.PartialHops
	// careful means that some of those hops may take a mover: see needsMover.
	careful bool

	*route.FlowField
	// curved holds, by the arc arrived by, the next arc and its curve's first sample.
	// firstCurved holds the same by waypoint, for a route that begins there.
	curved, firstCurved []solver.Hop
	// rests holds the bits of the length that is left from each state, as of restsRevision.
	rests         route.Memo
	restsRevision uint32
	// taut holds the straightened legs, likewise.
	taut tautField
	// stages are measured on the placeholder of a group that races.
	stages []stage
}

// addGuides gives a guide to each field that has none.
func (mo *Motion) addGuides() {
	for _, f := range mo.router.Fields[len(mo.guides):] {
		mo.guides = append(mo.guides, &guide{FlowField: f, taut: tautField{FlowField: f, world: mo.world}})
	}
}

// AdoptFields makes the fields ready to follow after the router's update, and notes
// where they have changed.
func (mo *Motion) AdoptFields(published []route.Publication) {
	mo.addGuides()
	for _, p := range published {
		if !p.First {
			mo.markField(p)
		}
		mo.bakeField(mo.guides[p.Field.Index], p.Nodes, p.All)
	}
	for _, g := range mo.guides[1:] {
		g.refresh(mo.world.Points.Samples > 0, mo.straightens())
	}
	if mo.settings.Invert || slices.ContainsFunc(mo.router.Groups, (*route.Group).StoresRoutes) {
		mo.routes.Attach(&mo.particles.Store)
	}
	mo.replanReshuffled()
	if mo.world.AttachToEdge {
		mo.replanOnExits()
	}
	for _, group := range mo.router.Groups {
		if group.Goal.Raced && group.Active && group.News.Has(route.Changed) {
			mo.measureStages(group)
		}
	}
}

// replanReshuffled marks as pending the members of the groups that have that news. Others are
// left alone: with turn costs, a needless new plan could turn one round.
func (mo *Motion) replanReshuffled() {
	if !slices.ContainsFunc(mo.router.Groups, func(g *route.Group) bool { return g.News.Has(route.Reshuffled) }) {
		return
	}
	for row := range mo.particles.Len() {
		if group := mo.groupOf(row); group.News.Has(route.Reshuffled) && !mo.restsInSafety(row, group) {
			mo.particles.Replan(row)
		}
	}
}

// restsInSafety reports whether a particle has fled to a waypoint that is still safe. A threat
// seldom comes near most of those who flee from it, and they need no new plan when it moves.
func (mo *Motion) restsInSafety(row int, group *route.Group) bool {
	c, w := &mo.particles.Cursors.Rows[row], mo.world
	return group.Goal.Flees && c.Flags&^particle.Stored == particle.Arrived && group.IsSafe(c.To) &&
		!w.Layers[w.LayerOf(c.To)].Carry // or the waypoint may have moved away
}

func (g *guide) refresh(smooth, straight bool) {
	if g.restsRevision != g.Revision {
		g.rests.Forget()
		g.taut.legs.Forget()
		g.restsRevision = g.Revision
	}
	if !g.Solved() || straight { // a straightened path has few corners, and a mover takes them
		g.quick, g.curved, g.firstCurved, g.paged = nil, nil, nil, false
		return
	}
	profile := g.Group.Profile
	g.careful = g.Stale() || profile.SpeedChanges != nil
	g.quick, g.byArc = g.Hops(), profile.Network.Turning()
	g.pages, g.paged = g.PartialHops()
	if smooth {
		g.quick, g.byArc = g.curved, true
	}
}

// state returns a cursor's index into the quick hops.
func (g *guide) state(c *particle.Cursor) int32 {
	if g.byArc {
		return c.Arc
	}
	return c.To
}

// firstHop returns the hop of a route that begins at a waypoint, for a guide that is byArc.
func (g *guide) firstHop(node int32) solver.Hop {
	switch {
	case g.quick == nil:
		return solver.Hop{Arc: none}
	case g.firstCurved != nil:
		return g.firstCurved[node]
	}
	return g.Hop(solver.Start{Node: node, Arc: none})
}

// needsMover reports whether a corner may change the speed or, on an old route that a
// budget has not yet replaced, lead through a closed door.
func (g *guide) needsMover(c *particle.Cursor, next int32) bool {
	p := g.Group.Profile
	return next < 0 || p.EverShut.Has(next) || p.SpeedChanges != nil && (c.Arc == none || p.SpeedChanges.Has(c.To))
}
