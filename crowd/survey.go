package crowd

import (
	"fmt"
	"math"
	"slices"

	"github.com/viterin/vek/vek32"
)

// A survey is what must be known of all rows before any can be binned.
type survey struct {
	bounds  rect
	avoided uint32  // layers that some row avoids
	ignored uint32  // layers that some row does not
	widest  float32 // the greatest radius
	fastest float32 // the greatest speed
	err     error
}

func (c *Crowd) surveyRows(_ *worker, shard int) {
	p := &c.particles
	lo, hi := c.grid.rows(shard)
	s := survey{
		bounds:  boundsOf(p.X[lo:hi], p.Y[lo:hi]),
		fastest: vek32.Max(p.MaxSpeed[lo:hi]),
		avoided: p.avoids(lo),
		err:     p.checkRows(lo, hi, c.settles()),
	}
	s.widest = float32(c.settings.Radius)
	if len(p.Radius) > 0 {
		s.widest = vek32.Max(p.Radius[lo:hi])
	}
	for _, avoids := range part(p.Avoids, lo, hi) {
		s.avoided, s.ignored = s.avoided|avoids, s.ignored|^avoids
	}
	c.grid.surveys[shard] = s
}

func boundsOf(x, y []float32) rect {
	return rect{vec{vek32.Min(x), vek32.Min(y)}, vec{vek32.Max(x), vek32.Max(y)}}
}

// part returns some rows of a column, or none if it is absent.
func part[T any](column []T, lo, hi int) []T {
	if len(column) == 0 {
		return nil
	}
	return column[lo:hi]
}

// A limit is the range that a column's values must lie in.
type limit struct {
	low, high float32
	text      string
}

var (
	positionLimit = limit{-farthest, farthest, "finite and within 1e18 of the origin"}
	velocityLimit = limit{-2 * largest, 2 * largest, "finite and at most 2e9"}
	speedLimit    = limit{0, largest, "from 0 to 1e9"}
	positiveLimit = limit{math.SmallestNonzeroFloat32, largest, "above 0 and at most 1e9"}
)

// firstOutside returns the index of the first value outside the limit, or -1.
func (l limit) firstOutside(values []float32) int {
	// Min and Max may miss a NaN, but a sum cannot.
	if len(values) == 0 || vek32.Min(values) >= l.low && vek32.Max(values) <= l.high && !math.IsNaN(float64(vek32.Sum(values))) {
		return -1
	}
	return slices.IndexFunc(values, func(v float32) bool { return v < l.low || v > l.high || math.IsNaN(float64(v)) })
}

func (p *Particles) checkRows(lo, hi int, crowded bool) error {
	for _, column := range [...]struct {
		name   string
		values []float32
		limit
	}{
		{"x", p.X, positionLimit},
		{"y", p.Y, positionLimit},
		{"height", p.Height, positionLimit},
		{"velocity", p.VX, velocityLimit},
		{"velocity", p.VY, velocityLimit},
		{"preferred velocity", p.PreferredX, velocityLimit},
		{"preferred velocity", p.PreferredY, velocityLimit},
		{"speed", p.MaxSpeed, speedLimit},
		{"radius", p.Radius, positiveLimit},
		{"priority", p.Priority, positiveLimit},
	} {
		if i := column.firstOutside(part(column.values, lo, hi)); i >= 0 {
			return rowError(lo+i, column.name, column.values[lo+i], column.text)
		}
	}
	for i, layer := range part(p.Layer, lo, hi) {
		if layer > 31 {
			return rowError(lo+i, "layer", layer, "from 0 to 31")
		}
	}
	for row := lo; crowded && row < hi; row++ {
		if d := &p.Destination[row]; d.Active && !d.valid() {
			return rowError(row, "destination", d.Point, positionLimit.text)
		}
	}
	return nil
}

func rowError[T float32 | uint8 | Point](row int, name string, value T, limit string) error {
	return fmt.Errorf("the particle in row %d has %s %v: it must be %s", row, name, value, limit)
}
