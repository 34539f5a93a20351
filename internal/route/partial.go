package route

import "slices"

// A field that only a few particles follow is partial: it is solved, kept and repaired
// only as far as its starts, which are the waypoints that they are heading for. Whoever
// moves them lists those before each solve, and asks for any other waypoint that turns
// out to be unknown. Routes and costs are the same as in a whole field.

// FewMembers reports whether a group is so small that a partial field pays. A large
// group tends to cover the map, and follows a whole field faster; on a small graph a
// whole field costs next to nothing. Tests replace it, to get partial fields there too.
var FewMembers = func(members, waypoints int) bool { return waypoints >= 1<<14 && members <= waypoints/32 }

// choosePartial decides how much of the group's field to solve from now on.
func (g *Group) choosePartial() {
	r := g.router
	if !g.Goal.MayBePartial || len(g.Fields) != 1 || g.Fields[0].field == nil {
		return
	}
	// Curves are baked for all of a field at once, and a taut path may bend off its route.
	f, followers := g.Fields[0], g.members
	if g.Goal.Flees {
		followers = 0 // however many they are, they are all near the threats
	}
	f.partial = !r.WholeFields && !r.metric.Straightens && r.world.Points.Samples == 0 && !g.Profile.Network.Turning() &&
		FewMembers(followers, len(r.world.Graph.Points))
	f.field.SetPartial(f.partial)
}

// Knows reports whether the field has the answer for a waypoint: a route, or that there
// is none. Under a budget it may be an old answer.
func (f *FlowField) Knows(node int32) bool {
	// One that is about to become whole cannot be asked for more meanwhile.
	return f.Solved() && (f.Hops() != nil || f.partial && f.field.Knows(node))
}

// Partial reports whether the field learns of a waypoint only if it is asked to.
func (f *FlowField) Partial() bool { return f.partial }

// Ask has a partial field's next round find the answer for a waypoint. The group then
// has the news Solved. Ask must run alone, and the order of calls does not matter.
func (f *FlowField) Ask(node int32) {
	if f.partial {
		f.round.asked = append(f.round.asked, node)
	}
}

// BeginStarts empties the starts of the partial fields that have work to do. It returns
// whether each goal has such a field, or nothing if none has. Every member of those goals
// must then be passed to AddStart, before Solve.
func (r *Router) BeginStarts() (byGoal []bool) {
	r.wantsStarts = r.wantsStarts[:0]
	for _, f := range r.Fields {
		if !f.partial || !f.Stale() {
			continue
		}
		round := &f.round
		slices.Sort(round.asked)
		round.asked = slices.Compact(round.asked)
		round.starts = append(round.starts[:0], round.asked...)
		if len(r.wantsStarts) == 0 {
			r.wantsStarts = append(r.wantsStarts, make([]bool, len(r.Goals))...)
		}
		r.wantsStarts[f.Group.Goal.index] = true
	}
	return r.wantsStarts
}

// AddStart tells the group of a waypoint that a member is heading for.
func (g *Group) AddStart(node int32) {
	if len(g.Fields) == 1 && g.Fields[0].partial && g.Fields[0].Stale() {
		round := &g.Fields[0].round
		round.starts = append(round.starts, node)
	}
}
