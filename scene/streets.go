package scene

import (
	"context"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// An order says whether a graph's waypoints are joined as their rows come.
type order int

const (
	unordered order = iota
	openLine
	closedLine
)

func orderOf(t document.Value) order {
	if v := t.Key("in_order"); v.Given() {
		t.Exclude("in_order", "edges", "floor")
		return openLine + order(v.Choice("open", "closed"))
	}
	return unordered
}

// edgesInOrder joins each waypoint to the next.
func edgesInOrder(g group, o order) edgeList {
	list, count := edgeList{given: true}, len(g.Points)
	for row := range count {
		if row+1 < count || o == closedLine && count > 2 {
			list.edges = append(list.edges, throng.Edge{From: g.ID(row), To: g.ID((row + 1) % count)})
		}
	}
	return list
}

// usesOwnEdges reports whether a graph's edges are those of its waypoints' file. A
// radius adds to a street file's, and replaces a mesh's.
func (l *loader) usesOwnEdges(ctx context.Context, t document.Value) bool {
	return !t.Key("edges").Given() && !t.Key("in_order").Given() && (!t.Key("connect_radius").Given() || l.hasStreets(ctx, t))
}

// graphOptions returns the options for reading a graph's waypoints.
func (l *loader) graphOptions(ctx context.Context, t document.Value) read.Options {
	o := l.readOptions(t.Key("columns"), read.MostWaypoints, l.Labels.waypoints)
	o.SkipEdges, o.Walls = !l.usesOwnEdges(ctx, t), l.Settings.Avoidance != nil || l.Settings.Path.Straighten || l.keepWalls
	o.Faces = l.Scatter.Ground || t.Key("surface").Bool(false)
	o.Ways = read.Ways(t.Key("ways").Choice("all", "walk", "drive"))
	o.SkipMissing = t.Key("missing_nodes").Choice("refuse", "skip") == 1
	o.Wanted = append([]string{t.Key("direction_channel").Text("")}, l.wantedChannels(t)[cost.Edge]...)
	return o
}

// checkStreetKeys refuses the keys for street files on any other graph.
func checkStreetKeys(t document.Value, g group) {
	for _, key := range []string{"ways", "missing_nodes"} {
		if v := t.Key(key); v.Given() && g.Streets == nil {
			v.Fail("%s is for a file of OpenStreetMap ways or GeoJSON lines; remove it", key)
		}
	}
}

// shareCosts shares a line's cost among its edges by their lengths. Each has the
// whole line's properties, and would otherwise pay for all of it.
func shareCosts(g *throng.Graph, waypoints group, edges edgeList) {
	costs := slices.Clone(g.EdgeChannels[g.CostChannel])
	if edges.streets == nil || costs == nil {
		return
	}
	lines, lengths := edges.streets.Lines, straightLengths(g.Edges, waypoints)
	totals := map[int]float64{}
	for i, line := range lines {
		totals[line] += lengths[i]
	}
	for i, line := range lines {
		if totals[line] > 0 {
			costs[i] *= lengths[i] / totals[line]
		}
	}
	g.EdgeChannels[g.CostChannel] = costs
}

// straightLengths returns the distance between each edge's ends, which must exist.
func straightLengths(edges []throng.Edge, waypoints group) []float64 {
	rowOf, lengths := waypoints.rows(), make([]float64, len(edges))
	for i, e := range edges {
		lengths[i] = waypoints.Points[rowOf(e.From)].Dist(waypoints.Points[rowOf(e.To)])
	}
	return lengths
}
