package mixed

import (
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

type target struct {
	at     vec
	radius float64
}

// targetsOf returns the targets that a particle's goal offers it.
func (t *trial) targetsOf(p *particle) (targets []target) {
	g := &t.goals[p.goal]
	if g.Mode == throng.ModePosition && p.hasTarget {
		return []target{{at: p.target}}
	}
	for i, at := range g.Targets {
		targets = append(targets, target{at, g.Radii[i]})
	}
	return targets
}

// leastCost returns the cost to the closest of some targets, bridge included.
func (o *oracle) leastCost(kind int, from start, targets []target) float64 {
	least := unreachable
	for _, to := range targets {
		if exit := o.exit(kind, o.nodes[from.node].graph, to.at, to.radius); exit != none {
			least = min(least, o.cost(kind, from.node, from.by, exit)+o.nodes[exit].at.Dist(to.at))
		}
	}
	return least
}

// routeIsOpen holds under a budget too, where an old route ends at a closed door.
func (t *trial) routeIsOpen(p *particle) {
	o, r := t.truth(), p.now.route
	if p.now.Status == throng.Waiting && !t.frame.current || t.settings.Path.Straighten {
		return
	}
	for i := 1; i < len(r.Waypoints); i++ {
		from, to := o.node(r.Graph, r.Waypoints[i-1]), o.node(r.Graph, r.Waypoints[i])
		a := o.arc(from, to)
		if a == none || o.arcs[a].blocked || !o.usable(p.kind, to) || o.arcs[a].wrongWay && !p.inverted {
			t.failf("particle %d at %v has the route %v, but may not go from %d to %d", p.id, p.now.PathPoint, r.Waypoints, r.Waypoints[i-1], r.Waypoints[i])
		}
	}
}

// bridgesFromExit checks that nobody is led across country to a target. Under a
// budget, a route may still use what was that target's exit earlier.
func (t *trial) bridgesFromExit(p *particle) {
	r := p.now.route
	if !r.Found || len(r.Waypoints) == 0 || t.settings.Path.Straighten || p.now.Arrived || p.inverted || t.racing(p) || p.now.Status == throng.Waiting || r.End.Dist(p.now.PathPoint) < slack {
		return
	}
	last := r.Waypoints[len(r.Waypoints)-1]
	if o := t.truth(); o.nodes[o.node(r.Graph, last)].at.Dist(r.End) < slack {
		return
	}
	scenes := t.past
	if t.frame.current {
		scenes = scenes[len(scenes)-1:]
	}
	for _, o := range slices.Backward(scenes) {
		for kind := range kinds {
			if exit := o.node(r.Graph, last); exit != none && (kind == p.kind || !t.frame.current) && o.isExit(kind, exit, r.End) {
				return
			}
		}
	}
	t.failf("particle %d at %v has the route %v, and then a bridge to %v", p.id, p.now.PathPoint, r.Waypoints, r.End)
}

// isExit reports whether no usable waypoint in sight is nearer a point than a node is.
func (o *oracle) isExit(kind, exit int, end vec) bool {
	best := o.nearest(kind, o.nodes[exit].graph, end, o.sees(end, o.nodes[exit].at))
	return o.usable(kind, exit) && o.nodes[exit].at.Dist(end) <= o.nodes[best].at.Dist(end)+slack
}

// takesCheapest reports whether a particle's route must be the one that the oracle finds cheapest.
func (t *trial) takesCheapest(p *particle) bool {
	return t.frame.current && t.foreseeable() && t.settings.KeepRoutes == 0 && !p.mayKeepRoute &&
		p.now.route.Found && !p.now.route.Partial && !p.inverted && !t.racing(p)
}

// routeIsCheapest compares what is left of a route, after the present edge, with the oracle's.
func (t *trial) routeIsCheapest(p *particle) {
	o, r := t.truth(), p.now.route
	if !t.takesCheapest(p) || len(r.Waypoints) < 2 {
		return
	}
	if (p.mayHaveStrayed || t.mayStray(p)) && (p.hasTarget || len(t.goals[p.goal].Targets) > 256) {
		return // it goes back to its stored route by a short way, without a new search
	}
	targets := t.boundFor(p)
	first := o.node(r.Graph, r.Waypoints[0])
	second := o.node(r.Graph, r.Waypoints[1])
	by := o.arc(first, second)
	if want := o.weight(p.kind, none, by) + o.leastCost(p.kind, start{second, by}, targets); !sameCost(r.Cost, want) {
		t.failf("particle %d has the route %v to %v, which costs %v, where %v is the least", p.id, r.Waypoints, r.End, r.Cost, want)
	}
}

// boundFor returns the targets of which a particle with a route must take the closest.
func (t *trial) boundFor(p *particle) []target {
	targets := t.targetsOf(p)
	if drawn := p.now.route.Target; t.goals[p.goal].Mode == throng.ModeRandom && drawn >= 0 {
		return targets[drawn:][:1]
	}
	return targets
}

// takesCheaperEnd checks that turning round would not pay. It leaves out curves and crowds,
// which are beside the edge, and turn costs, which would not charge for turning round here.
func (t *trial) takesCheaperEnd(p *particle) {
	if !t.takesCheapest(p) || t.avoiding() || t.settings.Path.Smooth || t.settings.Cost.Turn != nil {
		return
	}
	o, f, at := t.truth(), t.footholdOf(p), p.now.PathPoint
	tail, head := o.node(f.graph, f.from), o.node(f.graph, f.to)
	if !f.onEdge || f.atFrom || !o.open(p.kind, o.arc(head, tail)) || distanceToSegment(at, o.nodes[tail].at, o.nodes[head].at) > 1e-5 {
		return
	}
	by := func(from, to int) float64 {
		a := o.arc(from, to)
		behind := o.nodes[from].at.Dist(at) * o.multiplier(p.kind, a)
		return o.weight(p.kind, none, a) - behind + o.leastCost(p.kind, start{to, a}, t.boundFor(p))
	}
	if on, back := by(tail, head), by(head, tail); back < on && !sameCost(on, back) {
		t.failf("particle %d at %v pays %v by waypoint %d, and would pay %v by %d", p.id, at, on, f.to, back, f.from)
	}
}

// isNotStuck checks that a particle gives up only if there is no route from where it is.
func (t *trial) isNotStuck(p *particle) {
	stuck := p.now.Status == throng.NoPath || p.now.route.Partial
	if !t.frame.current || !stuck || p.inverted || t.settings.Path.Straighten {
		return
	}
	o, at := t.truth(), p.now.PathPoint
	f := p.foothold
	if p.now.route.Found {
		f = t.footholdOf(p)
	}
	if f.lost || !p.now.route.Found && t.strandedMidStep(p) || f.atFrom && !o.usable(p.kind, o.node(f.graph, f.from)) {
		return // where on the graph it stopped is not known
	}
	hasRoute := func(from start) bool { return t.hasRoute(p, from) }
	starts := o.starts(p, f)
	if f.atFrom && len(starts) > 1 && starts[0].by == none {
		starts = starts[1:]
	}
	if len(starts) > 0 && !slices.ContainsFunc(starts, hasRoute) {
		return
	} else if len(starts) == 0 || f.moved || t.avoiding() {
		// Rounding may decide between waypoints that are equally near.
		for _, nudge := range []vec{{X: 1e-4, Y: 3e-5}, {X: -1e-4, Y: -3e-5}, {X: -3e-5, Y: 1e-4}, {X: 3e-5, Y: -1e-4}} {
			entry := o.nearest(p.kind, none, at.Add(nudge), p.placed || !t.snaps(p))
			if entry == none || !hasRoute(start{entry, none}) {
				return
			}
		}
	}
	t.failf("particle %d at %v, last seen at %+v, is %v with %+v", p.id, at, f, p.now.Status, p.now.route)
}

// hasRoute reports whether a particle can surely get to its goal from a start.
func (t *trial) hasRoute(p *particle, from start) bool {
	o, targets := t.truth(), t.targetsOf(p)
	reaches := func(to target) bool { return o.leastCost(p.kind, from, []target{to}) < unreachable }
	switch {
	case t.racing(p):
		track := t.engine.Track()
		if t.settings.Travel.VelocityBlend < 100 && !t.avoiding() {
			// Its path point is ahead of it, at a checkpoint that is not told.
			return !slices.ContainsFunc(track.Checkpoints(), func(c course.Checkpoint) bool { return !o.reaches(p.kind, from, c) })
		}
		return !p.now.progress.Finished() &&
			slices.ContainsFunc(track.Next(p.now.progress.Last()), func(i int) bool { return o.reaches(p.kind, from, track.Checkpoints()[i]) })
	case t.goals[p.goal].Mode == throng.ModeRandom && (p.routed || p.placed):
		// It keeps the target that it drew, which is not told while it has no route.
		return len(targets) > 0 && !slices.ContainsFunc(targets, func(to target) bool { return !reaches(to) })
	}
	return slices.ContainsFunc(targets, reaches)
}

// reaches reports whether a route leads to a sphere, or forwards through a gate well within its rim.
func (o *oracle) reaches(kind int, from start, c course.Checkpoint) bool {
	if c.Normal == nil {
		return o.leastCost(kind, from, []target{{c.Position, c.Radius}}) < unreachable
	}
	for i, a := range o.arcs {
		tail, head := o.nodes[a.from].at, o.nodes[a.to].at
		behind, ahead := tail.Sub(c.Position).Dot(*c.Normal), head.Sub(c.Position).Dot(*c.Normal)
		if behind < -slack && (ahead > slack || head == c.Position) && tail.Lerp(head, behind/(behind-ahead)).Dist(c.Position) < c.Radius-slack &&
			o.open(kind, i) && o.usable(kind, a.from) && o.cost(kind, from.node, from.by, a.from) < unreachable {
			return true
		}
	}
	return false
}
