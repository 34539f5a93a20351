// Package hint says in a sentence why particles stand still, for the pictures and the
// viewer. Unlike the inquiry at the end of a run, it leaves the engine as it is.
package hint

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/scene"
)

// Words are the reader's names for the settings that a hint may mention.
type Words struct{ Speed, Radius, Neighbours string }

// SceneKeys are the words for a reader who edits the scene.
var SceneKeys = Words{"speed", "connect_radius", "max_neighbours"}

// An Adviser gives hints about one scene. Finding a cause takes a few passes over the
// graph, so it keeps the last for as long as that holds.
type Adviser struct {
	Words Words
	Scene *scene.Scene
	Space sketch.Space

	ground *sketch.Ground
	doors  *sketch.Doors
	trip   trip
	cause  string
}

// Hints returns a sentence if nothing can move, and one with the cause for the first
// particle that has no route. The counts are the engine's present ones.
func (a *Adviser) Hints(ctx context.Context, r *scene.Run, g *sketch.Ground, counts throng.Counts) ([]string, error) {
	hints := []string{}
	switch s := r.Engine.Settings(); {
	case !s.Enabled:
		return append(hints, "Nothing moves: the scene has enabled = false."), nil
	case s.Path.MoveToPath == throng.StayOffPath:
		hints = append(hints, "Nothing moves: the scene has move_to_path off.")
	case s.Travel.Speed == 0 && len(s.Travel.SpeedKeys) == 0:
		hints = append(hints, fmt.Sprintf("Nothing moves: %s is 0.", a.Words.Speed))
	}
	if counts.NoPath+counts.Partial == 0 {
		return hints, nil
	}
	t, doors := a.firstStuck(r), g.Doors(r)
	if g != a.ground || doors != a.doors || t.id != a.trip.id || !slices.Equal(t.to, a.trip.to) {
		cause, err := a.findCause(ctx, r, g, t)
		if err != nil {
			return nil, err
		}
		a.ground, a.doors, a.trip, a.cause = g, doors, t, cause
	}
	return append(hints, a.cause), nil
}

// A trip is where a particle is, and the places that would do for its target.
type trip struct {
	id   int64
	kind throng.Kind
	from sketch.Point
	to   []sketch.Point
}

func (a *Adviser) firstStuck(r *scene.Run) (t trip) {
	e := r.Engine
	for row := range e.Len() {
		if status, _ := e.Status(e.Handle(row)); !sketch.Stuck(status) {
			continue
		}
		s, _ := e.State(e.Handle(row))
		t = trip{id: s.ID, kind: throng.DefaultKind(), from: a.Space.Point(s.Position)}
		if kinds := e.Settings().Kinds; s.Kind < len(kinds) {
			t.kind = kinds[s.Kind]
		}
		for _, at := range a.targetsOf(r, s) {
			t.to = append(t.to, a.Space.Point(at))
		}
		break
	}
	return t
}

func (a *Adviser) targetsOf(r *scene.Run, s throng.State) (targets []throng.Vec) {
	if s.Goal >= len(r.Goals) {
		return nil
	}
	goal, p, row := r.Goals[s.Goal], a.Scene.Particles, int(s.ID)
	if p.IDs != nil {
		row = slices.Index(p.IDs, s.ID)
	}
	switch {
	case goal.Mode == throng.ModeCourse:
		for _, i := range r.Engine.UnreachableCheckpoints() {
			targets = append(targets, r.Engine.Track().Checkpoints()[i].Position)
		}
		return targets
	case goal.Mode == throng.ModePosition && row >= 0 && row < len(p.Targets) && (p.HasTargets == nil || p.HasTargets[row]):
		return p.Targets[row : row+1]
	}
	return goal.Targets
}
