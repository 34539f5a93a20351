package mixed

import (
	"context"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/crowd"
)

// An operation is a kind of call. It draws its values from the trial's dice, and
// does nothing where it cannot apply.
type operation struct {
	use    use
	weight int // how often it comes up in the middle of a sequence
	do     func(t *trial)
}

type use int

const (
	midway  use = iota // in the middle of some sequences
	opening            // also in their set-up, in the order of the table
	always             // in the set-up and the middle of every sequence
)

var operations = []operation{
	{opening, 1, setting("SearchBudget", func(s *throng.Settings) *int { return &s.SearchBudget }, 0, 1, 3, 10, 40)},
	{opening, 1, setting("RouteIndex", func(s *throng.Settings) *throng.IndexUse { return &s.RouteIndex }, throng.IndexOn, throng.IndexOn, throng.IndexAuto)},
	{opening, 1, setting("Seed", func(s *throng.Settings) *uint64 { return &s.Seed }, 1, 2, 3)},
	{opening, 1, setting("MoveToPath", func(s *throng.Settings) *throng.Placement { return &s.Path.MoveToPath },
		throng.SnapToPath, throng.WalkToPath, throng.WalkToPath, throng.StayOffPath)},
	{opening, 1, setting("Invert", func(s *throng.Settings) *bool { return &s.Path.Invert }, false, true)},
	{opening, 1, setting("RelativePosition", func(s *throng.Settings) *float64 { return &s.Path.RelativePosition }, 0, 30, 100)},
	{opening, 1, setting("Smooth", func(s *throng.Settings) *bool { return &s.Path.Smooth }, false, true, true)},
	{opening, 1, setting("SmoothSamples", func(s *throng.Settings) *int { return &s.Path.SmoothSamples }, 1, 3)},
	{opening, 1, setting("Straighten", func(s *throng.Settings) *bool { return &s.Path.Straighten }, false, true)},
	{opening, 1, setting("CountEdges", func(s *throng.Settings) *bool { return &s.CountEdges }, false, true, true)},
	{midway, 1, setting("KeepRoutes", func(s *throng.Settings) *float64 { return &s.KeepRoutes }, 0, 0, 50, 100)},
	{midway, 1, setting("Congestion", func(s *throng.Settings) **throng.Congestion { return &s.Congestion },
		nil, &throng.Congestion{Interval: 0.5})},
	{opening, 1, setting("Spread", func(s *throng.Settings) *float64 { return &s.Path.Spread }, 0, 0.3)},
	{opening, 1, setting("Speed", func(s *throng.Settings) *float64 { return &s.Travel.Speed }, 0, 1, 2, 5)},
	{opening, 1, setting("SpeedKeys", func(s *throng.Settings) *[]throng.SpeedKey { return &s.Travel.SpeedKeys },
		nil, []throng.SpeedKey{{Time: 1, Speed: 3}, {Time: 2, Speed: 0}, {Time: 3, Speed: 0}, {Time: 5, Speed: 2}})},
	{opening, 1, setting("SpeedVar", func(s *throng.Settings) *float64 { return &s.Travel.SpeedVar }, 0, 30)},
	{opening, 1, setting("VelocityBlend", func(s *throng.Settings) *float64 { return &s.Travel.VelocityBlend }, 100, 5, 40)},
	{opening, 1, setting("PenaltyChannel", func(s *throng.Settings) *string { return &s.Cost.PenaltyChannel }, "", "penalty")},
	{opening, 1, setting("Turn", func(s *throng.Settings) **cost.Turn { return &s.Cost.Turn }, nil, turn(1), turn(4))},
	{opening, 2, setting("Avoidance", func(s *throng.Settings) **crowd.Settings { return &s.Avoidance },
		nil, nil, avoidance(0.1, false), avoidance(0.25, false), avoidance(0.25, true), new(crowd.PedestrianSettings()))},
	{opening, 2, (*trial).changeKind},

	{always, 0, (*trial).replaceGraphs},
	{midway, 1, (*trial).replaceGraphs},
	{midway, 2, (*trial).moveWaypoint},
	{midway, 1, (*trial).dropWaypoint},
	{midway, 2, (*trial).changeEdges},
	{midway, 2, (*trial).changeChannels},
	{midway, 1, (*trial).changeToll},
	{opening, 4, (*trial).toggleEdge},
	{opening, 4, (*trial).toggleWaypoint},
	{opening, 2, (*trial).replaceWalls},
	{opening, 1, (*trial).replaceCounters},
	{midway, 2, (*trial).toggleWall},
	{midway, 2, (*trial).changePenalty},
	{opening, 1, (*trial).replaceCourse},
	{always, 1, (*trial).replaceGoal},
	{opening, 1, (*trial).replaceGoal},
	{midway, 3, (*trial).moveTarget},

	{always, 1, (*trial).add},
	{always, 1, (*trial).add},
	{opening, 0, (*trial).add},
	{midway, 1, (*trial).remove},
	{midway, 2, (*trial).push},
	{midway, 1, (*trial).teleport},
	{midway, 2, (*trial).retarget},
	{midway, 1, (*trial).clearTargets},
	{midway, 2, (*trial).assignGoal},
	{midway, 2, (*trial).assignKind},
	{midway, 1, (*trial).scaleSpeeds},
	{midway, 2, (*trial).lock},
	{midway, 1, (*trial).recoverRacers},
	{midway, 1, (*trial).clearReached},

	{midway, 1, (*trial).readEverything},
	{midway, 3, (*trial).reload},
	{midway, 4, (*trial).rollBack},
	{midway, 1, func(t *trial) { t.advance(pick(t.dice, 20., 60, 1000)) }},
	{always, 4, stepping.do},
}

