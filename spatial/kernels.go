package spatial

import (
	"math"
)

//go:generate go run -C ../tools/kernels ./spatial -out ../../spatial/kernels_amd64.s -stubs ../../spatial/kernels_stubs_amd64.go -pkg spatial

// The kernels that work in float32 only shortlist: their callers allow for the
// rounding, and settle close calls in float64.

const (
	lanes      = 8
	indexBits  = 9  // of a key
	lookAhead  = 16 // queries that scanBlock may read past the last
	longestRun = 64 // slots in a line that scanBlock will scan
)

// A slot is a position in float32 and a number, which is a node unless said otherwise.
// "Rough" in this package means worked out from such positions.
type slot struct {
	at     [3]float32
	number int32
}

func roughSquare(p, q [3]float32) float32 {
	x, y, z := p[0]-q[0], p[1]-q[1], p[2]-q[2]
	return float32(x*x) + float32(y*y) + float32(z*z)
}

// roundingSlack, times 1 + s, bounds the error in comparing rough squares of
// about s, around a position whose coordinates add up to size. Rounding moves
// each end of a distance d by 2^-24 of its size, and 2d is at most 1 + s.
func roundingSlack(size float32) float32 { return (size + 16) * 0x1p-21 }

// boundGo returns the box of some points. A NaN ends up in its high corner.
func boundGo(points []Vec) box {
	b := box{points[0], points[0]}
	widen := func(lo, hi *float64, x float64) {
		if x < *lo {
			*lo = x
		} else if x > *hi || math.IsNaN(x) {
			*hi = x
		}
	}
	for _, p := range points {
		widen(&b.lo.X, &b.hi.X, p.X)
		widen(&b.lo.Y, &b.hi.Y, p.Y)
		widen(&b.lo.Z, &b.hi.Z, p.Z)
	}
	return b
}

// A frame maps positions to cells. Its fields are by axis, padded with a zero.
type frame struct {
	origin, scale [4]float64
	back          [4]float64 // cells to step back
	last, stride  [4]float64
}

// locateGo gives each point its position in cell widths, and its cell's number.
func locateGo(dst []slot, points []Vec, f *frame) {
	for i, p := range points {
		s := &dst[i]
		s.number = 0
		for axis, x := range p.array() {
			x = float64((x - f.origin[axis]) * f.scale[axis])
			s.at[axis] = float32(x)
			if x -= f.back[axis]; x > 0 {
				s.number += int32(min(x, f.last[axis])) * int32(f.stride[axis])
			}
		}
	}
}

// A roughNearest is a nearest node, its squared distance and the runner-up's.
type roughNearest struct {
	best, second float32
	_            float32
	node         int32 // any of them if the two are equal
}

// scanBlockGo scans a block of cells for each query: lines of three, at the given
// offsets from the query's cell. It reads slots in eights, so past the end of a
// line, and finds None in a block that is crowded.
func scanBlockGo(dst []roughNearest, queries []slot, c *cells) {
	nothing := roughNearest{best: float32(math.Inf(1)), second: float32(math.Inf(1)), node: None}
	for i := range dst {
		q, f := queries[i], nothing
		for _, line := range c.block {
			lo, hi := c.start[q.number+line], c.start[q.number+line+3]
			if hi-lo > longestRun {
				f = nothing
				break
			}
			for _, s := range c.slots[lo : lo+max(hi-lo+lanes-1, lanes)&^(lanes-1)] {
				if square := roughSquare(s.at, q.at); square < f.best {
					f.best, f.second, f.node = square, f.best, s.number
				} else if square < f.second {
					f.second = square
				}
			}
		}
		dst[i] = f
	}
}

// A shell is the rough positions whose squared distance from a box is from inner to outer.
type shell struct {
	lo, hi       [3]float32
	inner, outer float32
}

// siftGo lists the slots of some runs that lie in a shell, or at a distance of NaN, and
// returns their number. The runs hold maxCandidates at most. It may read 8 slots past each.
func siftGo(dst *candidates, slots []slot, runs []run, wanted *shell) (kept int) {
	for _, r := range runs {
		for _, s := range slots[r.lo:r.hi] {
			var nearest [3]float32
			for axis, x := range s.at {
				dst.at[axis][kept], nearest[axis] = x, min(max(x, wanted.lo[axis]), wanted.hi[axis])
			}
			square := roughSquare(s.at, nearest)
			dst.nodes[kept] = s.number
			kept += 1 - (oneIf(square < wanted.inner) | oneIf(square > wanted.outer))
		}
	}
	return kept
}

// rankGo finds each lane's lowest keys, in order, counting up from a given key
// and wrapping round. A key is a candidate's squared distance from the lane's query,
// with its index in place of the lowest bits.
func rankGo(keys *[lanes][lanes]uint32, from *[lanes]uint32, queries *[3][lanes]float32, c *candidates, count int) {
	for lane, base := range from {
		q := [3]float32{queries[0][lane], queries[1][lane], queries[2][lane]}
		var lowest [lanes]uint32
		for i := range lowest {
			lowest[i] = math.MaxUint32
		}
		for index := range count {
			key := math.Float32bits(roughSquare([3]float32{c.at[0][index], c.at[1][index], c.at[2][index]}, q))>>indexBits<<indexBits + uint32(index) - base
			if i := lanes - 1; key < lowest[i] {
				for ; i > 0 && key < lowest[i-1]; i-- {
					lowest[i] = lowest[i-1]
				}
				lowest[i] = key
			}
		}
		for i, key := range lowest {
			keys[i][lane] = key + base
		}
	}
}
