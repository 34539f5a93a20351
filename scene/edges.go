package scene

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// An edgeList is the edges that a graph is given, whether or not their ends exist.
type edgeList struct {
	given bool // even if there are none
	edges []throng.Edge
	channels
	bothWays []bool // the edges that a mesh draws in both directions; may be nil
}

func (l *loader) loadEdges(ctx context.Context, s *graphSource, t document.Value) {
	var err error
	switch v := t.Key("edges"); {
	case l.failed():
		return
	case s.ownEdges:
		s.first, s.edges = ownEdges(s.first)
	case v.IsText():
		s.edges, err = l.readEdges(ctx, s, t)
	case v.Given():
		s.edges = s.typedEdges(v)
	}
	l.doc.Fail(err)
	typed := typedChannels(t.Key("edge_channels"), len(s.edges.edges), "edges")
	if s.edges.channels = s.edges.merged(typed.channels); !l.failed() {
		l.doc.Fail(s.edges.direct(s.oneWay))
	}
	if s.oneWay && !s.edges.given {
		l.warn(t.Key("one_way"), "one_way has no effect without edges, since a radius joins both ways")
	}
}

// ownEdges returns a mesh or a map, welded, and its edges.
func ownEdges(g group) (group, edgeList) {
	if len(g.Edges) == 0 {
		return g, edgeList{}
	}
	if g.Format != read.GridMap {
		g = g.weld()
	}
	list := edgeList{true, make([]throng.Edge, len(g.Edges)), channels{columns: g.EdgeColumns, file: g.file}, g.BothWays}
	for i, ends := range g.Edges {
		list.edges[i] = throng.Edge{From: g.ID(int(ends[0])), To: g.ID(int(ends[1]))}
	}
	g.Edges = nil
	return g, list
}

// forEdges makes the reader's messages name the key that is for an edge table.
var forEdges = strings.NewReplacer("columns = {", "edge_columns = {", "columns.", "edge_columns.")

func (l *loader) readEdges(ctx context.Context, s *graphSource, t document.Value) (edgeList, error) {
	file, o := l.file(t.Key("edges")), l.readOptions(t.Key("edge_columns"), read.Limit{})
	l.Inputs, o.SkipEdges = append(l.Inputs, file), false
	table, err := read.Edges(ctx, file, l.reporting(o, file))
	if fault, ok := errors.AsType[*read.Error](err); ok {
		fault.Cause, fault.Mend = forEdges.Replace(fault.Cause), forEdges.Replace(fault.Mend)
	}
	if err != nil {
		return edgeList{}, explainMissing(t.Key("edges"), err)
	}
	list := edgeList{true, make([]throng.Edge, len(table.From)), channels{columns: table.Columns, file: file, line: table.Line}, nil}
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
	for _, ends := range idPairs(v) {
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
			if _, typed := s.first.typed[c.Name]; !typed && strings.Contains(strings.ToLower(c.Name), "id") && slices.Contains(c.Values(), float64(id)) {
				mend = fmt.Sprintf("if the waypoints' column %.60q holds their ids, add columns = { id = %.60q }", c.Name, c.Name)
				break
			}
		}
	}
	return fmt.Errorf("an edge ends at the id %d, which no waypoint has; %s", id, mend)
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

// direct marks the one-way edges, by the channel "directed" or else by the key.
func (e *edgeList) direct(oneWay bool) error {
	directed, err := e.numbers("directed")
	column := e.columns.Find("directed")
	for i := range e.edges {
		e.edges[i].OneWay = oneWay && (e.bothWays == nil || !e.bothWays[i])
		if directed != nil && !column.IsEmpty(i) {
			e.edges[i].OneWay = directed[i] != 0
		}
	}
	return err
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
			costs[i] = g.Points[rowOf(e.From)].Dist(g.Points[rowOf(e.To)])
		}
	}
	g.EdgeChannels[g.CostChannel] = costs
}
