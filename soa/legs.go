package soa

import (
	"math"

	"github.com/klauspost/cpuid/v2"
	"github.com/viterin/vek/vek32"
)

// ShardSize is how many rows to advance at once: few enough that they are still
// in the core's own cache when their corners are turned.
var ShardSize = shardSize(cpuid.CPU.Cache.L2)

func shardSize(cacheBytes int) int {
	const bytesPerRow, share = 40, 6
	return min(max(cacheBytes/share/bytesPerRow&^1023, 2048), 8192)
}

// Points is a column of points, held as a column for each axis.
type Points struct{ X, Y, Z Column[float32] }

// At returns a row's point.
func (p *Points) At(row int) Point { return Point{p.X.Rows[row], p.Y.Rows[row], p.Z.Rows[row]} }

// Set sets a row's point.
func (p *Points) Set(row int, v Point) { p.X.Rows[row], p.Y.Rows[row], p.Z.Rows[row] = v.X, v.Y, v.Z }

// Attach makes the three columns columns of s.
func (p *Points) Attach(s *Store) {
	p.X.Attach(s)
	p.Y.Attach(s)
	p.Z.Attach(s)
}

// Legs holds the straight leg that each particle is on.
//
// All particles share an odometer: the distance that one of rate 1 has covered.
// A position is worked out afresh from it each frame, as
//
//	End - Stride × max(Due - odometer, 0)
//
// so rounding cannot pile up, and a change of the common speed costs nothing.
type Legs struct {
	// Position is the output of Advance.
	Position Points
	// End is where the leg ends.
	End Points
	// Stride is the leg's direction times the particle's rate.
	Stride Points
	// Due is the odometer's reading at the end of the leg. It is NaN for a
	// parked particle, which stays at End and is never due.
	Due Column[float32]
}

var parked = float32(math.NaN())

// Attach makes the legs columns of s. New rows are parked at the origin.
func (l *Legs) Attach(s *Store) {
	l.Due.Default = parked
	l.Position.Attach(s)
	l.End.Attach(s)
	l.Stride.Attach(s)
	l.Due.Attach(s)
}

// At returns where a particle is at a reading of the odometer.
func (l *Legs) At(row int, odometer float32) Point {
	return l.End.At(row).Sub(l.Stride.At(row).Scale(left(l.Due.Rows[row], odometer)))
}

// left returns how much of the odometer a leg has left; none if it is parked.
func left(due, odometer float32) float32 {
	if due > odometer {
		return due - odometer
	}
	return 0
}

// Park stops a particle at a point. Its stride is kept, as its heading.
func (l *Legs) Park(row int, at Point) {
	l.End.Set(row, at)
	l.Due.Rows[row] = parked
}

// Rebase lowers Due by the amount that the odometer has been set back, for the rows from lo up
// to hi. That is exact when the amount is a multiple of a large enough power of two.
func (l *Legs) Rebase(lo, hi int, amount float32) {
	vek32.SubNumber_Inplace(l.Due.Rows[lo:hi], amount)
}

// A Turn asks for a particle's next leg, from the end of its present one.
type Turn struct {
	End  Point
	Rate float32
}

// Turn lays a leg for each row, and writes its position at the odometer's
// reading. It leaves alone a row whose rate is 0, and one whose new leg would be
// due by the limit; for the latter it sets the rate to 0.
func (l *Legs) Turn(rows []int32, turns []Turn, odometer, limit float32) {
	dues := l.Due.Rows
	x, y, z := l.Position.slices(0, len(dues))
	endX, endY, endZ := l.End.slices(0, len(dues))
	strideX, strideY, strideZ := l.Stride.slices(0, len(dues))
	for i, row := range rows {
		t, due := &turns[i], dues[row]
		way := t.End.Sub(Point{endX[row], endY[row], endZ[row]})
		lasts := float32(math.Sqrt(float64(way.Dot(way)))) / t.Rate
		if due += lasts; t.Rate == 0 || due <= limit {
			t.Rate = 0
			continue
		}
		stride := way.Scale(1 / lasts)
		at := t.End.Sub(stride.Scale(due - odometer))
		dues[row] = due
		endX[row], endY[row], endZ[row] = t.End.X, t.End.Y, t.End.Z
		strideX[row], strideY[row], strideZ[row] = stride.X, stride.Y, stride.Z
		x[row], y[row], z[row] = at.X, at.Y, at.Z
	}
}
