package steering

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// leastBerth is the narrowest berth that is worth giving the end of a line, in radii. Nearer to a
// line on a wall, the wall alone deflects a particle as a crowd would.
const leastBerth = 4

// headForLine turns a particle on its last leg toward the nearest point of a target that is
// a line. The crowd moves it sideways, and so comes to use the line's whole length.
func (s *Steering) headForLine(row int, a *agent, at soa.Point) {
	if s.particles.Cursors.Rows[row].Phase != particle.OnBridge {
		return
	}
	t := s.motion.Goal(row).Target(a.target)
	if t == nil || !t.IsLine() {
		return
	}
	a.destination = s.world.Local(t.From(s.world, s.world.Global(at)))
	radius := s.radiusOf(row)
	aim, ok := clearOfEnd(s.world.Local(t.Line[0]), s.world.Local(t.Line[1]), at, radius)
	switch {
	case ok && a.jostled > 0 && s.world.Walkable(at, aim, radius):
		a.aim = aim
	case s.world.Walkable(at, a.destination, 0):
		a.aim = a.destination
	default:
		a.destination = s.particles.Legs.End.At(row)
	}
}

// clearOfEnd returns where one of a crowd should head who is beside or near an end of a line.
// All who come from the side are nearest to that end, and would queue for it. So each keeps its
// distance until it is abreast of the end, and meets the line as far along as it was out.
func clearOfEnd(end, other, at soa.Point, radius float32) (aim soa.Point, ok bool) {
	if geom.Distance(at, other) < geom.Distance(at, end) {
		end, other = other, end
	}
	inward := geom.Unit(other.Sub(end))
	along := at.Sub(end).Dot(inward)
	out := at.Sub(end).Sub(inward.Scale(along))
	berth := min(geom.Length(out), geom.Length(other.Sub(end))/2)
	if along >= berth || berth < leastBerth*radius {
		return aim, false
	}
	return end.Add(inward.Scale(berth)).Add(geom.Unit(out).Scale(berth - max(along, 0))), true
}

// standOnFloor puts a particle that the crowd has moved at the height of its floor, given
// its height before the step. Climbing toward its aim, it would cut the corners of ramps.
func (s *Steering) standOnFloor(row int, before float32) {
	to, heights := s.particles.Cursors.Rows[row].To, s.step.columns.Height
	if to == none {
		return
	}
	f, p := s.world.FloorOf(s.world.Points.Waypoint(to, s.particles.Cursors.Rows[row].Arc)), &s.step.columns
	if f == nil {
		return
	}
	if under, ok := f.Under(s.world.Global(s.world.Up.Point(p.X[row], p.Y[row], max(before, heights[row])))); ok {
		heights[row] = s.world.Up.Ground(s.world.Local(under)).Height
		s.climbs.Rows[row] = (heights[row] - before) / float32(s.step.seconds)
	}
}
