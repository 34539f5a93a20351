package floorplan

import (
	"fmt"
	"math"
)

const (
	maxWaypoints = 20_000_000
	// slack is the share of the clearance that rounding may take from a waypoint.
	slack = 0.999
)

// A layout is the waypoints of a floor while they are being placed.
type layout struct {
	*Floor
	spacing, clearance float64
	points             []Vec
	cells              [][2]int // the places in the lattice of the first points
	taken              map[Vec]bool
}

// Waypoints returns points on the floor, and the pairs of them that are joined.
//
// The points are a square lattice, each joined to its neighbours in sixteen
// directions, and a chain that follows the rim at a distance of clearance. The
// chain leads through passages that the lattice misses, and has a point at each
// corner that a shortest path can bend round. No edge leads through a gap that is
// much narrower than twice the clearance.
//
// A spacing of 0 means 1, or what gives the lattice from 400 to 250,000 points.
func (f *Floor) Waypoints(spacing, clearance float64) (points []Vec, edges [][2]int32, err error) {
	if !(spacing >= 0 && spacing <= maxCoordinate && clearance >= 0 && clearance <= maxCoordinate) {
		return nil, nil, fmt.Errorf("the floor's spacing is %v and its clearance %v: use distances of 0 or more", spacing, clearance)
	}
	if spacing == 0 {
		spacing = min(max(1, math.Sqrt(f.area/250_000)), math.Sqrt(f.area/400))
	}
	count := f.area / spacing / spacing
	for _, s := range f.rim {
		count += s.length() / spacing
	}
	if !(count <= maxWaypoints) {
		return nil, nil, fmt.Errorf("a spacing of %v gives the floor about %.3g waypoints, and the limit is 20 million: use a larger spacing", spacing, count)
	}
	l := layout{Floor: f, spacing: spacing, clearance: max(clearance, f.Margin()), taken: map[Vec]bool{}}
	l.addLattice()
	l.addRimChain()
	if len(l.points) == 0 {
		return nil, nil, fmt.Errorf("no part of the floor is %v from its rim: use a smaller radius, or check the floor's units", clearance)
	}
	edges = l.join()
	for i, p := range l.points {
		l.points[i] = f.outward(p)
	}
	return l.points, edges, nil
}

func (l *layout) hasRoom(p Vec, room float64) bool {
	_, distance := l.nearestRim(p, room)
	return distance >= slack*room && !l.cramped(p)
}

func (l *layout) addLattice() {
	origin := flat(l.bounds.lo).Add(Vec{X: l.spacing / 2, Y: l.spacing / 2})
	for i := range l.faces {
		t := &l.faces[i]
		bounds := emptyBox.with(t.corners[:]...).grown(l.seam)
		for row := math.Ceil((bounds.lo.Y - origin.Y) / l.spacing); row <= (bounds.hi.Y-origin.Y)/l.spacing; row++ {
			y := origin.Y + float64(row*l.spacing)
			line := segment{Vec{X: bounds.lo.X, Y: y}, Vec{X: bounds.hi.X, Y: y}}
			part := t.clip(line, l.seam)
			for column := math.Ceil((line.at(part.from).X - origin.X) / l.spacing); column <= (line.at(part.to).X-origin.X)/l.spacing; column++ {
				p := Vec{X: origin.X + float64(column*l.spacing), Y: y}
				if p.Z = t.height(p); l.locate(p) == t && l.hasRoom(p, l.clearance) {
					l.points, l.cells, l.taken[p] = append(l.points, p), append(l.cells, [2]int{int(column), int(row)}), true
				}
			}
		}
	}
}

// add places a waypoint on the floor at an offset from a point of the rim, and
// reports whether there is room for one.
func (l *layout) add(from, offset Vec) bool {
	p := from.Add(offset)
	p.Z += min(float64(steepest*offset.Len()), l.options.Headroom/2) // the floor may rise that much on the way
	t := l.locate(p)
	if t == nil {
		return false
	}
	if p.Z = t.height(p); !l.inHeadroom(p, from) || !l.hasRoom(p, l.clearance) {
		return false
	}
	if !l.taken[p] {
		l.points, l.taken[p] = append(l.points, p), true
	}
	return true
}

func (l *layout) addRimChain() {
	for _, s := range l.rim {
		inward := leftOf(s.direction()).Scale(l.clearance)
		pieces := math.Ceil(s.length() / l.spacing)
		for i := 1.0; i < pieces; i++ {
			l.add(s.at(i/pieces), inward)
		}
		ends := 0
		for i := range l.rimAt.near(emptyBox.with(s.b).grown(l.seam)) {
			// The rim of a stair goes on a step higher or lower.
			if next := l.rim[i]; flat(next.a.Sub(s.b)).Len() <= weldSeams*l.seam && math.Abs(next.a.Z-s.b.Z) <= l.options.Step+l.seam {
				l.addCorner(s.b, s.direction(), next.direction())
				ends++
			}
		}
		if ends == 0 {
			l.addCorner(s.b, s.direction(), s.direction().Scale(-1))
		}
	}
}

// addCorner places the waypoints at which the chain turns from one direction to another.
func (l *layout) addCorner(at, in, out Vec) {
	before, after := leftOf(in), leftOf(out)
	juts := cross(in, out) <= 0
	if juts && in.Dot(out) < -0.1 { // one mitre would stand far off so sharp a corner
		tip := in.Sub(out).Unit()
		l.addMitre(at, before, tip, juts)
		l.addMitre(at, tip, after, juts)
	} else if in.Dot(out) > -0.99 {
		l.addMitre(at, before, after, juts)
	}
}

// addMitre places a waypoint where two lines meet that pass a corner at the
// clearance, given their normals. If a corner that juts out leaves no room for
// that, it leads the chain through the middle of the gap.
func (l *layout) addMitre(corner, before, after Vec, juts bool) {
	offset := before.Add(after).Scale(l.clearance / (1 + before.Dot(after)))
	if l.add(corner, offset) || !juts {
		return
	}
	opposite, distance := l.nearestRim(corner.Add(offset), l.clearance)
	if distance == l.clearance {
		return
	}
	middle := flat(opposite.Sub(corner)).Scale(0.5)
	if l.add(corner, middle) {
		through := leftOf(middle.Unit()).Scale(l.clearance)
		l.add(corner, middle.Add(through))
		l.add(corner, middle.Sub(through))
	}
}
