package floorplan

import "math"

// sagShare is how far a straight line may leave a smooth floor and still count as
// on it, as a share of a step.
const sagShare = 1.0 / 6

// walk follows the floor from under a toward b, as a ray is cast across a
// navigation mesh. It fails if the floor ends, or leads to another storey than
// b's. It returns the furthest that the straight line is above or below the
// floor, and the tallest ledge on the way.
func (f *Floor) walk(a, b Vec) (sag, ledge float64, ok bool) {
	line, t := segment{a, b}, f.locate(a)
	if t == nil {
		return 0, 0, false
	}
	sag = math.Abs(t.height(a) - a.Z)
	across, longest := 2*f.seam/line.length(), 1.0
	if f.layered {
		longest = f.options.Step / steepest / line.length()
	}
	for share := 0.0; ; {
		share = max(share, min(t.clip(line, f.seam).to, share+longest))
		at := line.at(share)
		height := t.height(at)
		sag = max(sag, math.Abs(height-at.Z))
		if share += across; share >= 1 {
			return sag, ledge, f.sameStorey(t, b)
		}
		at = line.at(share)
		if t = f.locate(Vec{X: at.X, Y: at.Y, Z: height}); t == nil || height-t.height(at) > f.options.Step+f.seam {
			return 0, 0, false
		}
		sag, ledge = max(sag, math.Abs(t.height(at)-at.Z)), max(ledge, math.Abs(t.height(at)-height))
	}
}

// sameStorey reports whether a face is the one under a point, or within a step of it.
func (f *Floor) sameStorey(t *face, p Vec) bool {
	under := f.locate(p)
	return under != nil && math.Abs(under.height(p)-t.height(p)) <= f.options.Step+f.seam
}

// Joins reports whether walking straight from under a leads to under b, without
// leaving the floor. It allocates nothing.
func (f *Floor) Joins(a, b Vec) bool {
	_, _, ok := f.walk(f.inward(a), f.inward(b))
	return ok
}

// Carries reports whether the straight line from a to b lies on the floor: within
// a sixth of a step of it, plus the height of a stair if it crosses any.
func (f *Floor) Carries(a, b Vec) bool {
	sag, ledge, ok := f.walk(f.inward(a), f.inward(b))
	return ok && sag <= float64(sagShare*f.options.Step)+ledge
}
