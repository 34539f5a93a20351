package spatial

import "math"

const maxCandidates = 1 << indexBits

// fewCandidates are quicker to rank than to filter first.
const fewCandidates = 56

// A shortlist is the points around a few others, at rough positions.
type shortlist struct {
	*Grid
	candidates [maxCandidates]slot
	count      int     // of the candidates
	area       box     // every point in it is a candidate
	origin     Vec     // of the rough positions
	scale      float64 // of the rough positions
	slack      float32 // their roundingSlack
	runs       [maxScanLines]run
}

// gather lists the points within reach of some. It fails if they are too many.
func (s *shortlist) gather(points []Vec, reach float64) bool {
	around := bound(s.kernel, points)
	s.area, s.count = around.grown(reach), 0
	if lines, slots := s.cells.cover(&s.runs, &around, reach); slots <= maxScanSlots && reach > s.cells.width/4 {
		axes := &s.cells.axes
		if s.setFrame(&around, reach, Vec{axes[0].origin, axes[1].origin, axes[2].origin}, axes[0].scale); s.slack < 0x1p-6 {
			s.gatherRuns(lines)
			return true
		}
	}
	if !(reach > 1e-100 && reach < 1e100) {
		return false
	}
	s.setFrame(&around, reach, around.lo, 8/reach)
	return s.slack < 1 && s.gatherSubtree(0)
}

func (s *shortlist) gatherRuns(runs []run) {
	slots, count := s.cells.slots, int32(0)
	for _, r := range runs {
		// Most runs are short, and copying a fixed number past their end takes no branch.
		to, from := (*[lanes]slot)(s.candidates[count:]), (*[lanes]slot)(slots[r.lo:])
		to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7] = from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]
		if r.hi-r.lo > lanes {
			copy(s.candidates[count+lanes:], slots[r.lo+lanes:r.hi])
		}
		count += r.hi - r.lo
	}
	if s.count = int(count); count > fewCandidates {
		var corners [2]slot // rounding keeps order, so no point in the area is lost
		corners[0].at[0], corners[0].at[1], corners[0].at[2] = s.place(&s.area.lo)
		corners[1].at[0], corners[1].at[1], corners[1].at[2] = s.place(&s.area.hi)
		s.count = filterBox(s.kernel, s.candidates[:], s.candidates[:count], &corners)
	}
}

func (s *shortlist) gatherSubtree(at int32) bool {
	b := &s.tree[at]
	switch {
	case !s.area.touches(&b.lo, &b.hi):
		return true
	case b.second != 0:
		return s.gatherSubtree(at+1) && s.gatherSubtree(at+b.second)
	case s.count > maxCandidates-leafSize:
		return false
	}
	for node := b.first; node < b.end; node++ {
		if p := &s.points[node]; s.area.touches(p, p) {
			x, y, z := s.place(p)
			s.candidates[s.count] = slot{[3]float32{x, y, z}, node}
			s.count++
		}
	}
	return true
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

func (s *shortlist) setFrame(around *box, reach float64, origin Vec, scale float64) {
	s.origin, s.scale, s.slack = origin, scale, roundingSlack(float32(2*(around.farthest(origin).root()+reach)*scale))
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
