package scene

import (
	"context"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

var mostTargets = read.Limit{Most: throng.MaxWaypoints, Of: "targets"}

// loadGoals leaves a goal that is off in its place, with no targets.
func (l *loader) loadGoals(ctx context.Context) {
	tables := l.root.Tables("target")
	count := max(len(tables), 1)
	l.Goals, l.GoalNames, l.goals = make([]throng.Goal, count), make([]string, count), make([]*animation, count)
	copy(l.GoalNames, names(tables))
	l.DefaultGoal = firstOn(tables)
	for i, t := range tables {
		if t.On() && !l.failed() {
			l.Goals[i] = l.goalOf(t)
			l.loadLines(&l.Goals[i], t)
			l.loadPursuit(&l.Goals[i], t)
			if l.Goals[i].Mode != throng.ModeStops && l.Goals[i].Follow == nil {
				l.goals[i] = l.loadTargets(ctx, &l.Goals[i], t)
			}
		}
	}
}

func (l *loader) goalOf(t document.Value) throng.Goal {
	selections := []throng.Mode{throng.ModeClosest, throng.ModeRandom}
	modes := []throng.Mode{selections[t.Key("selection").Choice("closest", "random")], throng.ModePosition, throng.ModeCourse, throng.ModeStops, throng.ModeFlee}
	g := throng.Goal{
		Mode:            modes[t.Key("mode").Choice("group", "position", "course", "stops", "flee")],
		GoNearest:       t.Key("unreachable").Choice("stay", "nearest") == 1,
		RemoveOnArrival: t.Key("on_arrival").Choice("stay", "remove") == 1,
	}
	if g.Mode == throng.ModeCourse && l.Course == nil {
		t.Key("mode").Fail(`mode is "course", but there is no course; add [[course.checkpoint]] tables, or a file in [course]`)
	}
	if g.Mode == throng.ModeCourse && l.Settings.Path.Invert {
		l.root.Table("path").Key("invert").Fail(`invert cannot go with mode "course"; set reverse = true in [course] instead`)
	}
	return g
}

// loadTargets returns nil if the goal's mode has no use for them.
func (l *loader) loadTargets(ctx context.Context, g *throng.Goal, t document.Value) *animation {
	a := l.loadAnimation(ctx, t, l.readOptions(t.Key("columns"), mostTargets, l.Labels.targets))
	position, count := t.Key("position"), len(a.first.Points)
	switch {
	case g.Mode == throng.ModeCourse:
		if count > 0 || position.Given() {
			l.warn(t, `mode "course" follows the checkpoints, so these targets are not used`)
		}
		return nil
	case position.Given() && (count == 0 || g.Mode == throng.ModePosition):
		a.first, a.files = group{Data: &read.Data{Points: []throng.Vec{l.position(position)}}}, nil
	case position.Given():
		l.warn(position, `position is not used, since mode "group" has points`)
	case g.Mode == throng.ModePosition && count > 1:
		l.warn(t, `these %d targets are not used, since mode "position" takes one at most`, count)
		return nil
	}
	if !l.failed() {
		l.doc.Fail(fillGoal(g, a.first))
		l.doc.Fail(a.rehearse(func(_ change, later group) error { return fillGoal(&throng.Goal{}, later) }))
	}
	return a
}

// fillGoal gives a goal the points of a group.
func fillGoal(g *throng.Goal, targets group) error {
	radii, err := targets.within("radius", 0, maxCoordinate)
	g.Targets, g.IDs, g.Radii = slices.Clone(targets.Points), targets.IDs, radii
	numberLines(g)
	return err
}
