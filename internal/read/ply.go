package read

import (
	"bufio"
	"slices"

	"github.com/throng-sim/throng/internal/text"
)

// A plyBody reads the records of elements, as text or binary.
type plyBody interface {
	// records reads len(columns[0]) records' single values into columns, and
	// passes each list to visit, which may be nil.
	records(e *plyElement, n int, columns [][]float64, visit listVisitor) error
	// line returns the line of one of the records just read, or 0.
	line(record int) int
	// end checks what is left of the file.
	end() error
}

type listVisitor func(p *plyProperty, values []float64, record int) error

// plyBatch is how many records are decoded at once: few enough to stay in the cache.
const plyBatch = 1024

type plyReader struct {
	*source
	body     plyBody
	data     Data
	vertices int
	idName   string
	sides    [][2]int32 // of faces; they go after the edge element's
}

func readPLY(s *source) (*Data, error) {
	r := bufio.NewReaderSize(text.NewReader(s.stream(withProgress)), 4096)
	h, err := readPLYHeader(s.name, r)
	if err == nil {
		err = h.checkCounts(s)
	}
	if err != nil {
		return nil, err
	}
	first := func(name string) int {
		return slices.IndexFunc(h.elements, func(e plyElement) bool { return e.name == name })
	}
	vertex, edge := first("vertex"), first("edge")
	if vertex < 0 {
		return nil, fault(s.name, h.lines, "export the points as vertices", `the header has no "element vertex"`)
	}
	p := &plyReader{source: s, vertices: int(h.elements[vertex].count), body: newPLYBody(s.name, h, r)}
	for i := range h.elements {
		switch e := &h.elements[i]; {
		case i == vertex:
			err = p.readVertices(e)
		case i == edge && e.count > 0:
			err = p.readEdges(e)
		case e.name == "face":
			err = p.readFaces(e)
		default:
			err = p.each(e, nil, func([][]float64, int) error { return nil })
		}
		if err != nil {
			return nil, err
		}
	}
	if err := p.body.end(); err != nil {
		return nil, err
	}
	d := p.data
	if s.SkipEdges {
		d.Edges, d.EdgeColumns = nil, nil
	}
	if d.Edges == nil {
		d.Edges = p.sides
	} else {
		d.Edges = append(d.Edges, p.sides...)
	}
	for i := range d.EdgeColumns {
		d.EdgeColumns[i].pad(len(d.Edges))
	}
	d.dropRepeatedEdges()
	return &d, nil
}

// each reads an element in batches, and gives store each with its first row.
func (p *plyReader) each(e *plyElement, visit listVisitor, store func(columns [][]float64, row int) error) error {
	columns := make([][]float64, len(e.scalars()))
	for row := int64(0); row < e.count && len(e.properties) > 0; row += plyBatch {
		n := int(min(plyBatch, e.count-row))
		for i := range columns {
			columns[i] = slices.Grow(columns[i][:0], n)[:n]
		}
		err := e.explain(p.name, p.body.records(e, n, columns, visit))
		if err == nil {
			err = store(columns, int(row))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// channels makes a column for each property without a role, and returns a
// function that fills them.
func (p *plyReader) channels(e *plyElement, h *header) (Columns, func(columns [][]float64, row int)) {
	var channels Columns
	var places []int
	for i, r := range h.roles {
		if r == roleChannel {
			channels, places = append(channels, Column{Name: h.names[i], values: make([]float64, e.count)}), append(places, i)
		}
	}
	return channels, func(columns [][]float64, row int) {
		for i, place := range places {
			c := &channels[i]
			copy(c.values[row:], columns[place])
			if bad := firstNotFinite(columns[place]); bad >= 0 && c.fault == nil {
				c.fault = notFinite(p.name, p.body.line(bad), c.Name, e.name, row+bad, columns[place][bad])
			}
		}
	}
}

func firstNotFinite(values []float64) int {
	for i, v := range values {
		if v-v != 0 {
			return i
		}
	}
	return -1
}

func notFinite(file string, line int, channel, element string, row int, value float64) *Error {
	return fault(file, line, "replace NaN and infinite values", "%s of %s %d is %v, not a finite number", shown(channel), element, row, value)
}
