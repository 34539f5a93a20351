package read

import (
	"slices"

	"github.com/throng-sim/throng/internal/pages"
	"github.com/throng-sim/throng/spatial"
)

func (p *plyReader) readVertices(e *plyElement) error {
	h := newHeader(e.scalars(), p.Columns, points)
	if h.lists() != points {
		h.fail(`name them with columns = { x = "...", y = "..." }`, "no x and y were recognised among %s", listed(h.names))
	}
	if err := h.check(p.name, e.line); err != nil {
		return err
	}
	p.data.Points = onHugePages[spatial.Vec](e.count)
	if id := slices.Index(h.roles, roleID); id >= 0 {
		p.data.IDs, p.idName = onHugePages[int64](e.count), h.names[id]
	}
	if body, ok := p.body.(*plyBinary); ok && len(h.roles) == len(e.properties) {
		return newVertexBlocks(p, body, e, h).read()
	}

	x, y, z, id := slices.Index(h.roles, roleX), slices.Index(h.roles, roleY), slices.Index(h.roles, roleZ), slices.Index(h.roles, roleID)
	var fill func([][]float64, int)
	p.data.Columns, fill = p.channels(e, h)
	zeros := make([]float64, plyBatch)
	return p.each(e, nil, func(columns [][]float64, row int) error {
		batch, zs := p.data.Points[row:][:len(columns[x])], zeros
		if z >= 0 {
			zs = columns[z]
		}
		if bad := storePoints(batch, columns[x], columns[y], zs); bad >= 0 {
			return p.badPoint(row, bad)
		}
		for i := 0; p.body.line(0) > 0 && i < len(batch); i++ {
			p.data.lines.add(row+i, p.body.line(i))
		}
		if fill(columns, row); id < 0 {
			return nil
		}
		return p.storeIDs(row, columns[id])
	})
}

func onHugePages[T spatial.Vec | int64 | byte](n int64) []T {
	values := make([]T, n)
	pages.Advise(values)
	return values
}

// storePoints returns the index of the first point that is not finite, or -1.
func storePoints(points []spatial.Vec, xs, ys, zs []float64) int {
	xs, ys, zs = xs[:len(points)], ys[:len(points)], zs[:len(points)]
	for i, x := range xs {
		y, z := ys[i], zs[i]
		points[i] = spatial.Vec{X: x, Y: y, Z: z}
		if (x-x)+(y-y)+(z-z) != 0 {
			return i
		}
	}
	return -1
}

// badPoint blames record i of the batch that starts at a row.
func (p *plyReader) badPoint(row, i int) error {
	return fault(p.name, p.body.line(i), fixPosition, "vertex %d is at %v, but a coordinate must be finite, not NaN or infinite", row+i, p.data.Points[row+i])
}

func (p *plyReader) storeIDs(row int, values []float64) error {
	ids := p.data.IDs[row:][:len(values)]
	for i, id := range values {
		whole := int64(id)
		if ids[i] = whole; float64(whole) != id || uint64(whole) > largestID {
			return fault(p.name, p.body.line(i), "ids in PLY are whole numbers from 0 to 2^53"+keepAsChannel(p.idName), "vertex %d has the id %v", row+i, id)
		}
	}
	return nil
}
