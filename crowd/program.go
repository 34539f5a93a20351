package crowd

import "github.com/throng-sim/throng/internal/geom"

// A plane allows the velocities v with normal·v >= offset. The normal has
// length 1, except in the zero plane, which allows everything.
type plane struct {
	normal vec
	offset float32
}

// breach returns how far v is on the wrong side.
func (p plane) breach(v vec) float32 { return p.offset - p.normal.dot(v) }

// epsilon is the sine below which two planes count as parallel, and the share
// of a body's speed that is put down to rounding.
const epsilon = 1e-5

// optimise returns the velocity within speed that all planes allow and that is
// nearest to goal or, if furthest is set, furthest along it. If there is none,
// it returns the answer for the planes before the first that cannot be met.
func optimise(planes []plane, speed float32, goal vec, furthest bool) (v vec, ok bool) {
	v = goal
	if furthest {
		v = goal.scale(speed)
	} else if speed*speed < goal.square() {
		v = goal.scale(speed / goal.length())
	}
	for i, p := range planes {
		if p.breach(v) > 0 {
			// The best velocity is now on this plane's edge.
			lo, hi, ok := p.span(planes[:i], speed)
			if !ok {
				return v, false
			}
			t := p.normal.cross(goal)
			switch {
			case !furthest:
				t = geom.Lesser(geom.Greater(t, lo), hi)
			case t > 0:
				t = hi
			default:
				t = lo
			}
			v = p.normal.scale(p.offset).add(p.normal.left().scale(t))
		}
	}
	return v, true
}

// span returns the part of p's edge that is within speed and that the others
// allow, as distances to the left of the edge's point nearest to zero.
func (p plane) span(others []plane, speed float32) (lo, hi float32, ok bool) {
	room := float32(speed*speed) - float32(p.offset*p.offset)
	if room < 0 {
		return 0, 0, false
	}
	hi = sqrt(room)
	lo = 0 - hi
	foot := p.normal.scale(p.offset)
	for _, other := range others {
		slope, breach := p.normal.cross(other.normal), other.breach(foot)
		switch {
		case slope > epsilon:
			lo = geom.Greater(breach/slope, lo)
		case slope < -epsilon:
			hi = geom.Lesser(breach/slope, hi)
		case abs(slope) <= epsilon && breach > speed*epsilon:
			return 0, 0, false
		}
	}
	return lo, hi, lo <= hi
}

// compromise returns the velocity whose worst breach is least, among those that
// the first firm planes allow. It goes on from v, where optimise gave up.
func compromise(planes, scratch []plane, firm int, speed float32, v vec) vec {
	copy(scratch, planes[:firm])
	worst := float32(speed * epsilon)
	for i := firm; i < len(planes); i++ {
		p := planes[i]
		if p.breach(v) > worst {
			for j := firm; j < i; j++ {
				scratch[j] = p.balance(planes[j])
			}
			// Only rounding can make this fail, and then v is as good.
			if better, ok := optimise(scratch[:i], speed, p.normal, true); ok {
				v, worst = better, p.breach(better)
			}
		}
	}
	return v
}

// balance returns the plane of the velocities that breach other no more than p.
func (p plane) balance(other plane) plane {
	normal := other.normal.sub(p.normal)
	if length := normal.length(); length > epsilon {
		return plane{normal.scale(1 / length), float32((other.offset - p.offset) * (1 / length))}
	}
	return plane{}
}
