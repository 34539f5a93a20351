package mixed

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/throng-sim/throng"
)

func (t *trial) setGraphs(graphs []throng.Graph, format string, args ...any) {
	before := t.truth()
	t.graphs, t.oracle = graphs, nil
	t.edit(func(e player) error { return e.SetGraphs(context.Background(), graphs...) }, "SetGraphs: "+format, args...)
	t.carryFootholds(before, t.truth())
}

func (t *trial) replaceGraphs() {
	graphs := []throng.Graph{t.graph("main", vec{})}
	if t.oneIn(6) {
		graphs = append(graphs, t.graph("other", vec{X: 5, Y: 1}))
	}
	for _, g := range graphs {
		t.logf("graph %s: points %v", g.Name, g.Points)
		t.logf("    radius %v, at most %d neighbours, edges %v", g.ConnectRadius, g.MaxNeighbours, edgeList(g.Edges))
		t.logf("    channels %v", g.Channels)
	}
	t.setGraphs(graphs, "those")
}

type edgeList []throng.Edge

func (edges edgeList) String() (text string) {
	for _, e := range edges {
		text += fmt.Sprintf(map[bool]string{false: "%d-%d ", true: "%d>%d "}[e.OneWay], e.From, e.To)
	}
	return text
}

// editGraph hands over the graphs again, with a copy of one of them changed.
func (t *trial) editGraph(change func(g *throng.Graph) (format string, args []any)) {
	if len(t.graphs) == 0 {
		return
	}
	graphs := slices.Clone(t.graphs)
	g := &graphs[t.IntN(len(graphs))]
	g.Points, g.IDs, g.Edges, g.Channels = slices.Clone(g.Points), slices.Clone(g.IDs), slices.Clone(g.Edges), maps.Clone(g.Channels)
	format, args := change(g)
	t.setGraphs(graphs, g.Name+" "+format, args...)
}

func (t *trial) moveWaypoint() {
	t.editGraph(func(g *throng.Graph) (string, []any) {
		row := t.IntN(len(g.Points))
		g.Points[row] = t.near(g.Points[row], 0.5)
		if t.oneIn(6) {
			g.Points[row] = g.Points[max(row-1, 0)] // which makes edges of no length
		}
		return "moves waypoint %d to %v", []any{g.IDs[row], g.Points[row]}
	})
}

func (t *trial) dropWaypoint() {
	t.editGraph(func(g *throng.Graph) (string, []any) {
		if len(g.Points) == 1 {
			return "is the same", nil
		}
		row := t.IntN(len(g.Points))
		id := g.IDs[row]
		g.Points, g.IDs = slices.Delete(g.Points, row, row+1), slices.Delete(g.IDs, row, row+1)
		g.Edges = slices.DeleteFunc(g.Edges, func(e throng.Edge) bool { return e.From == id || e.To == id })
		for name, values := range g.Channels {
			g.Channels[name] = slices.Delete(slices.Clone(values), row, row+1)
		}
		return "drops waypoint %d", []any{id}
	})
}

func (t *trial) changeEdges() {
	t.editGraph(func(g *throng.Graph) (string, []any) {
		if len(g.Edges) == 0 {
			g.ConnectRadius = pick(t.dice, 1.9, 2.1, 2.5, 3)
			return "has radius %v", []any{g.ConnectRadius}
		}
		row := t.IntN(len(g.Edges))
		edge := g.Edges[row]
		if t.oneIn(2) {
			g.Edges = slices.Delete(g.Edges, row, row+1)
			return "drops edge %+v", []any{edge}
		}
		g.Edges[row] = throng.Edge{From: edge.To, To: edge.From, OneWay: t.oneIn(2)}
		return "has edge %+v", []any{g.Edges[row]}
	})
}

func (t *trial) changeChannels() {
	t.editGraph(func(g *throng.Graph) (string, []any) {
		name := pick(t.dice, "tag", "penalty")
		g.Channels[name] = t.channels(len(g.Points))[name]
		return "has %s %v", []any{name, g.Channels[name]}
	})
}

func (t *trial) changeToll() {
	t.toll, t.oracle = toll{t.Int64N(8), t.between(0, 6), t.oneIn(3)}, nil
	t.edit(func(e player) error { return e.RefreshCosts(context.Background()) }, "RefreshCosts: toll %+v", t.toll)
}

func (t *trial) toggleEdge() {
	if o := t.truth(); len(o.arcs) > 0 {
		arc := pick(t.dice, o.arcs...)
		t.toggle(o.door(arc.from, arc.to))
	}
}

func (t *trial) toggleWaypoint() {
	if o := t.truth(); len(o.nodes) > 0 {
		node := t.IntN(len(o.nodes))
		t.toggle(o.door(node, node))
	}
}

// toggle closes a door, or often opens a closed one instead.
func (t *trial) toggle(d door) {
	if len(t.closed) > 0 && t.oneIn(2) {
		if old := pick(t.dice, t.closed...); old.graph < len(t.graphs) {
			d = old
		}
	}
	open := slices.Contains(t.closed, d)
	t.closed, t.oracle = slices.DeleteFunc(slices.Clone(t.closed), func(old door) bool { return old == d }), nil
	if !open {
		t.closed = append(t.closed, d)
	}
	t.edit(func(e player) error { return d.set(e.Engine, open) }, "door %+v open = %v", d, open)
}

