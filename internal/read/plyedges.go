package read

import (
	"math"
	"slices"
	"strings"
)

func (p *plyReader) readEdges(e *plyElement) error {
	h := newHeader(e.scalars(), nil, edges)
	from, to := slices.Index(h.roles, roleFrom), slices.Index(h.roles, roleTo)
	if h.lists() != edges && slices.ContainsFunc(e.properties, isCornerList) {
		return p.readFaces(e)
	} else if h.lists() != edges {
		h.fail("name them vertex1 and vertex2", "an edge's ends were not recognised among %s", listed(h.names))
	}
	if err := h.check(p.name, e.line); err != nil {
		return err
	}
	d := &p.data
	d.Edges = make([][2]int32, e.count)
	var fill func([][]float64, int)
	d.EdgeColumns, fill = p.channels(e, h)
	return p.each(e, nil, func(columns [][]float64, row int) error {
		for end, column := range [2][]float64{columns[from], columns[to]} {
			for i, vertex := range column {
				if !p.isVertex(vertex) {
					return p.noVertex(e, vertex, i)
				}
				d.Edges[row+i][end] = int32(vertex)
			}
		}
		fill(columns, row)
		return nil
	})
}

func isCornerList(p plyProperty) bool {
	return p.length != 0 && (strings.EqualFold(p.name, "vertex_indices") || strings.EqualFold(p.name, "vertex_index"))
}

func (p *plyReader) readFaces(e *plyElement) error {
	list := slices.IndexFunc(e.properties, isCornerList)
	if list < 0 {
		list = slices.IndexFunc(e.properties, func(p plyProperty) bool { return p.length != 0 && p.value < plyFloat32 })
	}
	if list >= 0 && !p.SkipEdges { // room for triangles, if the file is long enough to list them
		p.sides = slices.Grow(p.sides, int(min(3*e.count, p.size/4)))
	}
	var corners []int32
	return p.each(e, func(property *plyProperty, values []float64, record int) error {
		if list < 0 || property != &e.properties[list] || p.SkipEdges && !p.Faces {
			return nil
		}
		corners = corners[:0]
		for _, vertex := range values {
			if !p.isVertex(vertex) {
				return p.noVertex(e, vertex, record)
			}
			corners = append(corners, int32(vertex))
		}
		if p.Faces && e.name == "face" {
			p.data.Faces = append(p.data.Faces, slices.Clone(corners))
		}
		if p.SkipEdges {
			return nil
		}
		if p.sides = addSides(p.sides, corners, e.name == "face"); len(p.sides)/2 > MostEdges.Most {
			return MostEdges.exceeded(p.name, e.line)
		}
		return nil
	}, func([][]float64, int) error { return nil })
}

func (p *plyReader) isVertex(v float64) bool {
	return v >= 0 && v < float64(p.vertices) && v == math.Trunc(v)
}

func (p *plyReader) noVertex(e *plyElement, vertex float64, record int) error {
	return fault(p.name, p.body.line(record), "vertices count from 0; "+copyAgain,
		"element %s refers to vertex %.0f, but there are %d", shown(e.name), vertex, p.vertices)
}
