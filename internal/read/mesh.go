package read

import (
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// Weld returns the data with each set of points at one position merged into
// the first of them, which keeps its id and its values. It leaves d as it is.
func (d *Data) Weld() *Data {
	if d.Format == GridMap || d.Streets != nil { // a bridge may have a point right above the road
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
	welded.IDs, welded.lines, welded.Faces = make([]int64, 0, len(rowAt)), nil, slices.Clone(d.Faces)
	for i, face := range d.Faces {
		welded.Faces[i] = make([]int32, len(face))
		for corner, row := range face {
			welded.Faces[i][corner] = newRow[row]
		}
	}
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
	wanted, bothWays := firstOfEachPair(d.Edges, len(d.Points))
	for _, c := range d.EdgeColumns {
		for i, edge := range d.Edges {
			wanted[i] = wanted[i] || !c.IsEmpty(i) && edge[0] != edge[1]
		}
	}
	for i, already := range d.BothWays {
		bothWays[i] = bothWays[i] || already
	}
	d.Edges, d.BothWays, d.EdgeColumns = keep(d.Edges, wanted), keep(bothWays, wanted), d.EdgeColumns.keep(wanted)
}

// firstOfEachPair marks the first edge between each two different points, and
// those of the first edges that a later one runs against.
func firstOfEachPair(edges [][2]int32, points int) (first, bothWays []bool) {
	if len(edges) == 0 {
		return nil, nil
	}
	// Chain the edges by their lower end, in order. Links count from 1.
	head, next := make([]int32, points), make([]int32, len(edges))
	for i, edge := range slices.Backward(edges) {
		low := min(edge[0], edge[1])
		next[i], head[low] = head[low], int32(i+1)
	}
	first, bothWays = make([]bool, len(edges)), make([]bool, len(edges))
	firstTo := make([]int32, points)
	for low, link := range head {
		for ; link != 0; link = next[link-1] {
			edge := edges[link-1]
			high := max(edge[0], edge[1])
			switch earlier := firstTo[high]; {
			case int(high) == low:
			case earlier == 0 || int(min(edges[earlier-1][0], edges[earlier-1][1])) != low:
				first[link-1], firstTo[high] = true, link
			case edges[earlier-1] != edge:
				bothWays[earlier-1] = true
			}
		}
	}
	return first, bothWays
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
