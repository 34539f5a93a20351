package throng

import "github.com/throng-sim/throng/soa"

// Shortest routes merge, and hug corners. If everyone in a crowd aimed at the
// waypoints, a wide street would pass them in single file, and crush the rest
// against the wall. So one that is jostled keeps to its side of the route.
const (
	widestStream = 14   // radii to either side of the route
	closingSlope = 0.05 // at which it drifts back to the route meanwhile
	jostledBy    = 0.2  // a velocity this far from the preferred, in speeds
	jostledFor   = 8    // checks
	sharpestTurn = 0.8  // one plus its cosine; at a sharper one, all aim at the waypoint
)

// abreast returns the point to head for: the end of the leg or, in a crowd, a
// point on the corner's bisector that is about as far aside as the particle is.
func (e *Engine) abreast(row int, s *steer, at soa.Point) soa.Point {
	end := e.legs.End.At(row)
	if s.jostled == 0 || e.cursor.Rows[row].phase != toWaypoint {
		return end
	}
	up := e.settings.Up
	ahead, offset := unit(up.flatten(end.Sub(s.from))), up.flatten(at.Sub(end))
	left, straightness := -offset.Dot(ahead), ahead.Dot(s.bisector)
	side := offset.Add(ahead.Scale(left))
	aside, radius := root(side.Dot(side)), e.radiusOf(row)
	width := atMost(aside, widestStream*radius) - float32(closingSlope*left)
	if rest := end.Sub(s.destination); s.reach >= 0 {
		width = atMost(width, root(rest.Dot(rest))/2)
	}
	if width <= 0 || aside == 0 || straightness < sharpestTurn || e.cursor.Rows[row].flags&partial == 0 && s.reach < 0 {
		return end
	}
	side = side.Scale(atMost(width/aside, 1))
	aim := end.Add(side).Sub(ahead.Scale(side.Dot(s.bisector) / straightness))
	if !e.walkable(at, aim, radius) || !e.walkable(aim, end, 0) {
		return end
	}
	return aim
}

// throughGate returns the point to head for on a leg that crosses a directional
// checkpoint: beyond the gate, or before it if that way would miss.
func (e *Engine) throughGate(row int, s *steer, at soa.Point) soa.Point {
	gate, end := int(s.gate-1), e.legs.End.At(row)
	share, _ := e.race.crossing(e.world, gate, s.from, end)
	crossing := along(s.from, end, share)
	through := narrow(*e.race.track.Checkpoints()[gate].Normal).Scale(e.radiusOf(row))
	if _, hit := e.race.crossing(e.world, gate, at, crossing.Add(through)); hit {
		return crossing.Add(through)
	}
	return crossing.Sub(through.Scale(2))
}
