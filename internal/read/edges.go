package read

import "context"

// An EdgeTable is a file of edges between ids, repeats and loops included.
type EdgeTable struct {
	From, To []int64
	// Columns holds the other values, "directed" among them: see [Columns.OneWay].
	Columns Columns
	// Warnings tell of what was left out.
	Warnings []string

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
	if d.Format == GeoJSON || d.Streets != nil {
		return nil, fault(path, 0, "give it as the graph's file, with no edges", "a street file has its own waypoints")
	}
	t := &EdgeTable{Columns: d.EdgeColumns, Warnings: d.Warnings}
	for _, edge := range d.Edges {
		t.From, t.To = append(t.From, d.ID(int(edge[0]))), append(t.To, d.ID(int(edge[1])))
	}
	return t, nil
}

// Line returns the line that an edge is on, or 0 if that is not known.
func (t *EdgeTable) Line(row int) int { return t.lines.of(row) }
