package scene

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/label"
	"github.com/throng-sim/throng/internal/read"
	"github.com/throng-sim/throng/internal/slice"
)

// An edgeList is the edges that a graph is given, whether or not their ends exist.
type edgeList struct {
	given bool // even if there are none
	edges []throng.Edge
	channels
	bothWays []bool        // the edges that a mesh draws in both directions; may be nil
	streets  *read.Streets // nil unless they are a street file's
	faces    [][]int64     // nil unless a mesh's were read
}

func (l *loader) loadEdges(ctx context.Context, s *graphSource, t document.Value) {
	var err error
	switch v := t.Key("edges"); {
	case l.failed():
		return
	case s.ownEdges || s.order != unordered:
		s.first, s.edges = s.impliedEdges(s.first)
	case v.IsText():
		s.edges, err = l.readEdges(ctx, s, t)
	case v.Given():
		s.edges = s.typedEdges(v)
	}
	l.doc.Fail(err)
	typed := typedChannels(t.Key("edge_channels"), len(s.edges.edges), "edges", nil)
	s.edges.channels = s.edges.merged(typed.channels)
	for _, key := range []string{"direction_channel", "shape_channel", "speed_channel", "lanes_channel"} {
		if v := t.Key(key); v.Text("") != "" {
			channelUse{v, cost.Edge, v.Text("")}.checkColumn(s)
		}
	}
	if !l.failed() {
		l.doc.Fail(s.direct(&s.edges))
	}
	if s.oneWay && !s.edges.given {
		l.warn(t.Key("one_way"), "one_way has no effect without edges, since a radius joins both ways")
	}
}

// impliedEdges returns the edges that come with the waypoints: those of their order,
// or their file's own. It also returns the waypoints, welded if they are a mesh.
func (s *graphSource) impliedEdges(g group) (group, edgeList) {
	if s.order != unordered {
		return g, edgesInOrder(g, s.order)
	}
	if len(g.Edges) == 0 {
		return g, edgeList{}
	}
	if g.Format != read.GridMap {
		g = g.weld()
	}
	list := edgeList{true, make([]throng.Edge, len(g.Edges)), channels{columns: g.EdgeColumns, file: g.file}, g.BothWays, g.Streets, facesByID(g)}
	for i, ends := range g.Edges {
		list.edges[i] = throng.Edge{From: g.ID(int(ends[0])), To: g.ID(int(ends[1]))}
	}
	g.Edges = nil
	return g, list
}

// forEdges makes the reader's messages name the key that is for an edge table.
var forEdges = strings.NewReplacer("columns = {", "edge_columns = {", "columns.", "edge_columns.")

func (l *loader) readEdges(ctx context.Context, s *graphSource, t document.Value) (edgeList, error) {
	file, o := l.file(t.Key("edges")), l.readOptions(t.Key("edge_columns"), read.Limit{}, l.Labels.waypoints)
	l.Inputs, o.SkipEdges = append(l.Inputs, file), false
	table, err := read.Edges(ctx, file, l.reporting(o, file))
	if fault, ok := errors.AsType[*read.Error](err); ok {
		fault.Cause, fault.Mend = forEdges.Replace(fault.Cause), forEdges.Replace(fault.Mend)
	}
	if err != nil {
		return edgeList{}, explainMissing(t.Key("edges"), err)
	}
	list := edgeList{true, make([]throng.Edge, len(table.From)), channels{columns: table.Columns, file: file, line: table.Line}, nil, nil, nil}
	l.Warnings = append(l.Warnings, table.Warnings...)
	for i, from := range table.From {
		list.edges[i] = throng.Edge{From: from, To: table.To[i]}
	}
	if row, id := s.strayEdge(list.edges); row >= 0 {
		err = list.errorAt(&read.Column{}, row, "%w", s.noSuchEnd(id))
	}
	return list, err
}

func (s *graphSource) typedEdges(v document.Value) edgeList {
	list := edgeList{given: true}
	for _, ends := range idPairs(s.options.Labels, v) {
		list.edges = append(list.edges, throng.Edge{From: ends[0], To: ends[1]})
	}
	if row, id := s.strayEdge(list.edges); row >= 0 {
		v.Item(row).Blame(s.noSuchEnd(id))
	}
	return list
}

func (s *graphSource) noSuchEnd(id int64) error {
	mend := "correct or remove the edge"
	if s.first.IDs == nil {
		mend += " (without an id channel, ids count from 0)"
		for _, c := range s.first.columns {
			if _, typed := s.first.typed[c.Name]; !typed && mayHoldID(&c, id, s.options.Labels) {
				mend = fmt.Sprintf("if the waypoints' column %.60q holds their ids, add columns = { id = %.60q }", c.Name, c.Name)
				break
			}
		}
	}
	return fmt.Errorf("an edge ends at the id %d, which no waypoint has; %s", id, mend)
}

// mayHoldID reports whether a waypoints' column has the name of ids, and one id among its cells.
func mayHoldID(c *read.Column, id int64, labels *label.Set) bool {
	name := strings.ToLower(c.Name)
	if text, isLabel := labels.Label(id); isLabel && slices.Contains(c.Text, text) {
		return true
	}
	return (strings.Contains(name, "id") || name == "node") && slices.Contains(c.Values(), float64(id))
}

// strayEdge returns the first edge with an end that no frame has, or -1. Of a
// sequence that cannot be known.
func (s *graphSource) strayEdge(edges []throng.Edge) (row int, id int64) {
	if len(s.files) > 0 {
		return -1, 0
	}
	rowOf, later := s.first.rows(), map[int64]bool{}
	for _, c := range s.changes {
		moved := read.Data{IDs: c.patch.ids}
		for row := range c.points {
			later[moved.ID(row)] = true
		}
	}
	for row, e := range edges {
		for _, end := range [2]int64{e.From, e.To} {
			if rowOf(end) < 0 && !later[end] {
				return row, end
			}
		}
	}
	return -1, 0
}

// among returns the edges that have both ends in a group.
func (e edgeList) among(waypoints group) edgeList {
	rowOf, kept := waypoints.rows(), make([]int, 0, len(e.edges))
	for i, edge := range e.edges {
		if rowOf(edge.From) >= 0 && rowOf(edge.To) >= 0 {
			kept = append(kept, i)
		}
	}
	if len(kept) < len(e.edges) {
		e.edges, e.columns, e.line = read.Pick(e.edges, kept), e.columns.Pick(kept), nil
		e.bothWays = read.Pick(e.bothWays, kept)
		if e.streets != nil {
			e.streets = &read.Streets{Lines: read.Pick(e.streets.Lines, kept), Directions: read.Pick(e.streets.Directions, kept)}
		}
	}
	return e
}

// fillEmptyCosts makes an edge with an empty cell in the cost channel cost its
// length, not nothing.
func fillEmptyCosts(g *throng.Graph, waypoints group, column *read.Column) {
	if g.CostChannel == "" || column == nil || column.Empty == nil {
		return
	}
	rowOf, costs := waypoints.rows(), slices.Clone(g.EdgeChannels[g.CostChannel])
	for i, e := range g.Edges {
		if column.IsEmpty(i) {
			costs[i] = polylineLength(slices.Concat([]throng.Vec{g.Points[rowOf(e.From)]}, slice.At(g.Shapes, i, nil), []throng.Vec{g.Points[rowOf(e.To)]}))
		}
	}
	g.EdgeChannels[g.CostChannel] = costs
}
