package steering

import (
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// headForLine turns a particle on its last leg toward the nearest point of a target that is
// a line. The crowd moves it sideways, and so comes to use the line's whole length.
func (s *Steering) headForLine(row int, a *agent, at soa.Point) {
	if s.particles.Cursors.Rows[row].Phase != particle.OnBridge {
		return
	}
	nearest, ok := s.motion.LinePoint(row, a.target, at)
	if ok && s.world.Walkable(at, nearest, 0) {
		a.aim, a.destination = nearest, nearest
	}
}

// standOnFloor puts a particle that the crowd has moved at the height of its floor, given
// its height before the step. Climbing toward its aim, it would cut the corners of ramps.
func (s *Steering) standOnFloor(row int, a *agent, before float32) {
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
		a.climb = (heights[row] - before) / float32(s.step.dt)
	}
}
