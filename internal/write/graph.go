package write

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A Graph is waypoints and the edges between them.
type Graph struct {
	Name   string
	Points []spatial.Vec
	// IDs is nil if the ids are the rows.
	IDs []int64
	// Edges holds rows of Points: a two-way edge once, a one-way edge from its start.
	Edges [][2]int32
	// OneWay marks the one-way edges. It may be nil.
	OneWay []bool
}

// GraphOBJ writes each graph as an object, with a line for each edge.
func GraphOBJ(w io.Writer, graphs ...Graph) error {
	p := NewPolylines(w)
	for _, g := range graphs {
		p.out.add("o " + identifier(g.Name) + "\n")
		p.addVertices(g.Points)
		for _, edge := range g.Edges {
			p.out.add("l")
			p.addIndex(p.vertices + int64(edge[0]))
			p.addIndex(p.vertices + int64(edge[1]))
			p.out.add("\n")
			p.out.spill()
		}
		p.vertices += int64(len(g.Points))
	}
	return p.Flush()
}

// GraphPLY writes the graphs as binary PLY, with vertex and edge elements.
// Vertices have an id and, if there are several graphs, their graph's index.
// Edges have the property "directed" if any is one-way.
func GraphPLY(w io.Writer, graphs ...Graph) error {
	vertices, edges, anyOneWay := 0, 0, false
	position, id := plyFloat, plyInt
	out := buffer{w: w, bytes: []byte(plyStart)}
	for i, g := range graphs {
		vertices, edges, anyOneWay = vertices+len(g.Points), edges+len(g.Edges), anyOneWay || slices.Contains(g.OneWay, true)
		if slices.ContainsFunc(g.Points, func(p spatial.Vec) bool { return !fitFloat32([]float64{p.X, p.Y, p.Z}) }) {
			position = plyDouble
		}
		if !fitInt32(g.IDs) {
			id = plyDouble
		}
		out.bytes = fmt.Appendf(out.bytes, "comment graph %d %s\n", i, plyComment(g.Name))
	}
	out.bytes = fmt.Appendf(out.bytes, "element vertex %d\nproperty %[2]s x\nproperty %[2]s y\nproperty %[2]s z\n", vertices, position)
	if len(graphs) > 1 { // ids may then repeat, so they go by another name
		out.add("property " + string(id) + " waypoint\nproperty int graph\n")
	} else {
		out.add("property " + string(id) + " id\n")
	}
	out.bytes = fmt.Appendf(out.bytes, "element edge %d\nproperty int vertex1\nproperty int vertex2\n", edges)
	if anyOneWay {
		out.add("property uchar directed\n")
	}
	out.add("end_header\n")
	for i, g := range graphs {
		for row, p := range g.Points {
			out.addBinary(position, p.X, p.Y, p.Z)
			if g.IDs != nil {
				out.addBinary(id, float64(g.IDs[row]))
			} else {
				out.addBinary(id, float64(row))
			}
			if len(graphs) > 1 {
				out.addBinary(plyInt, float64(i))
			}
			out.spill()
		}
	}
	first := 0.0
	for _, g := range graphs {
		for i, edge := range g.Edges {
			out.addBinary(plyInt, first+float64(edge[0]), first+float64(edge[1]))
			if g.OneWay != nil && g.OneWay[i] {
				out.add("\x01")
			} else if anyOneWay {
				out.add("\x00")
			}
			out.spill()
		}
		first += float64(len(g.Points))
	}
	return out.flush()
}

func (b *buffer) addBinary(t plyType, values ...float64) {
	for _, v := range values {
		switch t {
		case plyInt:
			b.bytes = binary.LittleEndian.AppendUint32(b.bytes, uint32(int32(v)))
		case plyFloat:
			b.bytes = binary.LittleEndian.AppendUint32(b.bytes, math.Float32bits(float32(v)))
		default:
			b.bytes = binary.LittleEndian.AppendUint64(b.bytes, math.Float64bits(v))
		}
	}
}
