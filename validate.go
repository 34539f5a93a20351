package throng

import (
	"cmp"
	"math"

	"github.com/throng-sim/throng/internal/fault"
)

// Validate returns an error for the first setting that is out of range. It names
// the setting as a scene file does.
func (s Settings) Validate() error {
	switch {
	case s.Workers < 0 || s.Workers > maxWorkers:
		return fault.Invalid.Errorf("workers is %d: use 1 to %d, or 0 for one per processor", s.Workers, maxWorkers)
	case s.Up > YUp:
		return fault.Invalid.Errorf("up is Axis(%d): use ZUp or YUp", s.Up)
	case s.SearchBudget < 0:
		return fault.Invalid.Errorf("search_budget is %d: use a number of waypoints, or 0 for no limit", s.SearchBudget)
	case s.RouteIndex > IndexOff:
		return fault.Invalid.Errorf("route_index is IndexUse(%d): use IndexAuto, IndexOn or IndexOff", s.RouteIndex)
	case s.RouteIndexMB < 0 || s.RouteIndexMB > math.MaxInt32:
		return fault.Invalid.Errorf("route_index_mb is %d: use 1 to %d, or 0 for 1000", s.RouteIndexMB, math.MaxInt32)
	}
	if s.Avoidance != nil {
		if err := s.Avoidance.Validate(); err != nil {
			return fault.Invalid.Wrap(err)
		}
	}
	return cmp.Or(inRange("keep_routes", s.KeepRoutes, 0, 100), s.Path.validate(), s.checkStraighten(), s.Congestion.validate(), s.Travel.validate(), s.validateTraffic(), s.validateAttach(),
		fault.Invalid.Wrap(s.Cost.Validate()), validateKinds(s.Kinds))
}

func (p Path) validate() error {
	switch {
	case p.MoveToPath > StayOffPath:
		return fault.Invalid.Errorf("move_to_path is Placement(%d): use SnapToPath, WalkToPath or StayOffPath", p.MoveToPath)
	case p.MoveToPath == WalkToPath && p.Invert:
		return fault.Invalid.Errorf(`move_to_path = "walk" cannot go with invert, which begins at the target: use "snap"`)
	case math.IsNaN(p.RelativePosition):
		return fault.Invalid.Errorf("relative_position is NaN: use a percentage from 0 to 100")
	}
	return cmp.Or(
		inRange("relative_position_var", p.RelativePositionVar, 0, maxCoordinate),
		inRange("smooth_samples", float64(p.SmoothSamples), 0, maxSamples),
		inRange("spread", p.Spread, 0, maxCoordinate))
}

func (t Travel) validate() error {
	if !(t.VelocityBlend > 0 && t.VelocityBlend <= 100) {
		return fault.Invalid.Errorf("velocity_blend is %v: use a percentage above 0, since nothing moves at 0, and at most 100", t.VelocityBlend)
	}
	for i, key := range t.SpeedKeys {
		if err := cmp.Or(
			inRange("the time of a speed key", key.Time, -maxCoordinate, maxCoordinate),
			inRange("speed", key.Speed, 0, maxCoordinate)); err != nil {
			return err
		}
		if i > 0 && key.Time < t.SpeedKeys[i-1].Time {
			return fault.Invalid.Errorf("the speed key at %v s comes after the one at %v s: put them in order of time", key.Time, t.SpeedKeys[i-1].Time)
		}
	}
	return cmp.Or(inRange("speed", t.Speed, 0, maxCoordinate), inRange("speed_var", t.SpeedVar, 0, 100),
		inRange("jam_density", t.JamDensity, 0, maxCoordinate))
}
