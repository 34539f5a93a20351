package viewer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// A command is one use of a control. One at a time means that a refused one
// leaves nothing half done.
type command struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

type control func(ctx context.Context, v *Viewer, c command) error

// A move puts one of a goal's targets at a world position.
type move struct {
	Goal     int       `json:"goal"`
	Index    int       `json:"index"`
	Position []float64 `json:"position"`
}

var controls = map[string]control{
	"playing": takes("true or false", func(_ context.Context, v *Viewer, on bool) error {
		v.playing, v.playWhenSeen = on, false
		return nil
	}),
	"step": func(ctx context.Context, v *Viewer, _ command) error {
		v.playing, v.playWhenSeen = false, false
		v.step(ctx)
		return nil
	},
	"restart": func(ctx context.Context, v *Viewer, _ command) error { return v.restart(ctx) },
	"reset":   func(ctx context.Context, v *Viewer, _ command) error { return v.reset(ctx) },
	"show_paths": takes("true or false", func(_ context.Context, v *Viewer, on bool) error {
		v.showPaths = on
		return nil
	}),
	"path_color": takes(`a colour such as "#ffb000"`, func(_ context.Context, v *Viewer, color sketch.Color) error {
		v.pathColor = color
		return nil
	}),
	"connect_radius": takes("a number", func(ctx context.Context, v *Viewer, radius float64) error {
		return v.editGraphs(ctx, func(g *throng.Graph) { g.ConnectRadius, g.AutoRadius = radius, false })
	}),
	"max_neighbours": takes("a whole number", func(ctx context.Context, v *Viewer, most int) error {
		return v.editGraphs(ctx, func(g *throng.Graph) { g.MaxNeighbours = most })
	}),
	"speed": takes("a number", func(ctx context.Context, v *Viewer, speed float64) error {
		return v.editSettings(ctx, func(s *throng.Settings) { s.Travel.Speed, s.Travel.SpeedKeys = speed, nil })
	}),
	"smooth": takes("true or false", func(ctx context.Context, v *Viewer, on bool) error {
		return v.editSettings(ctx, func(s *throng.Settings) { s.Path.Smooth = on })
	}),
	"turn_weight": takes("a number", func(ctx context.Context, v *Viewer, weight float64) error {
		turn := v.turn
		turn.Weight = weight
		return v.editSettings(ctx, func(s *throng.Settings) {
			if s.Cost.Turn = nil; weight != 0 {
				s.Cost.Turn = &turn
			}
		})
	}),
	"target": takes(`{"goal": 0, "index": 0, "position": [x, y, z]}`, func(ctx context.Context, v *Viewer, m move) error {
		return v.moveTarget(ctx, m)
	}),
}

// takes makes a control whose value is a T, which is described for an error.
func takes[T any](description string, set func(context.Context, *Viewer, T) error) control {
	return func(ctx context.Context, v *Viewer, c command) error {
		var value *T
		if err := decodeStrictly(c.Value, &value); err != nil || value == nil {
			return fmt.Errorf("%s must be %s", c.Name, description)
		}
		return set(ctx, v, *value)
	}
}

func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return errors.New("there is text after the value")
	}
	return nil
}

func (v *Viewer) apply(ctx context.Context, c command) error {
	set, known := controls[c.Name]
	if !known {
		return fmt.Errorf("there is no control %q: use one of %s", c.Name, strings.Join(slices.Sorted(maps.Keys(controls)), ", "))
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if err := set(ctx, v, c); err != nil {
		return err
	}
	v.announce()
	return nil
}

// The edits below go to the engine first, which changes nothing if it refuses
// them. Then they go to the scene, so that a restart keeps them.

func (v *Viewer) editSettings(ctx context.Context, edit func(*throng.Settings)) error {
	settings := v.run.Engine.Settings()
	edit(&settings)
	if err := v.run.Engine.SetSettings(ctx, settings); err != nil {
		return err
	}
	edit(&v.scene.Settings)
	v.note(v.run.Engine.Update(ctx))
	return nil
}

// editGraphs changes how waypoints are joined. It leaves floors alone, since a scene file
// refuses those keys on them.
func (v *Viewer) editGraphs(ctx context.Context, edit func(*throng.Graph)) error {
	if !slices.ContainsFunc(v.run.Graphs, func(g throng.Graph) bool { return g.Floor == nil }) {
		return errors.New("a floor makes its own edges: to change them, set its spacing in the scene")
	}
	edited := func(graphs []throng.Graph) []throng.Graph {
		graphs = slices.Clone(graphs)
		for i := range graphs {
			if graphs[i].Floor == nil {
				edit(&graphs[i])
			}
		}
		return graphs
	}
	graphs := edited(v.run.Graphs)
	if err := v.run.Engine.SetGraphs(ctx, graphs...); err != nil {
		return err
	}
	v.run.Graphs, v.scene.Graphs = graphs, edited(v.scene.Graphs)
	v.note(v.run.Engine.Update(ctx))
	return nil
}

func (v *Viewer) moveTarget(ctx context.Context, m move) error {
	if len(m.Position) != 3 {
		return errors.New("a target's position must be [x, y, z]")
	}
	goals, found := m.apply(v.run.Goals)
	if !found {
		return fmt.Errorf("goal %d has no target %d: both count from 0", m.Goal, m.Index)
	}
	if err := v.run.Engine.SetGoal(m.Goal, goals[m.Goal]); err != nil {
		return err
	}
	v.run.Goals = goals
	v.scene.Goals, _ = m.apply(v.scene.Goals)
	v.note(v.run.Engine.Update(ctx))
	return nil
}

// apply returns a copy of goals with the target moved, or goals itself if it has no such target.
func (m move) apply(goals []throng.Goal) (moved []throng.Goal, found bool) {
	if m.Goal < 0 || m.Goal >= len(goals) || m.Index < 0 || m.Index >= len(goals[m.Goal].Targets) {
		return goals, false
	}
	moved = slices.Clone(goals)
	goal := &moved[m.Goal]
	goal.Targets = slices.Clone(goal.Targets)
	goal.Targets[m.Index] = throng.Vec{X: m.Position[0], Y: m.Position[1], Z: m.Position[2]}
	return moved, true
}
