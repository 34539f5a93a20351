package scene

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// A column has no effect until a key names it, so that old scenes keep their meaning.
// These warnings name the key where a column seems meant to have one.

func (l *loader) warnOfEdges(t document.Value, s *graphSource, g *throng.Graph) {
	l.warnOfDirections(t, s.edges)
	l.warnOfCosts(t, s, g)
	if g.LanesChannel != "" && l.Settings.Travel.JamDensity == 0 {
		l.warn(t.Key("lanes_channel"), "lanes_channel has no effect without a jam_density in [travel]")
	}
	if g.Edges == nil && !t.Key("connect_radius").Given() || g.AutoRadius && len(g.Edges) == 0 {
		if gap := openRing(g.Points); gap >= 0 {
			l.warn(t, `the waypoints form a ring in the order of their rows, which the automatic radius may leave open after row %d; join them with in_order = "closed" (or "open")`, gap)
		}
	}
}

func (l *loader) warnOfDirections(t document.Value, edges edgeList) {
	directed, oneWay := edges.columns.Find("directed"), t.Key("one_way")
	if key := t.Key("direction_channel"); key.Given() {
		directed = edges.columns.Find(key.Text(""))
	}
	switch {
	case t.Key("ways").Given(), directed != nil && (directed.Empty == nil || slices.Contains(directed.Empty, false)):
		return
	case directed != nil && !oneWay.Given():
		l.warn(t, `the column %q is wholly empty, so every edge goes both ways; set one_way = true if each row is one direction, or one_way = false`, directed.Name)
	}
	for _, c := range edges.columns {
		if c.LooksLikeDirections() && (!oneWay.Given() || oneWay.Bool(false) && !edges.agreeWith(&c)) {
			l.warn(t, "the edges' column %.60q looks like a direction but is not used; set direction_channel = %.60q, or one_way = false to ignore it", c.Name, c.Name)
		}
	}
}

// agreeWith reports whether edges that are all one-way can be travelled as a column
// of directions says: a two-way street then has a row each way.
func (e edgeList) agreeWith(column *read.Column) bool {
	directions, _ := column.Directions()
	given := make(map[throng.Edge]bool, len(e.edges))
	for _, edge := range e.edges {
		given[edge] = true
	}
	for i, edge := range e.edges {
		if edge.From, edge.To = edge.To, edge.From; directions[i] == read.Backwards || directions[i] == read.BothWays && !given[edge] {
			return false
		}
	}
	return true
}

func (l *loader) warnOfCosts(t document.Value, s *graphSource, g *throng.Graph) {
	key, edges := t.Key("cost_channel"), s.edges
	switch column := edges.columns.Find(g.CostChannel); {
	case g.CostChannel == "":
		l.warnOfLengths(t, s)
	case column == nil && g.CostChannel == "length":
		l.warn(key, `the edges have no column "length", so cost_channel falls back on the distance; name their column, or remove the key`)
	case column != nil && column.Empty != nil:
		empty := len(slices.DeleteFunc(slices.Clone(column.Empty), func(empty bool) bool { return !empty }))
		l.warn(key, "cost_channel %.60q is empty for %d of the %d edges, which cost their length; fill it in", g.CostChannel, empty, column.Len())
	}
}

// warnOfLengths tells of a column that makes the edges over 1% longer or shorter than they are drawn.
func (l *loader) warnOfLengths(t document.Value, s *graphSource) {
	if s.edges.streets != nil || s.shapeChannel != "" {
		return
	}
	if i := slices.IndexFunc(s.edges.columns, func(c read.Column) bool { return c.LooksLikeShapes() }); i >= 0 {
		name := s.edges.columns[i].Name
		l.warn(t, "the edges' column %.60q holds their shapes but is not used, so they are straight; set shape_channel = %.60q", name, name)
	}
	for i, c := range s.edges.columns {
		if !c.LooksLikeLengths() || slices.ContainsFunc(l.uses, func(u channelUse) bool { return s.edges.columns.Find(u.name) == &s.edges.columns[i] }) {
			continue
		}
		edges := s.edges.among(s.first)
		given, total, differ := edges.columns[i].Values(), 0.0, 0.0
		for row, straight := range straightLengths(edges.edges, s.first) {
			if !edges.columns[i].IsEmpty(row) {
				total, differ = total+straight, differ+math.Abs(given[row]-straight)
			}
		}
		if differ > 0.01*total {
			l.warn(t, "the edges' column %.60q disagrees with the straight lines but is not used, so routes may not be the shortest; set cost_channel = %.60q", c.Name, c.Name)
		}
	}
}

// openRing returns the row after which a smooth ring of points has its one longest
// gap, or -1. The least radius that joins all the points is too short for that gap.
func openRing(points []throng.Vec) int {
	count := len(points)
	if count < 6 {
		return -1
	}
	step := func(row int) throng.Vec { return points[(row+1)%count].Sub(points[row%count]) }
	var widest int
	var longest, second, total float64
	for row := range count {
		gap := step(row).Len()
		if gap == 0 {
			continue // a track often ends with its first point again
		}
		// Rows of a grid or a cloud double back on themselves; a track does not.
		if step(row).Dot(step(row+1)) < -0.5*gap*step(row+1).Len() {
			return -1
		}
		if total += gap; gap > longest {
			widest, longest, gap = row, gap, longest
		}
		second = max(second, gap)
	}
	if longest > second*(1+1e-9) && longest < 2*second && longest < 4*total/float64(count) {
		return widest
	}
	return -1
}
