package steering

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// Shortest routes merge, and hug corners. If everyone in a crowd aimed at the
// waypoints, a wide street would pass them in single file, and crush the rest
// against the wall. So one that is jostled keeps to its side of the route, and
// one that is held up fans out.
const (
	jostledBy  = 0.2 // a velocity this far from the preferred, in speeds
	jostledFor = 8   // checks
	heldUpPace = 0.6 // of the preferred speed

	widestStream = 14    // radii to either side of the route
	offTheWall   = 4     // radii to the other side, where a wall blocks its own
	closingSlope = -0.05 // of its way, to the route's
	fanningSlope = 0.8
	sharpestTurn = 0.8 // one plus its cosine; at a sharper one, all aim at the waypoint
)

// feelCrowd compares the velocity that a particle got with the one that it wanted.
func (a *agent) feelCrowd(wanted, got soa.Point) {
	deflection, square := got.Sub(wanted), wanted.Dot(wanted)
	a.heldUp = wanted.Dot(got) < heldUpPace*square
	if wanted.Dot(got) < berthPace*square {
		a.berth = min(a.berth+2, berthSteps)
	} else if a.berth > 0 {
		a.berth--
	}
	if deflection.Dot(deflection) > jostledBy*jostledBy*square {
		a.jostled = jostledFor
	} else if a.jostled > 0 {
		a.jostled--
	}
}

// abreast returns the point to head for: the end of the leg or, in a crowd, a
// point on the corner's bisector that is about as far aside as the particle is.
func (s *Steering) abreast(row int, a *agent, at soa.Point) soa.Point {
	end := s.particles.Legs.End.At(row)
	if a.jostled == 0 || a.reach < 0 || s.particles.Cursors.Rows[row].Phase != particle.ToWaypoint {
		return end
	}
	if s.rounds(row, a) {
		return s.clearOfCorner(row, a, at)
	}
	up, radius := s.world.Up, s.radiusOf(row)
	leg := up.Ground(end.Sub(a.from))
	ahead, left := geom.Unit(up.Point(leg.X, leg.Y, 0)), geom.Unit(up.Point(-leg.Y, leg.X, 0))
	straightness := ahead.Dot(a.bisector)
	if straightness < sharpestTurn {
		return end
	}
	offset, rest := at.Sub(end), end.Sub(a.destination)
	aside, outward := offset.Dot(left), left.Sub(ahead.Scale(left.Dot(a.bisector)/straightness))
	if aside < 0 {
		aside, outward = -aside, outward.Scale(-1)
	}
	slope := float32(closingSlope)
	if a.heldUp {
		slope = fanningSlope
	}
	aside = max(aside+float32(slope*max(-offset.Dot(ahead), 0)), 0)
	widest := min(widestStream*radius, geom.Length(rest)/2) // the stream narrows to its destination
	for _, width := range [...]float32{min(aside, widest), -min(offTheWall*radius, widest)} {
		if aim := end.Add(outward.Scale(width)); s.world.Walkable(at, aim, radius) && s.world.Walkable(aim, end, 0) {
			return aim
		}
	}
	return end
}

// throughGate returns the point to head for on a leg that crosses a directional
// checkpoint: beyond the gate, or before it if that way would miss.
func (s *Steering) throughGate(row int, a *agent, at soa.Point) soa.Point {
	gate, crossing := int(a.gate-1), s.gateCrossing(row, a)
	c, radius := &s.race.Track.Checkpoints()[gate], s.radiusOf(row)
	// The edge may only touch the rim, which a disc that is a hair off it would miss for ever.
	centre, inside := s.world.Local(c.Position), max(c.Radius-float64(radius), c.Radius/2)
	if far := geom.Distance(centre, crossing); far > inside {
		if nearer := geom.Along(centre, crossing, inside/far); s.world.Walkable(crossing, nearer, radius) {
			crossing = nearer
		}
	}
	through := geom.Narrow(*c.Normal).Scale(radius)
	if _, hit := s.race.Crossing(gate, at, crossing.Add(through)); hit {
		return crossing.Add(through)
	}
	return crossing.Sub(through.Scale(2))
}

// gateCrossing returns where the present leg goes through its gate.
func (s *Steering) gateCrossing(row int, a *agent) soa.Point {
	end := s.particles.Legs.End.At(row)
	share, _ := s.race.Crossing(int(a.gate-1), a.from, end)
	return geom.Along(a.from, end, share)
}