// withWall returns the walls and usually one more. It leaves room between any two, since a
// particle waits for good at a gap that is narrower than it is.
func (t *trial) withWall(walls []throng.Wall) []throng.Wall {
	from := t.near(t.place(), 1).Add(vec{X: 0.00317, Y: 0.00473}) // on no waypoint or edge
	wall := throng.Wall{from, from.Add(t.near(vec{}, 3))}
	if slices.ContainsFunc(walls, func(other throng.Wall) bool { return gapBetween(wall, other) < 1 }) {
		return walls
	}
	return append(slices.Clip(walls), wall)
}

func (t *trial) toggleWall() {
	old := t.walls
	if t.oracle = nil; len(old) > 0 && t.oneIn(2) {
		t.walls = old[1:]
		t.edit(func(e player) error { return e.RemoveWalls(old[:1]) }, "RemoveWalls(%v)", old[:1])
		return
	}
	t.walls = t.withWall(old)
	added := t.walls[len(old):]
	t.edit(func(e player) error { return e.AddWalls(added) }, "AddWalls(%v)", added)
}

func (t *trial) changePenalty() {
	o := t.truth()
	if len(o.nodes) == 0 {
		return
	}
	node, cost := t.IntN(len(o.nodes)), pick(t.dice, 0., 1, 6)
	d := o.door(node, node)
	t.penalties, t.oracle = maps.Clone(t.penalties), nil
	t.penalties[d] = cost
	t.edit(func(e player) error { return e.SetWaypointPenalties(d.graph, []int64{d.a}, []float64{cost}) },
		"SetWaypointPenalties: %v for waypoint %d of graph %d", cost, d.a, d.graph)
}

func (t *trial) replaceWalls() {
	var walls []throng.Wall
	for range t.IntN(4) {
		walls = t.withWall(walls)
	}
	t.walls, t.oracle = walls, nil
	t.edit(func(e player) error { return e.SetWalls(walls) }, "SetWalls(%v)", walls)
}

func (t *trial) replaceCourse() {
	t.course, t.oracle = nil, nil
	if t.oneIn(6) {
		t.edit(func(e player) error { return e.SetCourse(nil) }, "SetCourse(nil)")
		return
	}
	c := t.newCourse()
	for _, checkpoint := range c.Checkpoints {
		t.logf("checkpoint at %v, radius %v, normal %v, on waypoint %v", checkpoint.Position, checkpoint.Radius, checkpoint.Normal, checkpoint.Waypoint)
	}
	t.course = c
	t.edit(func(e player) error { return e.SetCourse(c) },
		"SetCourse: closed %v, laps %d, reverse %v, segments %v", c.Closed, c.Laps, c.Reverse, c.Segments)
}

func (t *trial) setGoal(index int, g throng.Goal) {
	t.goals = slices.Clone(t.goals)
	if index == len(t.goals) {
		t.goals = append(t.goals, g)
	}
	for _, p := range t.particles {
		p.redirected = p.redirected || p.goal == index
	}
	t.goals[index] = g
	t.edit(func(e player) error { return e.SetGoal(index, g) },
		"SetGoal %d: mode %s, nearest %v, remove %v, targets %v, radii %v", index,
		[]string{"closest", "random", "position", "course"}[g.Mode], g.GoNearest, g.RemoveOnArrival, g.Targets[:min(len(g.Targets), 9)], g.Radii[:min(len(g.Radii), 9)])
}

func (t *trial) replaceGoal() {
	g := throng.Goal{GoNearest: t.oneIn(4), RemoveOnArrival: t.oneIn(8)}
	g.Mode = pick(t.dice, throng.ModeClosest, throng.ModeRandom, throng.ModePosition)
	targets := pick(t.dice, 0, 1, 1, 1, 2, 2, 3, 3)
	switch {
	case !t.settings.Path.Invert && !t.settings.Path.Straighten && (t.course != nil && t.oneIn(2) || t.oneIn(30)):
		g.Mode, targets = throng.ModeCourse, 0
	case g.Mode == throng.ModePosition:
		targets = min(targets, 1)
	case g.Mode == throng.ModeRandom && t.oneIn(20):
		targets = 260 // too many for a field each
	}
	for range targets {
		g.Targets, g.Radii = append(g.Targets, t.place()), append(g.Radii, pick(t.dice, 0, 0, 0.5))
	}
	index := t.IntN(min(len(t.goals)+1, 3))
	if t.nextID == 0 && len(t.goals[0].Targets) == 0 && t.goals[0].Mode != throng.ModeCourse {
		index = 0
	}
	t.setGoal(index, g)
}

func (t *trial) moveTarget() {
	index := t.IntN(len(t.goals))
	if g := t.goals[index]; len(g.Targets) > 0 {
		g.Targets = slices.Clone(g.Targets)
		at := &g.Targets[t.IntN(len(g.Targets))]
		*at = pick(t.dice, t.place(), t.near(*at, 0.3))
		t.setGoal(index, g)
	}
}
