package write

import (
	"io"
	"strings"

	"github.com/throng-sim/throng/internal/text"
	"github.com/throng-sim/throng/spatial"
)

// Polylines writes paths as OBJ, one at a time.
type Polylines struct {
	out      buffer
	vertices int64
}

// NewPolylines starts an OBJ file.
func NewPolylines(w io.Writer) *Polylines {
	return &Polylines{out: buffer{w: w, bytes: []byte("# Written by Throng\n")}}
}

// Add writes a particle's path as the group path_ID. A path of fewer than two
// points is left out. It returns the first error so far.
func (p *Polylines) Add(id string, path []spatial.Vec) error {
	if len(path) < 2 {
		return p.out.err
	}
	p.out.add("g path_")
	p.out.add(strings.TrimPrefix(identifier("_"+id), "_") + "\n")
	p.addVertices(path)
	// A very long path takes several lines, since readers limit their length.
	const mostSegments = 4096
	for start := 0; start < len(path)-1; start += mostSegments {
		p.out.add("l")
		for i := start; i <= min(start+mostSegments, len(path)-1); i++ {
			p.addIndex(p.vertices + int64(i))
		}
		p.out.add("\n")
	}
	p.vertices += int64(len(path))
	return p.out.err
}

// Flush writes what is held, and returns the first error.
func (p *Polylines) Flush() error { return p.out.flush() }

func (p *Polylines) addVertices(points []spatial.Vec) {
	for i := 0; i < len(points) && p.out.err == nil; i++ {
		p.out.add("v")
		for _, v := range [3]float64{points[i].X, points[i].Y, points[i].Z} {
			p.out.bytes = text.AppendFloat(append(p.out.bytes, ' '), v)
		}
		p.out.add("\n")
		p.out.spill()
	}
}

func (p *Polylines) addIndex(fromZero int64) {
	p.out.add(" ")
	p.out.addInt(fromZero + 1)
}