// stepping comes between the other operations. An Update before the step shows
// the invariants the routes that the step will follow.
var stepping = operation{do: func(t *trial) {
	if t.oneIn(3) {
		t.advance(0)
	}
	dt := pick(t.dice, 0.01, 0.1, 0.1, 0.25, 0.5, 1, 3)
	for range pick(t.dice, 1, 1, 1, 4) {
		t.advance(dt)
	}
}}

// setting returns an operation that gives one setting one of the values.
func setting[T any](name string, field func(*throng.Settings) *T, values ...T) func(*trial) {
	return func(t *trial) {
		s, value := t.settings, pick(t.dice, values...)
		*field(&s) = value
		t.setSettings(s, "%s = %+v", name, value)
	}
}

// setSettings skips the combinations that the engine refuses by name.
func (t *trial) setSettings(s throng.Settings, format string, args ...any) {
	racing := slices.ContainsFunc(t.goals, func(g throng.Goal) bool { return g.Mode == throng.ModeCourse })
	if s.Validate() != nil || racing && (s.Path.Invert || s.Path.Straighten) {
		return
	}
	for _, p := range t.particles {
		// Whoever had stopped in a crowd sets off again when settling ends.
		p.redirected = p.redirected || p.now.Status == throng.Crowded
	}
	t.settings, t.oracle = s, nil
	t.edit(func(e player) error {
		s.Workers, s.Kernel = e.Settings().Workers, e.Settings().Kernel
		return e.SetSettings(context.Background(), s)
	}, "SetSettings: "+format, args...)
}

func turn(weight float64) *cost.Turn {
	turn := cost.DefaultTurn()
	turn.Weight = weight
	return &turn
}

func avoidance(radius float64, settling bool) *crowd.Settings {
	a := crowd.DefaultSettings()
	a.Radius, a.Crowded.Enabled, a.Crowded.ReturnAfterBeingPushedAway = radius, settling, settling
	return &a
}

func (t *trial) changeKind() {
	s, index, kind := t.settings, t.IntN(kinds), throng.DefaultKind()
	byTag := func(value float64) []float64 {
		table := slices.Repeat([]float64{1}, cost.Tags)
		table[1] = value
		return table
	}
	var what string
	switch t.IntN(7) {
	case 0:
		kind.TraversableTags, what = ^int32(1<<2), "shuns tag 2"
	case 1:
		kind.TagCostMultipliers, what = byTag(4), "pays 4 times on tag 1"
	case 2:
		kind.TagSpeeds, what = byTag(2), "goes twice as fast on tag 1"
	case 3:
		kind.Graphs, what = 1, "keeps to graph 0"
	case 4:
		kind.Provider, what = &t.toll, "heeds the toll"
	case 5:
		kind.Priority, what = 3, "has priority 3"
	default:
		what = "is the default"
	}
	s.Kinds = slices.Clone(s.Kinds)
	s.Kinds[index] = kind
	t.setSettings(s, "kind %d %s", index, what)
}
