package mixed

import (
	"errors"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/course"
)

// A particle is what the test knows of one: what it was given, and how it has been seen.
type particle struct {
	id                int64
	kind, goal        int
	scale, radius     float64
	start             float64
	target            vec
	hasTarget, locked bool

	displaced bool // the present call may put it anywhere
	leaving   bool // it may be removed
	jostled   bool // it has not moved since avoidance was last on
	was, now  view // before and after the present call
	history
}

// A history is what a particle has been through since it was added or teleported.
type history struct {
	placed     bool // it had a first route before the present call
	routed     bool // it was born, and so routing had begun, before the present call
	inverted   bool
	redirected bool // its goal or target was set since the last Step or Update that left no routing to do
	arrivedAt  *vec // where its last route ended, while it has not left there
	foothold   foothold

	mayHaveStrayed bool
	mayKeepRoute   bool // KeepRoutes has let it take no notice of a change
}

// A foothold is where on a graph a particle was last seen with a route: on the
// edge between two waypoints, or off the edges, bound for or come from one.
type foothold struct {
	known, onEdge bool
	atFrom        bool // it stands at the start of that edge, and may or may not have set out
	moved         bool // one of its waypoints has moved since, so the particle may have taken another
	lost          bool // it is on the graph, but where cannot be told
	graph         int
	from, to      int64 // equal if it is not on an edge
}

// A view is all that the engine tells of a particle.
type view struct {
	throng.State
	born     bool
	route    throng.Route
	path     []vec
	progress course.Progress
}

func (t *trial) view(e player, p *particle) (v view, err error) {
	h := e.handles[p.id]
	if v.State, err = e.State(h); err != nil {
		return v, err
	}
	_, v.born = e.Row(h)
	v.route, err = e.Route(h)
	t.must(err)
	v.path, err = e.AppendPath(nil, h)
	t.must(err)
	if t.course != nil {
		v.progress, err = e.Progress(h)
	}
	return v, err
}

// check looks at every particle after a call, and checks the invariants.
func (t *trial) check() {
	t.doing = "nobody vanishes"
	t.particles = slices.DeleteFunc(t.particles, func(p *particle) bool {
		now, err := t.view(t.engine, p)
		if errors.Is(err, throng.ErrStaleHandle) && p.leaving {
			return true
		}
		t.must(err)
		p.was, p.now = p.now, now
		if t.frame.updated && now.born {
			p.inverted = (p.inverted || !p.placed && t.settings.Path.Invert && p.hasSetOff()) && t.goals[p.goal].Mode != throng.ModeCourse
		}
		return false
	})
	for _, invariant := range invariants {
		t.doing = invariant.name
		invariant.check(t)
	}
	t.doing = "calls succeed"
	for _, p := range t.particles {
		t.remember(p)
	}
}

// restarts notes that a particle may set off again from the waypoint nearest it.
func (p *particle) restarts() { p.redirected, p.foothold.moved = true, true }

// hasSetOff reports whether a particle shows any sign of having had a route.
func (p *particle) hasSetOff() bool {
	return p.now.route.Found || p.now.Arrived || p.now.Heading != vec{} || p.now.PathPoint != p.was.PathPoint
}

func (t *trial) remember(p *particle) {
	p.displaced = false
	p.leaving = p.leaving || p.now.Arrived && t.goals[p.goal].RemoveOnArrival
	if !t.frame.updated {
		return
	}
	p.placed = p.placed || p.hasSetOff()
	p.redirected = p.redirected && !t.frame.current
	p.mayHaveStrayed = p.mayHaveStrayed || t.mayStray(p)
	p.mayKeepRoute = p.mayKeepRoute || t.settings.KeepRoutes > 0
	p.routed = p.routed || p.now.born
	if !p.now.Arrived {
		p.arrivedAt = nil
	} else if t.arrivalsOf(p) > 0 {
		p.arrivedAt = new(p.now.PathPoint)
	}
	switch {
	case p.now.route.Found:
		p.foothold = t.footholdOf(p)
		p.foothold.moved = p.now.Status == throng.Crowded // it restarts if settling ends
	case t.strandedMidStep(p) || t.settings.Path.Straighten:
		p.foothold = foothold{lost: true}
	case t.avoiding() || !p.foothold.onEdge:
		p.foothold.moved = true // it may look for the nearest waypoint instead
	}
}

