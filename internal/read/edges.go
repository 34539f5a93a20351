package read

import (
	"context"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// An EdgeTable is a file of edges between ids, repeats and loops included.
type EdgeTable struct {
	From, To []int64
	// Columns holds the other values, "directed" among them: see [Columns.OneWay].
	Columns Columns

	file  string
	lines lineIndex
}

// Edges reads a table of edges, or the edges of a mesh or a map.
func Edges(ctx context.Context, path string, options Options) (*EdgeTable, error) {
	options.SkipEdges = false
	d, err := load(ctx, path, options, edges)
	if err != nil {
		return nil, err
	}
	if d.table != nil {
		return d.table, nil
	}
	t := &EdgeTable{Columns: d.EdgeColumns, file: path}
	for _, edge := range d.Edges {
		t.From, t.To = append(t.From, d.ID(int(edge[0]))), append(t.To, d.ID(int(edge[1])))
	}
	return t, nil
}

// Line returns the line that an edge is on, or 0 if that is not known.
func (t *EdgeTable) Line(row int) int { return t.lines.of(row) }

// Rows returns each edge's ends as rows among count points with the given ids,
// which are nil if the ids are the rows. An unknown id is an error.
func (t *EdgeTable) Rows(ids []int64, count int) ([][2]int32, error) {
	rowOf := make(map[int64]int32, len(ids))
	for row, id := range ids {
		rowOf[id] = int32(row)
	}
	rows := make([][2]int32, len(t.From))
	for i := range rows {
		for end, id := range [2]int64{t.From[i], t.To[i]} {
			row, known := int32(id), id < int64(count)
			mend := "the waypoints have no id column, so their ids are their rows, from 0"
			if ids != nil {
				row, known = rowOf[id]
				mend = "add that waypoint or remove the edge"
			}
			if !known {
				return nil, fault(t.file, t.Line(i), mend, "no waypoint has the id %d", id)
			}
			rows[i][end] = row
		}
	}
	return rows, nil
}

// Weld returns the data with each set of points at one position merged into
// the first of them, which keeps its id and its values. It leaves d as it is.
func (d *Data) Weld() *Data {
	if d.Format == GridMap {
		return d
	}
	rowAt := make(map[spatial.Vec]int32, len(d.Points))
	newRow, isFirst := make([]int32, len(d.Points)), make([]bool, len(d.Points))
	for i, p := range d.Points {
		row, seen := rowAt[p]
		if !seen {
			row = int32(len(rowAt))
			rowAt[p] = row
		}
		newRow[i], isFirst[i] = row, !seen
	}
	if len(rowAt) == len(d.Points) {
		return d
	}
	welded := *d
	welded.Points, welded.Columns = keep(d.Points, isFirst), d.Columns.keep(isFirst)
	welded.IDs, welded.lines = make([]int64, 0, len(rowAt)), nil
	for i, first := range isFirst {
		if first {
			welded.lines.add(len(welded.IDs), d.Line(i))
			welded.IDs = append(welded.IDs, d.ID(i))
		}
	}
	welded.Edges = slices.Clone(d.Edges)
	for i, edge := range d.Edges {
		welded.Edges[i] = [2]int32{newRow[edge[0]], newRow[edge[1]]}
	}
	welded.dropRepeatedEdges()
	return &welded
}

// dropRepeatedEdges removes loops, and repeats that have no values of their own.
func (d *Data) dropRepeatedEdges() {
	wanted := firstOfEachPair(d.Edges, len(d.Points))
	for _, c := range d.EdgeColumns {
		for i, edge := range d.Edges {
			wanted[i] = wanted[i] || !c.IsEmpty(i) && edge[0] != edge[1]
		}
	}
	d.Edges, d.EdgeColumns = keep(d.Edges, wanted), d.EdgeColumns.keep(wanted)
}

// firstOfEachPair marks the first edge between each two different points.
func firstOfEachPair(edges [][2]int32, points int) []bool {
	if len(edges) == 0 {
		return nil
	}
	// Chain the edges by their lower end, in order. Links count from 1.
	head, next := make([]int32, points), make([]int32, len(edges))
	for i, edge := range slices.Backward(edges) {
		low := min(edge[0], edge[1])
		next[i], head[low] = head[low], int32(i+1)
	}
	first, joinedTo := make([]bool, len(edges)), make([]int32, points)
	for low, link := range head {
		joinedTo[low] = int32(low + 1)
		for ; link != 0; link = next[link-1] {
			high := max(edges[link-1][0], edges[link-1][1])
			first[link-1], joinedTo[high] = joinedTo[high] != int32(low+1), int32(low+1)
		}
	}
	return first
}

// addSides appends the edges along a polyline, or round a face.
func addSides(edges [][2]int32, corners []int32, closed bool) [][2]int32 {
	for i := 1; i < len(corners); i++ {
		edges = append(edges, [2]int32{corners[i-1], corners[i]})
	}
	if closed && len(corners) > 2 {
		edges = append(edges, [2]int32{corners[len(corners)-1], corners[0]})
	}
	return edges
}
