package route

import (
	"iter"
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A Goal is a destination for any number of particles.
type Goal struct {
	Mode Mode
	Traits
	// GoNearest, RemoveOnArrival and SafeDistance are explained at throng.Goal.
	GoNearest, RemoveOnArrival bool
	SafeDistance               float64
	Targets                    []Target
	// Followed are the particles whose places the targets are, with their ids and radii.
	Followed []Target

	index    int
	strategy strategy
	rowOfKey map[int32]int
	members  []int    // by kind
	groups   []*Group // by profile; nil where none has been needed
}

// A Target is one of a goal's places.
type Target struct {
	At spatial.Vec
	// Line holds the ends of a target that is a line, whose middle is At.
	Line   [2]spatial.Vec
	ID     int64
	Radius float64
	// Key is above 0. It names the target among those of all goals, for as long as its
	// goal has a target with that id.
	Key int32
}

func newGoal(mode Mode) *Goal {
	g := &Goal{}
	g.setMode(mode)
	return g
}

func (g *Goal) setMode(mode Mode) {
	g.Mode, g.Traits, g.strategy = mode, modes[mode].Traits, modes[mode].strategy
}

// A GoalChange says what SetGoal did that the goal's particles must follow at once.
type GoalChange struct {
	// Any is false if no route can have changed.
	Any bool
	// NewMode means that the particles' targets and fields are void.
	NewMode bool
	// NowRemoves means that those who have arrived must go.
	NowRemoves bool
}

// SetGoal replaces a goal by the exported fields of next, or adds one if the index
// is the number of goals. It takes over the targets, and gives them their keys.
func (r *Router) SetGoal(index int, next Goal) (c GoalChange) {
	if index == len(r.Goals) {
		r.Goals = append(r.Goals, newGoal(next.Mode))
		r.Goals[index].index = index
	}
	g := r.Goals[index]
	c.NewMode, c.NowRemoves = g.Mode != next.Mode, next.RemoveOnArrival && !g.RemoveOnArrival
	if c.NewMode {
		g.setMode(next.Mode)
		g.Targets = nil
		for group := range g.Groups() {
			group.keepFields(0)
			group.keys = nil
		}
	}
	r.keyTargets(next.Targets, g.Targets)
	level := staleTargets
	if g.Flees && !c.NewMode && g.SafeDistance == next.SafeDistance {
		level = staleExits // a threat counts from its nearest waypoint, so a small move changes nothing
	}
	c.Any = g.SafeDistance != next.SafeDistance
	g.RemoveOnArrival, g.SafeDistance, g.Followed = next.RemoveOnArrival, next.SafeDistance, next.Followed
	if c.Any = c.Any || c.NewMode || g.GoNearest != next.GoNearest || !slices.Equal(g.Targets, next.Targets); !c.Any {
		return c
	}
	g.Targets, g.GoNearest, g.rowOfKey = next.Targets, next.GoNearest, make(map[int32]int, len(next.Targets))
	for row, t := range g.Targets {
		g.rowOfKey[t.Key] = row
	}
	for group := range g.Groups() {
		group.outdate(level)
	}
	return c
}

// keyTargets gives each target the key that its id had, or a new one.
func (r *Router) keyTargets(targets, old []Target) {
	keys := make(map[int64]int32, len(old))
	for _, t := range old {
		keys[t.ID] = t.Key
	}
	for i := range targets {
		t := &targets[i]
		if t.Key = keys[t.ID]; t.Key == 0 {
			r.lastKey = r.lastKey%math.MaxInt32 + 1
			t.Key = r.lastKey
		}
	}
}

// Index returns the goal's place among the router's.
func (g *Goal) Index() int { return g.index }

// Groups yields the groups that the goal has needed so far.
func (g *Goal) Groups() iter.Seq[*Group] {
	return func(yield func(*Group) bool) {
		for _, group := range g.groups {
			if group != nil && !yield(group) {
				return
			}
		}
	}
}

// Target returns the target with a key, or nil if it is gone.
func (g *Goal) Target(key int32) *Target {
	if row, ok := g.rowOfKey[key]; ok {
		return &g.Targets[row]
	}
	return nil
}

// TargetID returns the id to report for the target with a key, or -1.
func (g *Goal) TargetID(key int32) int64 {
	if t := g.Target(key); t != nil && g.ReportsTargets {
		return t.ID
	}
	return -1
}

// Enrol changes the count of the goal's particles that are of a kind. Fields are
// solved only for the kinds that have some.
func (g *Goal) Enrol(kind, change int) {
	for len(g.members) <= kind {
		g.members = append(g.members, 0)
	}
	g.members[kind] += change
}

// Members returns how many particles of each kind the goal has. It may be shorter
// than the list of kinds.
func (g *Goal) Members() []int { return g.members }
