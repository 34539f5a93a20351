package read

import "context"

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
