package scenario

import (
	"context"
	"math"
	"slices"
)

// wave sends a swell across the waypoints, which carry their particles. Routes are brought
// up to date in one frame of so many.
func (s *Scene) wave(rerouteEvery int) {
	const length, height, period = 40, 3, 4 // units, units and seconds
	s.Graph.Carry, s.Graph.RerouteEvery = true, rerouteEvery
	points := slices.Clone(s.Graph.Points)
	s.eachFrame(func(r *Run) error {
		time := float64(r.Frame+1) * FrameTime / period
		for i, rest := range s.Graph.Points {
			// Two parabolas stand in for a sine, whose bits differ between machines.
			phase := (rest.X+rest.Y)/length + time
			t := float64(2*(phase-math.Floor(phase))) - 1
			points[i].Z = rest.Z + float64(float64(4*height*t)*(1-math.Abs(t)))
		}
		return r.Engine.MoveWaypoints(context.Background(), 0, points)
	})
}
