package throng

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Mode says how a goal's particles choose where to go.
type Mode uint8

// The modes.
const (
	ModeClosest  Mode = iota // the target with the cheapest route
	ModeRandom               // a target drawn evenly from those that can be reached
	ModePosition             // the particle's own target, or else the goal's only one
	ModeCourse               // each checkpoint of the engine's course in turn
)

// A Goal is a destination for any number of particles.
type Goal struct {
	Mode    Mode
	Targets []Vec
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
}

type goal struct {
	mode              Mode
	goNearest, remove bool
	targets           []target
	rowOfKey          map[int32]int
	members           []int // by kind
	watch             watch
	squads            []*squad // by profile; nil where none is needed yet
}

type target struct {
	at     Vec
	id     int64
	radius float64
	key    int32 // above 0; names the target among all goals, for as long as it exists
}

var errInvertedCourse = errors.New(`invert cannot go with mode "course": use the course's reverse`)

// SetGoal replaces a goal, or adds one if the index is the number of goals.
// Particles under way turn for the new targets from where they are.
func (e *Engine) SetGoal(index int, g Goal) error {
	if err := firstError(e.checkOpen(), checkIndexes("goal", min(len(e.goals)+1, maxIndex), index), g.validate()); err != nil {
		return err
	}
	if g.Mode == ModeCourse && e.settings.Path.Invert {
		return errInvertedCourse
	}
	if index == len(e.goals) {
		e.goals = append(e.goals, &goal{mode: g.Mode})
	}
	old := e.goals[index]
	if old.mode != g.Mode {
		e.restart(old)
	}
	if g.RemoveOnArrival && !old.remove {
		for row, c := range e.cursor.Rows {
			if c.flags&arrived != 0 && e.goalOf(row) == old {
				e.leave(row)
			}
		}
	}
	targets := e.keyTargets(g, old.targets)
	old.mode, old.remove = g.Mode, g.RemoveOnArrival
	if slices.Equal(targets, old.targets) && old.goNearest == g.GoNearest {
		return nil
	}
	old.targets, old.goNearest, old.rowOfKey = targets, g.GoNearest, make(map[int32]int, len(targets))
	for row, t := range targets {
		old.rowOfKey[t.key] = row
	}
	e.outdate(old, true)
	return nil
}

// restart forgets a goal's targets and fields, for a change of its mode.
func (e *Engine) restart(g *goal) {
	g.targets, g.rowOfKey = nil, nil
	e.outdate(g, true)
	for _, s := range g.squads {
		if s == nil {
			continue
		}
		for _, p := range s.fields {
			p.reset()
		}
		s.fields, s.spare, s.keys, s.stages = nil, append(s.spare, s.fields...), nil, nil
	}
	for row := range e.store.Len() {
		if e.goalOf(row) == g {
			e.target.Rows[row] = 0
			e.replan(row)
		}
	}
}

// GoalCount returns the number of goals.
func (e *Engine) GoalCount() int { return len(e.goals) }

func (g *Goal) validate() error {
	switch {
	case g.Mode > ModeCourse:
		return fmt.Errorf("mode is Mode(%d): use ModeClosest, ModeRandom, ModePosition or ModeCourse", g.Mode)
	case g.Mode == ModePosition && len(g.Targets) > 1:
		return fmt.Errorf(`a goal in mode "position" has %d targets: give one at most, or use mode "group"`, len(g.Targets))
	case g.Mode == ModeCourse && len(g.Targets) > 0:
		return errors.New(`a goal in mode "course" has targets: it follows the checkpoints, so give none`)
	}
	if err := firstError(
		checkPoints("target", g.Targets),
		checkLength("id", g.IDs, len(g.Targets), "targets"),
		checkLength("radius", g.Radii, len(g.Targets), "targets"),
		allInRange("the target's radius", g.Radii, 0, maxCoordinate)); err != nil {
		return err
	}
	_, err := newRowIndex("target", g.IDs, len(g.Targets))
	return err
}

// keyTargets gives each target the key that its id had, or a new one.
func (e *Engine) keyTargets(g Goal, old []target) []target {
	keys := make(map[int64]int32, len(old))
	for _, t := range old {
		keys[t.id] = t.key
	}
	targets := make([]target, len(g.Targets))
	for row, at := range g.Targets {
		t := target{at: at, id: valueOr(g.IDs, row, int64(row)), radius: valueOr(g.Radii, row, 0)}
		if t.key = keys[t.id]; t.key == 0 {
			e.lastKey = e.lastKey%math.MaxInt32 + 1
			t.key = e.lastKey
		}
		targets[row] = t
	}
	return targets
}

// target returns the target with a key, or nil if it is gone.
func (g *goal) target(key int32) *target {
	if row, ok := g.rowOfKey[key]; ok {
		return &g.targets[row]
	}
	return nil
}

func (g *goal) keys() []int32 {
	keys := make([]int32, len(g.targets))
	for row, t := range g.targets {
		keys[row] = t.key
	}
	return keys
}

func (e *Engine) goalOf(row int) *goal { return e.goals[e.goal.At(row)] }

// enrol changes the count of particles that have a row's goal and kind.
func (e *Engine) enrol(row, change int) {
	g, kind := e.goalOf(row), int(e.kind.At(row))
	for len(g.members) <= kind {
		g.members = append(g.members, 0)
	}
	g.members[kind] += change
}

// targetID returns the id of the target with a key, or -1 unless it is one of a group.
func (g *goal) targetID(key int32) int64 {
	if t := g.target(key); t != nil && (g.mode == ModeClosest || g.mode == ModeRandom) {
		return t.id
	}
	return -1
}
