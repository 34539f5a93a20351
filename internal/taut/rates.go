package taut

import (
	"iter"
	"math"

	"github.com/throng-sim/throng/spatial"
)

const (
	// Fixed is the rate of a leg that no shortcut may replace.
	Fixed = 0
	// sameRate is the share by which two rates may differ through rounding alone.
	sameRate = 1e-4
	// maxCells bounds the raster, for a graph whose waypoints are far apart in clusters.
	maxCells = 1 << 22
)

var forbidden = float32(math.Inf(1))

// Rates say what the ground costs for each unit of length. The ground has the rate of
// the dearest edge near it, so a shortcut can only be cheaper than they say.
type Rates struct {
	least float32
	// cells is a raster of rates, with 0 for the least. It is nil if all have that.
	cells         []float32
	origin        Point
	perUnit       float64 // cells
	columns, rows int
}

// NewRates lays out the rates of the arcs that leave the nodes from lo up to hi.
// The rate of an arc is +Inf if no shortcut may cross it, and NaN if it says nothing
// about the ground, as when it runs through a wall.
func NewRates(g *spatial.Graph, points []Point, lo, hi int32, rate func(tail, arc int32) float32) *Rates {
	r, most, length := &Rates{least: forbidden}, float32(0), 0.0
	for tail := lo; tail < hi; tail++ {
		for arc := g.First[tail]; arc < g.First[tail+1]; arc++ {
			own := rate(tail, arc)
			if length += float64(g.Length[arc]); own < r.least {
				r.least = own
			}
			if own > most {
				most = own
			}
		}
	}
	if most <= r.least*(1+sameRate) {
		return r
	}
	r.cover(points[lo:hi], length/float64(g.First[hi]-g.First[lo]))
	for tail := lo; tail < hi; tail++ {
		for arc := g.First[tail]; arc < g.First[tail+1]; arc++ {
			if own := rate(tail, arc); own > r.least*(1+sameRate) {
				r.mark(points[tail], points[g.Head[arc]], own)
			}
		}
	}
	return r
}

// cover makes a raster over the points, with cells about as wide as the mean edge.
func (r *Rates) cover(points []Point, meanEdge float64) {
	lo, hi := points[0], points[0]
	for _, p := range points {
		lo.X, lo.Y, hi.X, hi.Y = min(lo.X, p.X), min(lo.Y, p.Y), max(hi.X, p.X), max(hi.Y, p.Y)
	}
	size := flat(lo, hi)
	side := max(meanEdge, math.Sqrt(size.X*size.Y/maxCells), size.Len()/maxCells, math.SmallestNonzeroFloat32)
	r.origin, r.perUnit, r.columns, r.rows = lo, 1/side, int(size.X/side)+1, int(size.Y/side)+1
	r.cells = make([]float32, r.columns*r.rows)
}

// mark gives a rate to the ground along an edge, and as far across its middle. Without
// the latter, a line could slip between two closed edges that run side by side.
func (r *Rates) mark(from, to Point, rate float32) {
	a, b := flat(r.origin, from), flat(r.origin, to)
	middle, across := a.Lerp(b, 0.5), spatial.Vec{X: a.Y - b.Y, Y: b.X - a.X}.Scale(0.5)
	for _, line := range [...][2]spatial.Vec{{a, b}, {middle.Add(across), middle.Sub(across)}} {
		for run := range r.crossed(line[0], line[1]) {
			for i, old := range run {
				if rate > old {
					run[i] = rate
				}
			}
		}
	}
}

// Along returns the highest rate of the ground under a line.
func (r *Rates) Along(from, to Point) float32 {
	most := r.least
	if r.cells == nil {
		return most
	}
	for run := range r.crossed(flat(r.origin, from), flat(r.origin, to)) {
		for _, rate := range run {
			if rate > most {
				most = rate
			}
		}
	}
	return most
}

// crossed yields, row by row, the cells that a line touches. Its ends are measured from the origin.
func (r *Rates) crossed(a, b spatial.Vec) iter.Seq[[]float32] {
	return func(yield func([]float32) bool) {
		if a, b = a.Scale(r.perUnit), b.Scale(r.perUnit); a.Y > b.Y {
			a, b = b, a
		}
		first, last, enters, slope := within(a.Y, r.rows), within(b.Y, r.rows), a.X, (b.X-a.X)/(b.Y-a.Y)
		for row := first; row <= last; row++ {
			leaves := b.X
			if row < last {
				leaves = a.X + float64((float64(row+1)-a.Y)*slope)
			}
			from, to := within(enters, r.columns), within(leaves, r.columns)
			if !yield(r.cells[row*r.columns:][min(from, to) : max(from, to)+1]) {
				return
			}
			enters = leaves
		}
	}
}

// within returns the cell that holds a coordinate, or the nearest of so many.
func within(coordinate float64, cells int) int {
	switch {
	case coordinate >= float64(cells):
		return cells - 1
	case coordinate > 0:
		return int(coordinate)
	}
	return 0
}
