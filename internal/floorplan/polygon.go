package floorplan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Polygon is an outline and then its holes. A ring may run either way round,
// and need not repeat its first point.
type Polygon [][]Vec

// FromPolygons returns the floor that the polygons cover together. The rings of
// one polygon may touch, but not cross.
func FromPolygons(polygons []Polygon, o Options) (*Floor, error) {
	f, err := newFloor(o)
	if err != nil {
		return nil, err
	}
	if len(polygons) == 0 {
		return nil, errors.New("the floor has no polygons: give at least one")
	}
	var all []segment
	for i, polygon := range polygons {
		sides, err := f.addPolygon(polygon)
		if err != nil && len(polygons) > 1 {
			err = fmt.Errorf("polygon %d of %d: %w", i+1, len(polygons), err)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, sides...)
	}
	return f.finish(all)
}

// A ringSide is a side of a polygon's outline, which is ring 0, or of a hole.
type ringSide struct {
	segment
	ring int
}

func (s ringSide) left() float64  { return min(s.a.X, s.b.X) }
func (s ringSide) right() float64 { return max(s.a.X, s.b.X) }

func ringName(ring int) string {
	if ring == 0 {
		return "the outline"
	}
	return fmt.Sprintf("hole %d", ring)
}

// addPolygon adds a polygon's faces, and returns its sides with the inside on their left.
func (f *Floor) addPolygon(polygon Polygon) ([]segment, error) {
	if len(polygon) == 0 {
		return nil, errors.New("a polygon has no outline: give it a ring of three or more points")
	}
	var sides []ringSide
	bounds, hollow := emptyBox, -1
	for i, given := range polygon {
		ring, err := f.cleanRing(given)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", ringName(i), err)
		}
		area := signedArea(ring)
		if area == 0 {
			hollow = i
		}
		if (area > 0) != (i == 0) {
			slices.Reverse(ring)
		}
		for k, p := range ring {
			sides = append(sides, ringSide{segment{p, ring[(k+1)%len(ring)]}, i})
		}
		bounds = bounds.with(ring...)
	}
	outline := make([]segment, len(sides))
	for i, s := range sides {
		outline[i] = s.segment
	}
	slices.SortStableFunc(sides, func(s, t ringSide) int { return cmp.Compare(s.left(), t.left()) })
	margin := bounds.side() * seamShare
	if err := f.checkCrossings(sides, margin); err != nil {
		return nil, err
	}
	if hollow >= 0 {
		return nil, fmt.Errorf("%s, which begins at %s, has no area seen from above: correct its points, or check which axis is up",
			ringName(hollow), f.place(f.inward(polygon[hollow][0])))
	}
	return outline, f.addTrapezoids(sides, margin)
}

// cleanRing returns a copy of a ring without repeated points.
func (f *Floor) cleanRing(given []Vec) ([]Vec, error) {
	ring := make([]Vec, len(given))
	for i, p := range given {
		if err := checkPoint(p); err != nil {
			return nil, err
		}
		ring[i] = f.inward(p)
	}
	if ring = slices.Compact(ring); len(ring) > 1 && ring[0] == ring[len(ring)-1] {
		ring = ring[:len(ring)-1]
	}
	if len(ring) < 3 {
		return nil, fmt.Errorf("it has %d different points: give three or more", len(ring))
	}
	return ring, nil
}

// checkCrossings takes sides in order of their left ends.
func (f *Floor) checkCrossings(sides []ringSide, margin float64) error {
	for i, s := range sides {
		for _, t := range sides[i+1:] {
			if t.left() > s.right() {
				break
			}
			at, crosses := s.crossing(t.segment, margin)
			switch {
			case !crosses:
			case s.ring == t.ring:
				return fmt.Errorf("%s crosses itself at %s, where the side from %s to %s meets the one from %s to %s: list its corners in order round it",
					ringName(s.ring), f.place(at), f.place(s.a), f.place(s.b), f.place(t.a), f.place(t.b))
			default:
				return fmt.Errorf("%s crosses %s at %s: move it clear, or join the two into one ring",
					ringName(max(s.ring, t.ring)), ringName(min(s.ring, t.ring)), f.place(at))
			}
		}
	}
	return nil
}
