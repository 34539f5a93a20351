package scene

import (
	"cmp"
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

// zeroRadius joins only waypoints at one position. To the engine, 0 means none was given.
const zeroRadius = math.SmallestNonzeroFloat64

// longestRadius spans all coordinates.
const longestRadius = 10 * maxCoordinate

// A graphSource makes the graph of one [[graph]] table at each frame.
type graphSource struct {
	*animation
	edges edgeList
	// ownEdges is set if the edges are those of the waypoint file.
	ownEdges, oneWay               bool
	order                          order
	directionChannel, shapeChannel string
	// wanted holds the channels that are in use, by cost.Source.
	wanted [2][]string
	doors  map[int][]door // by frame
	// triangles are those of the first file, if it is a mesh and particles are to be scattered on it.
	triangles [][3]throng.Vec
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
	for _, use := range l.uses {
		use.check(l.graphs...)
	}
}

func (l *loader) loadGraph(ctx context.Context, t document.Value, name string) {
	g := throng.NewGraph(nil)
	g.Name, g.CostChannel = name, t.Key("cost_channel").Text("")
	g.SpeedChannel, g.LanesChannel = t.Key("speed_channel").Text(""), t.Key("lanes_channel").Text("")
	g.MaxNeighbours = t.Key("max_neighbours").Int(g.MaxNeighbours, 0, maxNeighbours)
	g.ConnectRadius, g.AutoRadius = radiusOf(t.Key("connect_radius"))

	s := &graphSource{oneWay: t.Key("one_way").Bool(false), wanted: l.wantedChannels(t), order: orderOf(t)}
	s.directionChannel, s.shapeChannel = t.Key("direction_channel").Text(""), t.Key("shape_channel").Text("")
	s.ownEdges = l.usesOwnEdges(ctx, t)
	t.Exclude("file", "points", "floor")
	s.animation = l.loadAnimation(ctx, t, l.graphOptions(ctx, t))
	s.triangles = trianglesOf(s.first.Data)
	g.Floor = l.loadFloor(ctx, s, t)
	if len(s.first.Points) == 0 {
		t.Fail("there are no waypoints in graph %q; give it points, or a file that has some", name)
	}
	checkStreetKeys(t, s.first)
	l.loadEdges(ctx, s, t)
	l.loadSurface(t, s, &g)
	l.wantOutput(s)
	s.loadDoors()
	if g.CostChannel != "" {
		channelUse{t.Key("cost_channel"), cost.Edge, g.CostChannel}.check(s)
	}
	if l.failed() {
		return
	}
	l.doc.Fail(s.fill(&g, s.first, s.edges))
	l.doc.Fail(s.rehearse(s.checkChange))
	if !l.failed() {
		l.warnOfEdges(t, s, &g)
	}
	l.checkUp(t.Key("file"), s.first)
	l.Graphs, l.graphs = append(l.Graphs, g), append(l.graphs, s)
	l.Walls = appendWalls(l.Walls, s.first.Walls)
}

// checkUp warns of an OBJ file that lies flat across y, as Blender saves the ground.
func (l *loader) checkUp(file document.Value, g group) {
	if g.Format != read.OBJ || l.root.Key("up").Given() {
		return
	}
	b := boxOf(g.Points)
	if size := b.hi.Sub(b.lo); 4*size.Y < min(size.X, size.Z) {
		l.warn(file, `the waypoints lie flat across y, but z is up; put up = "y" (or "z") at the top of the scene`)
	}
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
	return min(max(v.Number(0), zeroRadius), longestRadius), false
}

// fill gives a graph the waypoints of a group, and the edges that they have.
func (s *graphSource) fill(g *throng.Graph, waypoints group, edges edgeList) (err error) {
	g.Points, g.IDs = waypoints.Points, waypoints.IDs
	if g.Channels, err = s.waypointChannels(waypoints); err != nil {
		return err
	}
	if _, err = edges.within(g.CostChannel, 0, math.Inf(1)); err != nil {
		return err
	}
	if len(s.changes)+len(s.files) > 0 {
		edges = edges.among(waypoints)
		edges.faces = facesAmong(edges.faces, waypoints)
	}
	if g.Surface {
		g.Faces = edges.faces
	}
	if g.EdgeChannels, err = edges.byName(s.wanted[cost.Edge]); err != nil {
		return err
	}
	if g.Edges = edges.edges; edges.given && g.Edges == nil {
		g.Edges = []throng.Edge{} // nil would ask for the automatic radius
	}
	if err = cmp.Or(s.fillShapes(g, waypoints, edges), fillFactors(g, edges, g.SpeedChannel), fillFactors(g, edges, g.LanesChannel)); err != nil {
		return err
	}
	shareCosts(g, waypoints, edges)
	fillEmptyCosts(g, waypoints, edges.columns.Find(g.CostChannel))
	return nil
}

func (s *graphSource) waypointChannels(waypoints group) (map[string][]float64, error) {
	found, err := waypoints.byName(s.wanted[cost.Vertex])
	if err != nil {
		return nil, err
	}
	return found, waypoints.checkTags(found["tag"])
}
