package sketch

import (
	"context"
	"fmt"
	"math"

	"github.com/throng-sim/throng"
)

// A Tally is how many particles have a status.
type Tally struct {
	Status throng.Status
	Count  int
}

// Tallies returns a tally for each status, in the order of their values.
func Tallies(c throng.Counts) []Tally {
	return []Tally{
		{throng.Moving, c.Moving}, {throng.Arrived, c.Arrived}, {throng.NoPath, c.NoPath},
		{throng.Partial, c.Partial}, {throng.Waiting, c.Waiting}, {throng.Crowded, c.Crowded},
	}
}

// Hints returns a sentence for each reason why particles do not move. The
// counts are the engine's present ones.
func (g *Ground) Hints(ctx context.Context, e *throng.Engine, counts throng.Counts) ([]string, error) {
	hints := []string{}
	switch s := e.Settings(); {
	case !s.Enabled:
		hints = append(hints, "Nothing moves: enabled is false.")
	case s.Path.MoveToPath == throng.StayOffPath:
		hints = append(hints, "Nothing moves: move_to_path is off.")
	case s.Travel.Speed == 0 && len(s.Travel.SpeedKeys) == 0:
		hints = append(hints, "Nothing moves: the speed is 0.")
	}
	if counts.NoPath+counts.Partial == 0 {
		return hints, nil
	}
	if e.Settings().Avoidance != nil && len(e.Walls()) > 0 {
		hints = append(hints, "Walls may shut particles in.")
	}
	if len(g.Islands) == len(g.graphs) {
		return append(hints, "No graph has a gap, so look at the targets, tags, graph masks, doors and one-way edges."), nil
	}
	if g.joinAt == nil {
		radii := make([]float64, len(g.graphs))
		for i, graph := range g.graphs {
			var err error
			if radii[i], err = graph.JoiningRadius(ctx); err != nil {
				return nil, err
			}
		}
		g.joinAt = radii
	}
	hints = append(hints, "No route leads from one island to another.")
	for i, graph := range g.graphs {
		if radius, _ := graph.Radius(); radius > 0 && g.joinAt[i] > radius {
			hints = append(hints, fmt.Sprintf("A connect_radius of %.4g would join graph %q.", roundUp(g.joinAt[i]), graph.Name()))
		}
	}
	return hints, nil
}

// roundUp keeps three digits of a positive number.
func roundUp(v float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(v))) - 2)
	return math.Ceil(v/unit-1e-9) * unit
}
