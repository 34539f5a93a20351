package scatter

import "math"

// discs are those placed so far, in a hash grid. A cell is twice as wide as the
// largest disc, so a new one can only meet those of the eight cells nearest to it.
type discs struct {
	centres []Vec
	radii   []float64
	side    float64
	last    map[[3]int64]int32 // the latest disc in a cell, plus one; nil if discs may overlap
	before  []int32            // the disc before it in the same cell, likewise
}

func newDiscs(largest float64, overlap bool) *discs {
	d := &discs{side: 4 * largest}
	if largest > 0 && !overlap {
		d.last = map[[3]int64]int32{}
	}
	return d
}

func (d *discs) cellOf(at Vec) [3]int64 {
	return [3]int64{int64(math.Floor(at.X / d.side)), int64(math.Floor(at.Y / d.side)), int64(math.Floor(at.Z / d.side))}
}

func (d *discs) leaveRoom(at Vec, radius float64) bool {
	if d.last == nil {
		return true
	}
	reach := Vec{X: 1, Y: 1, Z: 1}.Scale(radius + d.side/4)
	lo, hi := d.cellOf(at.Sub(reach)), d.cellOf(at.Add(reach))
	for x := lo[0]; x <= hi[0]; x++ {
		for y := lo[1]; y <= hi[1]; y++ {
			for z := lo[2]; z <= hi[2]; z++ {
				for i := d.last[[3]int64{x, y, z}]; i != 0; i = d.before[i-1] {
					if d.centres[i-1].Dist(at) < radius+d.radii[i-1] {
						return false
					}
				}
			}
		}
	}
	return true
}

func (d *discs) add(at Vec, radius float64) {
	if d.centres = append(d.centres, at); d.last != nil {
		cell := d.cellOf(at)
		d.radii, d.before = append(d.radii, radius), append(d.before, d.last[cell])
		d.last[cell] = int32(len(d.centres))
	}
}
