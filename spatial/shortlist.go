package spatial

import "math"

const maxCandidates = 1 << indexBits

// candidates are slots as columns, with room for a kernel to write past the last.
type candidates struct {
	at    [3][maxCandidates + lanes]float32
	nodes [maxCandidates + lanes]int32
}

// A shortlist is the points around a few others, at rough positions.
type shortlist struct {
	*Grid
	candidates candidates
	count      int     // of the candidates
	origin     Vec     // of the rough positions
	scale      float64 // of the rough positions
	slack      float32 // their roundingSlack
	runs       [maxScanLines]run
}

// gather lists the points within reach of a box, and maybe a few more. It fails if they are
// too many.
func (s *shortlist) gather(around *box, reach float64) bool {
	lines, slots := s.cells.cover(&s.runs, around, reach)
	if slots <= maxScanSlots && reach > s.cells.width/4 && s.useCells(around, reach) < 0x1p-6 {
		s.siftRuns(lines, around, 0, squared(reach))
		return true
	}
	if !(reach > 1e-100 && reach < 1e100) {
		return false
	}
	area := around.grown(reach)
	s.origin, s.count = around.lo, 0
	return s.setScale(8/reach, around, reach) < 1 && s.gatherSubtree(&area, 0)
}

// useCells measures rough positions as the slots do, and returns the slack within reach of a box.
func (s *shortlist) useCells(around *box, reach float64) float32 {
	axes := &s.cells.axes
	s.origin.X, s.origin.Y, s.origin.Z = axes[0].origin, axes[1].origin, axes[2].origin
	return s.setScale(axes[0].scale, around, reach)
}

// setScale sets the scale, and the slack for positions within reach of a box, which it returns.
func (s *shortlist) setScale(scale float64, around *box, reach float64) float32 {
	lo, hi, o := &around.lo, &around.hi, &s.origin
	size := excess(o.X-lo.X, hi.X-o.X) + excess(o.Y-lo.Y, hi.Y-o.Y) + excess(o.Z-lo.Z, hi.Z-o.Z)
	s.scale, s.slack = scale, roundingSlack(float32((size+3*reach)*scale))
	return s.slack
}

// siftRuns lists the slots of some runs, without most of those that are not from one distance
// to another away from a box. It follows useCells.
func (s *shortlist) siftRuns(runs []run, around *box, from, to sqDist) {
	var wanted shell
	wanted.lo[0], wanted.lo[1], wanted.lo[2] = s.place(&around.lo)
	wanted.hi[0], wanted.hi[1], wanted.hi[2] = s.place(&around.hi)
	wanted.outer = float32(math.Inf(1))
	if s.slack < 1 { // further out, rough positions tell nothing
		inner, outer := float32(from.value()*s.scale*s.scale), float32(to.value()*s.scale*s.scale)
		wanted.inner, wanted.outer = inner-(1+inner)*s.slack, outer+(1+outer)*s.slack
	}
	s.count = sift(s.kernel, &s.candidates, s.cells.slots, runs, &wanted)
}

func (s *shortlist) gatherSubtree(area *box, at int32) bool {
	b := &s.tree[at]
	switch {
	case !area.touches(&b.lo, &b.hi):
		return true
	case b.second != 0:
		return s.gatherSubtree(area, at+1) && s.gatherSubtree(area, at+b.second)
	case s.count > maxCandidates-leafSize:
		return false
	}
	for node, c := b.first, &s.candidates; node < b.end; node++ {
		if p := &s.points[node]; area.touches(p, p) {
			c.at[0][s.count], c.at[1][s.count], c.at[2][s.count] = s.place(p)
			c.nodes[s.count] = node
			s.count++
		}
	}
	return true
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
