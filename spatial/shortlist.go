package spatial

import "math"

const maxCandidates = 1 << indexBits

// A shortlist is the points around a leaf, at rough positions.
type shortlist struct {
	*Grid
	gathered   []slot  // for the whole leaf
	candidates []slot  // for the nodes in hand, with room for maxCandidates
	area       box     // every point in it is a candidate
	origin     Vec     // of the rough positions
	scale      float64 // of the rough positions
	slack      float32 // their roundingSlack
}

// gather lists the points within reach of a leaf. It fails if they are too many.
func (s *shortlist) gather(leaf *box, reach float64) bool {
	s.area, s.gathered = leaf.grown(reach), s.gathered[:0]
	var runs [maxScanLines]run
	if lines, slots := s.cells.cover(&runs, leaf, reach); slots <= maxScanSlots && reach > s.cells.width/4 {
		axes := &s.cells.axes
		if s.setFrame(leaf, reach, Vec{axes[0].origin, axes[1].origin, axes[2].origin}, axes[0].scale); s.slack < 0x1p-6 {
			for _, r := range lines {
				s.gathered = append(s.gathered, s.cells.slots[r.lo:r.hi]...)
			}
			return true
		}
	}
	if !(reach > 1e-100 && reach < 1e100) {
		return false
	}
	s.setFrame(leaf, reach, leaf.lo, 8/reach)
	return s.slack < 1 && s.gatherSubtree(0)
}

func (s *shortlist) gatherSubtree(at int32) bool {
	b := &s.tree[at]
	switch {
	case !s.area.touches(&b.lo, &b.hi):
		return true
	case b.second != 0:
		return s.gatherSubtree(at+1) && s.gatherSubtree(at+b.second)
	case len(s.gathered) > maxCandidates-leafSize:
		return false
	}
	for node := b.first; node < b.end; node++ {
		if p := &s.points[node]; s.area.touches(p, p) {
			x, y, z := s.place(p)
			s.gathered = append(s.gathered, slot{[3]float32{x, y, z}, node})
		}
	}
	return true
}

// narrow picks the candidates within reach of some of the leaf's points.
func (s *shortlist) narrow(points []Vec, reach float64) {
	s.area = bound(s.kernel, points).grown(reach)
	var corners [2]slot // rounding keeps order, so no point in the area is lost
	corners[0].at[0], corners[0].at[1], corners[0].at[2] = s.place(&s.area.lo)
	corners[1].at[0], corners[1].at[1], corners[1].at[2] = s.place(&s.area.hi)
	s.candidates = s.candidates[:filterBox(s.kernel, s.candidates[:maxCandidates], s.gathered, &corners)]
}

// holds reports whether the candidates include every point within a distance of p.
func (s *shortlist) holds(p Vec, distance sqDist) bool {
	reach, all, area := widened(distance.root()), &s.tree[0], &s.area
	along := func(x, lo, hi, allLo, allHi float64) bool {
		return (x-reach >= lo || allLo >= lo) && (x+reach <= hi || allHi <= hi)
	}
	return along(p.X, area.lo.X, area.hi.X, all.lo.X, all.hi.X) &&
		along(p.Y, area.lo.Y, area.hi.Y, all.lo.Y, all.hi.Y) &&
		along(p.Z, area.lo.Z, area.hi.Z, all.lo.Z, all.hi.Z)
}

func (s *shortlist) setFrame(leaf *box, reach float64, origin Vec, scale float64) {
	s.origin, s.scale, s.slack = origin, scale, roundingSlack(float32(2*(leaf.farthest(origin).root()+reach)*scale))
}

func (s *shortlist) place(p *Vec) (x, y, z float32) {
	return float32((p.X - s.origin.X) * s.scale), float32((p.Y - s.origin.Y) * s.scale), float32((p.Z - s.origin.Z) * s.scale)
}

// keyOf returns the key that rank gives a candidate at this distance, roughly.
func (s *shortlist) keyOf(length float64) uint32 {
	return math.Float32bits(float32(length * s.scale * length * s.scale))
}

func (s *shortlist) lengthOf(key uint32) float64 {
	if key == 0 {
		return 0
	}
	return math.Sqrt(float64(math.Float32frombits(min(key, largestKey)))) / s.scale
}

const largestKey = 0xff<<23 - 1 // math.MaxFloat32

// roughlyEqual returns a key no lower than that of any candidate that is truly
// as near as the one with this key.
func (s *shortlist) roughlyEqual(key uint32) uint32 {
	const index = maxCandidates - 1
	square := math.Float32frombits(min(key|index, largestKey))
	return math.Float32bits(square+(1+square)*s.slack) | index
}
