package crowd

import (
	"cmp"
	"slices"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/spatial"
)

// wallScratch is a worker's memory for turning walls into half-planes.
type wallScratch struct {
	found  []*piece
	near   []nearWall
	planes [maxWallPlanes]plane
	rooms  floats // for each lane
}

func newWallScratch() wallScratch {
	const usual = 256 // more walls than a batch is likely to meet
	return wallScratch{found: make([]*piece, 0, usual), near: make([]nearWall, 0, usual)}
}

// A nearWall is a wall as seen from a body, which is at zero.
type nearWall struct {
	a, b, nearest vec
	distance      float32 // squared
}

// wallReach returns how far off a wall can matter.
func (b *body) wallReach(horizon float32) float32 { return float32(b.speed*horizon) + b.radius }

// collect picks the walls for halfPlanes to consider, and reports whether there are any.
func (s *wallScratch) collect(walls *Walls, bounds rect) bool {
	s.found = walls.root.within(&bounds, s.found[:0])
	return len(s.found) > 0
}

func (s *wallScratch) collectNear(walls *Walls, self *body, horizon float32) {
	s.collect(walls, rect{self.position, self.position}.grown(self.wallReach(horizon)))
}

// halfPlanes returns what the collected walls ask of a body's velocity. Standing
// still meets them all. They are valid until the next call.
func (s *wallScratch) halfPlanes(walls *Walls, self *body, horizon float32) []plane {
	s.findNear(walls, self, self.wallReach(horizon))
	planes := s.planes[:0]
	for _, wall := range s.near {
		if len(planes) == maxWallPlanes {
			break
		}
		if !wall.behindAny(planes, self.radius, horizon) {
			planes = append(planes, wall.halfPlane(self, horizon))
		}
	}
	return planes
}

// room returns the squared distance to the nearest wall that halfPlanes found, if it found any.
func (s *wallScratch) room() float32 { return s.near[0].distance }

// findNear lists the collected walls that are within reach, nearest first.
func (s *wallScratch) findNear(walls *Walls, self *body, reach float32) {
	s.near = s.near[:0]
	centre := Point{self.position.x, self.position.y, self.height}.wide()
	around := rect{self.position, self.position}.grown(reach)
	relative := func(p spatial.Vec) vec { return vec{float32(p.X - centre.X), float32(p.Y - centre.Y)} }
	for _, piece := range s.found {
		wall := &piece.wall
		if !piece.meets(&around) || wall.passesBy(self.position, reach) {
			continue
		}
		part, ok := segment{wall.A.wide(), wall.B.wide()}.onFloor(centre.Z, float64(walls.height))
		if !ok {
			continue
		}
		if nearest := relative(part.nearest(centre)); nearest.square() < reach*reach {
			s.near = append(s.near, nearWall{relative(part.a), relative(part.b), nearest, nearest.square()})
		}
	}
	if len(s.near) > 1 {
		slices.SortFunc(s.near, compareNearWalls)
		s.near = slices.Compact(s.near) // a wall comes once for each of its pieces
	}
}

// compareNearWalls breaks ties by place, since the index's own order depends on its edits.
func compareNearWalls(v, w nearWall) int {
	if v.distance != w.distance {
		return cmp.Compare(v.distance, w.distance)
	}
	return slices.Compare([]float32{v.a.x, v.a.y, v.b.x, v.b.y, v.nearest.x, v.nearest.y}, []float32{w.a.x, w.a.y, w.b.x, w.b.y, w.nearest.x, w.nearest.y})
}

// passesBy reports whether the wall's whole line is further than reach from p.
func (w *Wall) passesBy(p vec, reach float32) bool {
	line := segment{w.A.wide(), w.B.wide()}
	side := line.side(Point{X: p.x, Y: p.y}.wide())
	return side*side > groundSquare(line.a, line.b)*float64(reach*reach)*(1+epsilon)
}

// behindAny reports whether one of the planes already keeps a body off the wall.
func (w *nearWall) behindAny(planes []plane, radius, horizon float32) bool {
	for _, p := range planes {
		if w.support(p.normal, radius)-float32(p.offset*horizon) <= radius*epsilon {
			return true
		}
	}
	return false
}

// support returns how far the wall, thickened by radius, reaches along a direction.
func (w *nearWall) support(direction vec, radius float32) float32 {
	return geom.Greater(direction.dot(w.a), direction.dot(w.b)) + radius
}

// halfPlane returns the tangent to the velocities that hit the wall within the
// horizon, at the point nearest to the body's own. They form a convex set, so
// that is the tangent which leaves the body's velocity the most room. It touches
// the wall's face, one of its round ends, or one of the two lines of sight.
func (w *nearWall) halfPlane(self *body, horizon float32) plane {
	away := w.nearest.unit().scale(-1)
	if w.distance <= self.radius*self.radius {
		return plane{normal: away}
	}
	best := plane{away, geom.Lesser(w.support(away, self.radius), 0) / horizon}
	consider := func(p plane) {
		if p.breach(self.velocity) < best.breach(self.velocity) {
			best = p
		}
	}
	face, ahead := w.b.sub(w.a).left().unit(), self.velocity.scale(horizon)
	for _, normal := range [...]vec{face, face.scale(-1), ahead.sub(w.a).unit(), ahead.sub(w.b).unit()} {
		if support := w.support(normal, self.radius); support <= 0 {
			consider(plane{normal, support / horizon})
		}
	}
	for _, hand := range [...]float32{1, -1} {
		normal := sightLine(w.a, self.radius, hand)
		if normal.dot(w.b) > normal.dot(w.a) {
			normal = sightLine(w.b, self.radius, hand)
		}
		// Seen end on, the further end may reach past a line without being its tangent.
		if w.support(normal, self.radius) <= (w.a.length()+w.b.length())*epsilon {
			consider(plane{normal: normal})
		}
	}
	return best
}

// sightLine returns the outward normal of the line from zero that grazes a disc
// on its left (hand 1) or right (hand -1).
func sightLine(centre vec, radius, hand float32) vec {
	leg := sqrt(geom.Greater(centre.square()-float32(radius*radius), 0))
	return centre.left().scale(leg * hand).sub(centre.scale(radius)).scale(1 / centre.square())
}
