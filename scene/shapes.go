package scene

import (
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/read"
)

// fillShapes gives a graph's edges the shapes in the shape channel, if there is one.
func (s *graphSource) fillShapes(g *throng.Graph, waypoints group, edges edgeList) error {
	column := edges.columns.Find(s.shapeChannel)
	if g.Shapes = nil; s.shapeChannel == "" || column == nil {
		return nil
	}
	rowOf := waypoints.rows()
	g.Shapes = make([][]throng.Vec, len(g.Edges))
	for i, e := range g.Edges {
		if column.IsEmpty(i) || column.Text != nil && column.Text[i] == "" {
			continue
		}
		cell := shownCell(column, i)
		if column.Text != nil {
			cell = column.Text[i]
		}
		line, hasHeights, err := read.Shape(cell)
		if err != nil {
			return edges.errorAt(column, i, "the shape %.60q %w", cell, err)
		}
		for j := 0; s.projection != nil && j < len(line); j++ {
			if err := geo.Check(line[j]); err != nil {
				return edges.errorAt(column, i, "in the shape, %w", err)
			}
			line[j] = s.projection.Metres(line[j])
		}
		var fits bool
		if g.Shapes[i], fits = fitShape(line, hasHeights, waypoints.Points[rowOf(e.From)], waypoints.Points[rowOf(e.To)]); !fits {
			return edges.errorAt(column, i, "the shape %.60q is nowhere near its edge's ends; give it in the same coordinates as the waypoints", cell)
		}
	}
	return nil
}

// fitShape returns the bends of a line between two waypoints, whichever way round it was drawn.
// A line without heights climbs evenly from the one to the other.
func fitShape(line []throng.Vec, hasHeights bool, from, to throng.Vec) (bends []throng.Vec, fits bool) {
	if len(line) == 0 {
		return nil, true
	}
	apart := func(a, b throng.Vec) float64 {
		if !hasHeights {
			a.Z = b.Z
		}
		return a.Dist(b)
	}
	first, last := line[0], line[len(line)-1]
	gaps, gapsBackwards := apart(first, from)+apart(last, to), apart(first, to)+apart(last, from)
	if gapsBackwards < gaps {
		slices.Reverse(line)
	}
	length := polylineLength(line)
	for i, covered := 0, 0.0; !hasHeights && length > 0 && i < len(line); i++ {
		covered += apart(line[i], line[max(i-1, 0)])
		line[i].Z = from.Lerp(to, covered/length).Z
	}
	// Ends that are the waypoints are no bends. Ends that are a little off them are.
	if apart(line[0], from) == 0 {
		line = line[1:]
	}
	if len(line) > 0 && apart(line[len(line)-1], to) == 0 {
		line = line[:len(line)-1]
	}
	return line, min(gaps, gapsBackwards) <= 100*(length+from.Dist(to))
}

func polylineLength(line []throng.Vec) (length float64) {
	for i := 1; i < len(line); i++ {
		length += line[i].Dist(line[i-1])
	}
	return length
}

// fillFactors checks a channel that multiplies something, and makes its empty cells 1.
func fillFactors(g *throng.Graph, edges edgeList, channel string) error {
	column := edges.columns.Find(channel)
	if channel == "" || column == nil {
		return nil
	}
	factors := slices.Clone(g.EdgeChannels[channel])
	for row, factor := range factors {
		if column.IsEmpty(row) {
			factors[row] = 1
		} else if factor < 1/maxScale || factor > maxScale {
			return edges.errorAt(column, row, "%s is %v; give a factor above 0, or close the edge", channel, factor)
		}
	}
	g.EdgeChannels[channel] = factors
	return nil
}
