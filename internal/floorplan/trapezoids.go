package floorplan

import (
	"cmp"
	"fmt"
	"slices"
)

// A trapezoid is the ground between two sides, from some X onward.
type trapezoid struct {
	below, above *ringSide
	from         float64
}

// atX returns the point of a side at an X. The side must not run along Y.
func (s *ringSide) atX(x float64) Vec {
	p := s.at((x - s.a.X) / (s.b.X - s.a.X))
	p.X = x
	return p
}

// addTrapezoids covers a polygon with faces by trapezoidal decomposition: a line
// sweeps along X, and stops at each corner. The sides are in order of their left
// ends, and none crosses another.
func (f *Floor) addTrapezoids(sides []ringSide, margin float64) error {
	stops := make([]float64, len(sides))
	for i, s := range sides {
		stops[i] = s.a.X
	}
	slices.Sort(stops)
	stops = slices.Compact(stops)

	var active []*ringSide
	var open []trapezoid
	for i, x := range stops {
		for ; len(sides) > 0 && sides[0].left() <= x; sides = sides[1:] {
			active = append(active, &sides[0])
		}
		active = slices.DeleteFunc(active, func(s *ringSide) bool { return s.right() <= x })
		next, err := f.slab(active, x, stops[min(i+1, len(stops)-1)], margin)
		if err != nil {
			return err
		}
		begun := make(map[[2]*ringSide]*trapezoid, len(next))
		for k, t := range next {
			begun[[2]*ringSide{t.below, t.above}] = &next[k]
		}
		for _, t := range open {
			if same := begun[[2]*ringSide{t.below, t.above}]; same != nil {
				same.from = t.from
				continue
			}
			f.addFace(t.below.atX(t.from), t.below.atX(x), t.above.atX(x))
			f.addFace(t.below.atX(t.from), t.above.atX(x), t.above.atX(t.from))
		}
		open = next
	}
	return nil
}

// slab returns the ground between two stops, given the sides that span them.
func (f *Floor) slab(active []*ringSide, from, to, margin float64) (ground []trapezoid, err error) {
	middle := (from + to) / 2
	slices.SortStableFunc(active, func(s, t *ringSide) int { return cmp.Compare(s.atX(middle).Y, t.atX(middle).Y) })
	winding := 0
	for i := 1; i < len(active); i++ {
		below, above := active[i-1], active[i]
		winding += cmp.Compare(below.b.X, below.a.X)
		lo, hi := below.atX(middle), above.atX(middle)
		switch {
		case winding == 1 && hi.Y > lo.Y:
			ground = append(ground, trapezoid{below, above, from})
		case winding == 0 || hi.Y-lo.Y <= margin || to-from <= margin:
		case below.ring == 0:
			return nil, fmt.Errorf("the outline crosses itself, and turns inside out near %s: list its corners in order round it", f.place(lo.Lerp(hi, 0.5)))
		default:
			return nil, fmt.Errorf("%s is outside the outline or inside another hole, near %s: move it, or make it a polygon of its own",
				ringName(below.ring), f.place(lo.Lerp(hi, 0.5)))
		}
	}
	return ground, nil
}
