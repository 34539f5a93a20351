package throng

import (
	"cmp"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/ids"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/slice"
)

// A Mode says how a goal's particles choose where to go.
type Mode uint8

// The modes.
const (
	ModeClosest  Mode = iota // the target with the cheapest route
	ModeRandom               // a target drawn evenly from those that can be reached
	ModePosition             // the particle's own target, or else the goal's only one
	ModeCourse               // each checkpoint of the engine's course in turn
	ModeStops                // each of the particle's own stops in turn: see [Engine.SetStops]
	ModeFlee                 // away from the targets, to a waypoint at the goal's SafeDistance
)

// A Goal is a destination for any number of particles.
type Goal struct {
	Mode    Mode
	Targets []Vec
	// Lines are more targets, each of which counts along its whole length. Their rows
	// follow those of Targets, in IDs and Radii too.
	Lines [][2]Vec
	// Follow holds the ids of particles that are the targets, in place of Targets and Lines.
	// Each is a target while it exists, at its position at the start of each step.
	Follow []int64
	// IDs keep the targets' identity when they change. Without them, a target's
	// id is its row.
	IDs []int64
	// Radii widen the targets for particles that avoid each other.
	Radii []float64
	// GoNearest sends a particle that has no route to the waypoint nearest its
	// target that it can reach, where it stops with the status Partial.
	GoNearest bool
	// RemoveOnArrival removes a particle in the step after the one it arrives in,
	// unless it is teleported, or given another goal or target, before then.
	RemoveOnArrival bool
	// SafeDistance is for ModeFlee. A waypoint is safe if every route to it from a target costs
	// at least so much. A particle arrives at a safe waypoint or, if it is cornered, at the safest
	// that it can reach.
	SafeDistance float64
}

var errInvertedCourse = fault.Invalid.Errorf(`invert cannot go with mode "course": use the course's reverse`)

var errInvertedFlight = fault.Invalid.Errorf(`invert cannot go with mode "flee": a flight has no target to begin at`)

// SetGoal replaces a goal, or adds one if the index is the number of goals.
// Particles under way turn for the new targets from where they are.
func (e *Engine) SetGoal(index int, g Goal) error {
	if err := cmp.Or(e.checkOpen(), checkIndexes("goal", min(e.GoalCount()+1, maxIndex), index), g.validate()); err != nil {
		return err
	}
	if g.Mode == ModeCourse && e.settings.Path.Invert {
		return errInvertedCourse
	}
	if g.Mode == ModeCourse && e.settings.Path.Straighten {
		return errStraightCourse
	}
	if g.Mode == ModeStops && e.settings.Path.Invert {
		return errInvertedStops
	}
	if g.Mode == ModeFlee && e.settings.Path.Invert {
		return errInvertedFlight
	}
	next := route.Goal{Mode: route.Mode(g.Mode), GoNearest: g.GoNearest, RemoveOnArrival: g.RemoveOnArrival, SafeDistance: g.SafeDistance}
	next.Targets = make([]route.Target, g.count())
	for row := range next.Targets {
		t := route.Target{ID: slice.At(g.IDs, row, int64(row)), Radius: slice.At(g.Radii, row, 0)}
		switch {
		case len(g.Follow) > 0:
			t.ID = g.Follow[row]
		case row < len(g.Targets):
			t.At = g.Targets[row]
		default:
			t.Line = g.Lines[row-len(g.Targets)]
			t.At = t.Line[0].Lerp(t.Line[1], 0.5)
		}
		next.Targets[row] = t
	}
	if len(g.Follow) > 0 {
		next.Followed = next.Targets
	}
	if err := e.settings.Path.checkAttach(next.Mode, next.Targets); err != nil {
		return err
	}
	e.setGoal(index, next)
	return nil
}

func (e *Engine) setGoal(index int, next route.Goal) {
	if len(next.Followed) > 0 {
		next.Targets = e.locate(next.Followed)
	}
	c := e.router.SetGoal(index, next)
	e.invalidate(change{goal: e.router.Goals[index], goalChange: c})
}

// Goal returns a copy of a goal, with an id and a radius for every target.
func (e *Engine) Goal(index int) (Goal, error) {
	if err := checkIndexes("goal", e.GoalCount(), index); err != nil {
		return Goal{}, err
	}
	kept := e.router.Goals[index]
	g := Goal{Mode: Mode(kept.Mode), GoNearest: kept.GoNearest, RemoveOnArrival: kept.RemoveOnArrival, SafeDistance: kept.SafeDistance}
	for _, t := range kept.Followed {
		g.Follow, g.Radii = append(g.Follow, t.ID), append(g.Radii, t.Radius)
	}
	if len(g.Follow) > 0 {
		return g, nil
	}
	for _, t := range kept.Targets {
		if g.IDs, g.Radii = append(g.IDs, t.ID), append(g.Radii, t.Radius); t.IsLine() {
			g.Lines = append(g.Lines, t.Line)
		} else {
			g.Targets = append(g.Targets, t.At)
		}
	}
	return g, nil
}

// GoalCount returns the number of goals.
func (e *Engine) GoalCount() int { return len(e.router.Goals) }

// count returns the number of targets: points, lines and followed particles.
func (g *Goal) count() int { return len(g.Targets) + len(g.Lines) + len(g.Follow) }

func (g *Goal) validate() error {
	for i, line := range g.Lines {
		if checkPoints("end", line[:]) != nil || line[0].Dist(line[1]) == 0 {
			return fault.Invalid.Errorf("line %d runs from %v to %v: give it two different ends, within %v of zero", i, line[0], line[1], maxCoordinate)
		}
	}
	switch {
	case g.Mode > ModeFlee:
		return fault.Invalid.Errorf("mode is Mode(%d): use ModeClosest, ModeRandom, ModePosition, ModeCourse, ModeStops or ModeFlee", g.Mode)
	case g.Mode == ModePosition && g.count() > 1:
		return fault.Invalid.Errorf(`a goal in mode "position" has %d targets: give one at most, or use mode "group"`, g.count())
	case g.Mode == ModeStops && g.count() > 0:
		return fault.Invalid.Errorf(`a goal in mode "stops" has targets: each particle has stops of its own, so give none`)
	case g.Mode == ModeCourse && g.count() > 0:
		return fault.Invalid.Errorf(`a goal in mode "course" has targets: it follows the checkpoints, so give none`)
	}
	if err := cmp.Or(
		g.checkPursuit(),
		checkPoints("target", g.Targets),
		checkLength("id", g.IDs, g.count(), "targets"),
		checkLength("radius", g.Radii, g.count(), "targets"),
		allInRange("the target's radius", g.Radii, 0, maxCoordinate)); err != nil {
		return err
	}
	_, err := ids.NewIndex("target", g.IDs, g.count())
	return err
}
