package spatial

import "math"

// A sqDist is a squared distance, held as the bits of its float64. Those sort as the
// distances do, and integers compare without branches.
type sqDist uint64

const (
	infiniteDist  sqDist = 0x7ff << 52      // +Inf
	beyondAnyDist        = infiniteDist + 1 // beyond any distance, even one that overflowed
	doubling      sqDist = 2 << 52          // adding it doubles a distance
)

func squared(length float64) sqDist { return sqDist(math.Float64bits(length * length)) }

func (s sqDist) value() float64 { return math.Float64frombits(uint64(s)) }

func (s sqDist) root() float64 { return math.Sqrt(s.value()) }

// sqDistance is the only measure of nearness in this package, so that all searches
// agree on ties.
func sqDistance(p, q Vec) sqDist {
	x, y, z := p.X-q.X, p.Y-q.Y, p.Z-q.Z
	return sqDist(math.Float64bits(float64(x*x) + float64(y*y) + float64(z*z)))
}

func (v Vec) array() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// A box is an axis-aligned bounding box.
type box struct{ lo, hi Vec }

func (b box) union(c box) box {
	return box{
		Vec{min(b.lo.X, c.lo.X), min(b.lo.Y, c.lo.Y), min(b.lo.Z, c.lo.Z)},
		Vec{max(b.hi.X, c.hi.X), max(b.hi.Y, c.hi.Y), max(b.hi.Z, c.hi.Z)},
	}
}

// grown returns a box that holds everything within reach of this one.
func (b box) grown(reach float64) box {
	reach = widened(reach)
	return box{Vec{b.lo.X - reach, b.lo.Y - reach, b.lo.Z - reach}, Vec{b.hi.X + reach, b.hi.Y + reach, b.hi.Z + reach}}
}

// touches reports whether the box meets the one from lo to hi.
func (b *box) touches(lo, hi *Vec) bool {
	return lo.X <= b.hi.X && hi.X >= b.lo.X && lo.Y <= b.hi.Y && hi.Y >= b.lo.Y && lo.Z <= b.hi.Z && hi.Z >= b.lo.Z
}

// clamp returns the point of the box nearest p.
func (b *box) clamp(p Vec) Vec {
	return Vec{min(max(p.X, b.lo.X), b.hi.X), min(max(p.Y, b.lo.Y), b.hi.Y), min(max(p.Z, b.lo.Z), b.hi.Z)}
}

// nearest is at most sqDistance(p, q) for any q in the box, rounding included.
func (b *box) nearest(p Vec) sqDist {
	return sqDist(math.Float64bits(outside(p.X, b.lo.X, b.hi.X) + outside(p.Y, b.lo.Y, b.hi.Y) + outside(p.Z, b.lo.Z, b.hi.Z)))
}

// outside returns the square of how far x is outside a range.
func outside(x, lo, hi float64) float64 {
	switch {
	case x < lo:
		return float64((lo - x) * (lo - x))
	case x > hi:
		return float64((x - hi) * (x - hi))
	}
	return 0
}

// gap is at most sqDistance(p, q) for any p in one box and q in the other.
func (b *box) gap(c *box) sqDist {
	return sqDistance(Vec{}, Vec{
		excess(b.lo.X-c.hi.X, c.lo.X-b.hi.X), excess(b.lo.Y-c.hi.Y, c.lo.Y-b.hi.Y), excess(b.lo.Z-c.hi.Z, c.lo.Z-b.hi.Z),
	})
}

// farthest is at least sqDistance(p, q) for any q in the box.
func (b *box) farthest(p Vec) sqDist {
	return sqDistance(Vec{}, Vec{
		excess(p.X-b.lo.X, b.hi.X-p.X), excess(p.Y-b.lo.Y, b.hi.Y-p.Y), excess(p.Z-b.lo.Z, b.hi.Z-p.Z),
	})
}

// excess returns max(a, b, 0).
func excess(a, b float64) float64 {
	return math.Float64frombits(uint64(max(int64(math.Float64bits(a)), int64(math.Float64bits(b)), 0)))
}

// oneIf turns a condition into arithmetic, for loops where a branch would
// often be mispredicted.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
