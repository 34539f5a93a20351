package steering

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// A straightened path bends only at corners, so all who make for a wide door aim at its two
// posts. One that is held up therefore gives the corner a wide berth, the wider the further off it
// is, up to the middle of the opening. And one that the crowd has carried so far out that the corner
// is no longer in its way takes a new path from there.
const (
	widestBerth = 40   // in radii
	berthSlope  = 0.7  // the berth for each unit of the way to the corner
	berthPace   = 0.85 // of its preferred speed, below which it does so
	berthSteps  = 8    // checks over which it widens, or narrows again
	berthTries  = 8    // narrower berths to try where a wall is in the way
)

// rounds reports whether a particle is on its way to a bend of a straightened path, in a crowd.
func (s *Steering) rounds(row int, a *agent) bool {
	return a.jostled > 0 && a.gate == 0 && s.motion.Straightens() && s.particles.Cursors.Rows[row].Phase == particle.ToWaypoint
}

// outside returns the direction from the bend at a leg's end to the outside of that bend, square to
// the next leg. It is zero if there is no bend.
func (s *Steering) outside(a *agent, end soa.Point) soa.Point {
	up, in := s.world.Up, geom.Unit(end.Sub(a.from))
	next := up.Ground(a.bisector.Sub(in))
	left := up.Point(-next.Y, next.X, 0)
	switch turn := left.Dot(in); {
	case turn > 1e-3:
		return geom.Unit(left)
	case turn < -1e-3:
		return geom.Unit(left).Scale(-1)
	}
	return soa.Point{}
}

// clearOfCorner returns the point to head for, on the outside of the bend.
func (s *Steering) clearOfCorner(row int, a *agent, at soa.Point) soa.Point {
	end, radius := s.particles.Legs.End.At(row), s.radiusOf(row)
	outside := s.outside(a, end)
	if a.berth == 0 || outside == (soa.Point{}) {
		return end
	}
	berth := min(geom.Length(end.Sub(at))*berthSlope*float32(a.berth)/berthSteps, widestBerth*radius)
	for try := 0; try < berthTries && berth > radius/4; try, berth = try+1, berth*0.7 {
		aim := end.Add(outside.Scale(berth))
		if s.world.Walkable(end, end.Add(outside.Scale(1.5*berth)), 0) && s.world.Walkable(at, aim, radius) {
			return aim
		}
	}
	return end
}

// pastCorner reports whether a particle is further to the outside of its bend than its aim is.
func (s *Steering) pastCorner(row int, a *agent, at soa.Point) bool {
	return s.rounds(row, a) && at.Sub(a.aim).Dot(s.outside(a, s.particles.Legs.End.At(row))) > s.radiusOf(row)/4
}
