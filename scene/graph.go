package scene

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// noRadius joins only waypoints at one position. A radius of 0 would mean "auto".
const noRadius = math.SmallestNonzeroFloat64

// A graphSource makes the graph of one [[graph]] table at each frame.
type graphSource struct {
	*animation
	edges edgeList
	// ownEdges is set if the edges are those of the waypoint file.
	ownEdges, oneWay bool
	// wanted holds the channels that are in use, by cost.Source.
	wanted [2][]string
	doors  map[int][]door // by frame
}

func graphName(t document.Value, index int) string {
	if index == 0 {
		return t.Key("name").Text("main")
	}
	return t.Key("name").Text(fmt.Sprintf("graph%d", index))
}

// withMainGraph lets a change pick the first graph by its default name.
func (l *loader) withMainGraph(change string) string {
	if key, ok := strings.CutPrefix(change, "graph.main."); ok {
		if tables := l.root.Tables("graph"); len(tables) > 0 && !tables[0].Key("name").Given() {
			return "graph.0." + key
		}
	}
	return change
}

// findGraph takes a name, or an index among the tables. It returns the graph's
// index among those that are on, or -1, and its name.
func (l *loader) findGraph(v document.Value) (index int, name string) {
	tables := l.root.Tables("graph")
	known := make([]string, min(len(tables), throng.MaxGraphs))
	for i := range known {
		known[i] = graphName(tables[i], i)
	}
	var table int
	if v.IsText() {
		table = slices.Index(known, v.Text(""))
	} else {
		table = v.Int(-1, 0, math.MaxInt32)
	}
	if len(known) > 0 && (table < 0 || table >= len(known)) {
		v.Fail("unknown graph %s; use %s", v, choices(known))
	}
	if table < 0 || table >= len(known) {
		return 0, "" // a scene without graphs fails later, in better words
	}
	if !tables[table].On() {
		return -1, known[table]
	}
	for _, t := range tables[:table] {
		if t.On() {
			index++
		}
	}
	return index, known[table]
}

func (l *loader) loadGraphs(ctx context.Context) {
	tables := l.root.Tables("graph")
	if len(tables) > throng.MaxGraphs {
		tables[throng.MaxGraphs].Fail("there are %d graphs, and the limit is %d; merge some", len(tables), throng.MaxGraphs)
	}
	names(tables)
	for i, t := range tables {
		if t.On() && !l.failed() {
			l.loadGraph(ctx, t, graphName(t, i))
		}
	}
	if len(l.Graphs) == 0 {
		l.root.Fail("there are no waypoints; add a [[graph]] table that is on, with a file or points")
	}
}

func (l *loader) loadGraph(ctx context.Context, t document.Value, name string) {
	g := throng.NewGraph(nil)
	g.Name, g.CostChannel = name, t.Key("cost_channel").Text("")
	g.MaxNeighbours = t.Key("max_neighbours").Int(g.MaxNeighbours, 0, maxNeighbours)
	g.ConnectRadius, g.AutoRadius = radiusOf(t.Key("connect_radius"))

	s := &graphSource{oneWay: t.Key("one_way").Bool(false), wanted: l.wantedChannels(g.CostChannel)}
	s.ownEdges = !t.Key("connect_radius").Given() && !t.Key("edges").Given()
	o := l.readOptions(t.Key("columns"), read.MostWaypoints)
	o.SkipEdges, o.Walls = !s.ownEdges, l.Settings.Avoidance != nil
	s.animation = l.loadAnimation(ctx, t, o)
	if len(s.first.Points) == 0 {
		t.Fail("there are no waypoints in graph %q; give it points, or a file that has some", name)
	}
	l.loadEdges(ctx, s, t)
	s.loadDoors()
	if l.failed() {
		return
	}
	l.doc.Fail(s.fill(&g, s.first, s.edges))
	l.doc.Fail(s.rehearse(s.checkChange))
	l.Graphs, l.graphs = append(l.Graphs, g), append(l.graphs, s)
	l.Walls = appendWalls(l.Walls, s.first.Walls)
}

func radiusOf(v document.Value) (radius float64, auto bool) {
	if v.IsText() && strings.EqualFold(v.Text(""), "auto") {
		return 0, true
	}
	if v.IsText() || v.Number(0) < 0 {
		v.Want(`a distance of 0 or more, without quotes, or "auto"`)
	}
	if !v.Given() {
		return 0, false
	}
	return max(v.Number(0), noRadius), false
}

func (l *loader) wantedChannels(costChannel string) (wanted [2][]string) {
	c := l.Settings.Cost
	wanted[cost.Vertex], wanted[cost.Edge] = []string{"tag", c.PenaltyChannel}, []string{costChannel}
	if l.Course != nil {
		wanted[cost.Vertex] = append(wanted[cost.Vertex], "radius")
	}
	for _, m := range c.Modifiers {
		if m.Enabled {
			wanted[m.Source] = append(wanted[m.Source], m.Channel, m.LocalWeight)
		}
	}
	for source := range wanted {
		wanted[source] = slices.DeleteFunc(wanted[source], func(name string) bool { return name == "" })
	}
	return wanted
}

// fill gives a graph the waypoints of a group, and the edges that they have.
func (s *graphSource) fill(g *throng.Graph, waypoints group, edges edgeList) (err error) {
	g.Points, g.IDs = waypoints.Points, waypoints.IDs
	if g.Channels, err = waypoints.byName(s.wanted[cost.Vertex]); err != nil {
		return err
	}
	if len(s.changes)+len(s.files) > 0 {
		edges = edges.among(waypoints)
	}
	if g.EdgeChannels, err = edges.byName(s.wanted[cost.Edge]); err != nil {
		return err
	}
	g.Edges = edges.edges
	fillEmptyCosts(g, waypoints, edges.columns.Find(g.CostChannel))
	if edges.given && len(g.Edges) == 0 && g.ConnectRadius == 0 && !g.AutoRadius {
		g.ConnectRadius = noRadius
	}
	return nil
}
