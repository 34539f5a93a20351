package throng

import "github.com/throng-sim/throng/soa"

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
func (s *steer) feelCrowd(wanted, got soa.Point) {
	deflection, square := got.Sub(wanted), wanted.Dot(wanted)
	s.heldUp = wanted.Dot(got) < heldUpPace*square
	if deflection.Dot(deflection) > jostledBy*jostledBy*square {
		s.jostled = jostledFor
	} else if s.jostled > 0 {
		s.jostled--
	}
}

// abreast returns the point to head for: the end of the leg or, in a crowd, a
// point on the corner's bisector that is about as far aside as the particle is.
func (e *Engine) abreast(row int, s *steer, at soa.Point) soa.Point {
	end := e.legs.End.At(row)
	if s.jostled == 0 || s.reach < 0 || e.cursor.Rows[row].phase != toWaypoint {
		return end
	}
	up, radius := e.settings.Up, e.radiusOf(row)
	leg := up.ground(end.Sub(s.from))
	ahead, left := unit(up.point(leg.X, leg.Y, 0)), unit(up.point(-leg.Y, leg.X, 0))
	straightness := ahead.Dot(s.bisector)
	if straightness < sharpestTurn {
		return end
	}
	offset, rest := at.Sub(end), end.Sub(s.destination)
	aside, outward := offset.Dot(left), left.Sub(ahead.Scale(left.Dot(s.bisector)/straightness))
	if aside < 0 {
		aside, outward = -aside, outward.Scale(-1)
	}
	slope := float32(closingSlope)
	if s.heldUp {
		slope = fanningSlope
	}
	aside = max(aside+float32(slope*max(-offset.Dot(ahead), 0)), 0)
	widest := min(widestStream*radius, lengthOf(rest)/2) // the stream narrows to its destination
	for _, width := range [...]float32{min(aside, widest), -min(offTheWall*radius, widest)} {
		if aim := end.Add(outward.Scale(width)); e.walkable(at, aim, radius) && e.walkable(aim, end, 0) {
			return aim
		}
	}
	return end
}

// throughGate returns the point to head for on a leg that crosses a directional
// checkpoint: beyond the gate, or before it if that way would miss.
func (e *Engine) throughGate(row int, s *steer, at soa.Point) soa.Point {
	gate, crossing := int(s.gate-1), e.gateCrossing(row, s)
	through := narrow(*e.race.track.Checkpoints()[gate].Normal).Scale(e.radiusOf(row))
	if _, hit := e.race.crossing(e.world, gate, at, crossing.Add(through)); hit {
		return crossing.Add(through)
	}
	return crossing.Sub(through.Scale(2))
}

// gateCrossing returns where the present leg goes through its gate.
func (e *Engine) gateCrossing(row int, s *steer) soa.Point {
	end := e.legs.End.At(row)
	share, _ := e.race.crossing(e.world, int(s.gate-1), s.from, end)
	return along(s.from, end, share)
}