// mayStray reports whether a wall or a long step may have parted a particle that avoids from its leg.
func (t *trial) mayStray(p *particle) bool {
	return t.avoiding() && (len(t.walls) > 0 || t.reach(p) > spacing)
}

// strandedMidStep reports whether a particle without a route travelled in the last
// step, as a racer does that finds no way on from a checkpoint.
func (t *trial) strandedMidStep(p *particle) bool {
	if t.avoiding() {
		return p.now.progress != p.was.progress
	}
	return p.now.PathPoint != p.was.PathPoint
}

// footholdOf tells a particle on its route's first edge from one that is still
// walking to that edge, whose path has the first waypoint as its next corner.
func (t *trial) footholdOf(p *particle) foothold {
	if t.settings.Path.Straighten {
		return foothold{lost: true}
	}
	o, r, corners := t.truth(), p.now.route, p.now.path[1:]
	f := foothold{known: true, graph: r.Graph, from: r.Waypoints[0], to: r.Waypoints[0]}
	if t.settings.Path.MoveToPath == throng.StayOffPath && p.now.Position != p.now.PathPoint {
		corners = corners[1:]
	}
	first := o.nodes[o.node(r.Graph, f.from)].at
	if len(r.Waypoints) > 1 && first == o.nodes[o.node(r.Graph, r.Waypoints[1])].at {
		return foothold{lost: true} // the path cannot tell the ends of an edge of no length apart
	}
	there := p.now.PathPoint.Dist(first) < 1e-5 || p.now.Position.Dist(first) < 1e-5 && t.settings.Path.MoveToPath != throng.StayOffPath
	if len(r.Waypoints) > 1 && (there || len(corners) == 0 || corners[0].Dist(first) > 1e-5) {
		f.onEdge, f.atFrom, f.to = true, there, r.Waypoints[1]
	}
	return f
}

// A start is a node that a particle can go on from, and the arc that leads it there, or none.
type start struct{ node, by int }

// starts returns the ways on from a foothold. It has none once it is closed or gone.
func (o *oracle) starts(p *particle, f foothold) (starts []start) {
	if !f.known {
		return nil
	}
	from, to := o.node(f.graph, f.from), o.node(f.graph, f.to)
	if !f.onEdge && o.usable(p.kind, to) {
		return []start{{to, none}}
	}
	if f.atFrom && !o.usable(p.kind, from) {
		return nil // it takes the edge if it had set out, and else the nearest waypoint
	}
	if f.atFrom {
		starts = append(starts, start{from, none})
	}
	for _, a := range []int{o.arc(from, to), o.arc(to, from)} {
		if o.open(p.kind, a) || p.inverted && a != none && o.open(p.kind, a^1) && o.usable(p.kind, o.arcs[a].to) {
			starts = append(starts, start{o.arcs[a].to, a})
		}
	}
	return starts
}

// carryFootholds follows a change of the graphs.
func (t *trial) carryFootholds(before, after *oracle) {
	for _, p := range t.particles {
		f := &p.foothold
		if !f.known {
			continue
		}
		from, to := after.node(f.graph, f.from), after.node(f.graph, f.to)
		if from == none || to == none || f.onEdge && after.arc(from, to) == none {
			*f = foothold{}
			continue
		}
		f.moved = f.moved || after.nodes[from].at != before.nodes[before.node(f.graph, f.from)].at ||
			after.nodes[to].at != before.nodes[before.node(f.graph, f.to)].at
	}
}
