package scene

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng"
)

// A Run is a scene being played.
type Run struct {
	Engine *throng.Engine
	// Graphs and Goals are as the engine was last given them. A caller that gives
	// it others should store them here, since the scene's changes start from these
	// and replace only their points. Replace their slices; do not write into them.
	Graphs []throng.Graph
	Goals  []throng.Goal

	scene *Scene
	frame int // its number, from the scene's start_frame
	// changed is the first frame whose changes are still to be made.
	changed   int
	waypoints []group
	edges     []edgeList
	targets   []group

	// The particles' latest file, and what it gives.
	cast       group
	listed     *throng.Particles
	output     []Channel
	addedLater int
}

// Start returns a new engine at frame 0, with every particle routed. It may be
// called again, to restart.
func (s *Scene) Start(ctx context.Context) (*Run, error) {
	if err := s.Shard.check(s.Settings, s.Goals); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path, err)
	}
	if s.cast != nil && s.Shard != (Shard{}) {
		return nil, fmt.Errorf("%s: particles from a sequence of files cannot be split into shards, since their rows change; run the scene whole", s.Path)
	}
	e, err := throng.New(s.Settings)
	if err != nil {
		return nil, err
	}
	r := &Run{Engine: e, Graphs: slices.Clone(s.Graphs), Goals: slices.Clone(s.Goals), scene: s, frame: s.startFrame, changed: s.startFrame}
	for _, source := range s.graphs {
		r.waypoints, r.edges = append(r.waypoints, source.first), append(r.edges, source.edges)
	}
	if r.listed, r.output = &s.Particles, s.Output; s.cast != nil {
		r.cast = s.cast.first
	}
	r.targets = make([]group, len(s.goals))
	for i, a := range s.goals {
		if a != nil {
			r.targets[i] = a.first
		}
	}
	if err := s.furnish(ctx, e); err != nil {
		e.Close()
		return nil, fmt.Errorf("%s: %w", s.Path, s.Labels.restore(err))
	}
	return r, nil
}

func (s *Scene) furnish(ctx context.Context, e *throng.Engine) error {
	if err := e.SetGraphs(ctx, s.Graphs...); err != nil {
		return err
	}
	if err := e.SetWalls(s.Walls); err != nil {
		return err
	}
	if err := e.SetCounters(s.Counters); err != nil {
		return err
	}
	if s.Course != nil {
		if err := e.SetCourse(s.Course); err != nil {
			return err
		}
	}
	for i, g := range s.Goals {
		if err := e.SetGoal(i, g); err != nil {
			return err
		}
	}
	if err := s.spawn(ctx, e); err != nil {
		return err
	}
	return e.Update(ctx)
}

// Frame returns the number of steps taken. It may go past the scene's Frames.
func (r *Run) Frame() int { return r.frame - r.scene.startFrame }

// Number returns the present frame's number: the scene's start_frame, and the steps taken.
func (r *Run) Number() int { return r.frame }

// Close ends the engine's workers.
func (r *Run) Close() { r.Engine.Close() }

// Next makes the present frame's changes, and steps to the next frame.
func (r *Run) Next(ctx context.Context) error {
	if r.changed == r.frame {
		if err := r.makeChanges(ctx); err != nil {
			return r.scene.Labels.restore(err)
		}
		r.changed++
	}
	if err := r.Engine.Step(ctx, 1/r.scene.FPS); err != nil {
		return r.blame(err)
	}
	r.frame++
	return nil
}

func (r *Run) makeChanges(ctx context.Context) error {
	if err := r.changeGraphs(ctx); err != nil {
		return err
	}
	if err := r.changeGoals(ctx); err != nil {
		return err
	}
	return r.changeParticles(ctx)
}

// ChangesToCome reports whether the waypoints, targets or particles have changes at this
// frame or a later one, up to the scene's last.
func (r *Run) ChangesToCome() bool {
	last := r.scene.startFrame + r.scene.Frames
	for _, source := range r.scene.graphs {
		if source.changesBetween(r.frame, last) {
			return true
		}
	}
	return slices.ContainsFunc(append(slices.Clip(r.scene.goals), r.scene.cast), func(a *animation) bool {
		return a != nil && a.changesBetween(r.frame, last)
	})
}

func (r *Run) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s, frame %d: %w", r.scene.Path, r.frame, err)
}

func (r *Run) changeGraphs(ctx context.Context) error {
	anyChanged, newMap := false, false
	for i, source := range r.scene.graphs[:min(len(r.scene.graphs), len(r.Graphs))] {
		next, changed, err := source.advance(ctx, r.waypoints[i], r.frame, func(g group) (group, error) {
			if newMap = newMap || len(g.Walls) > 0; !source.ownEdges && source.order == unordered {
				return g, nil
			}
			g, r.edges[i] = source.impliedEdges(g)
			return g, source.direct(&r.edges[i])
		})
		if err == nil && changed {
			r.waypoints[i], anyChanged = next, true
			err = source.fill(&r.Graphs[i], next, r.edges[i])
		}
		if err != nil {
			return err
		}
	}
	if anyChanged {
		if err := r.Engine.SetGraphs(ctx, r.Graphs...); err != nil {
			return r.blame(err)
		}
	}
	if newMap {
		if err := r.Engine.SetWalls(r.walls()); err != nil {
			return r.blame(err)
		}
	}
	return r.swingDoors()
}

func (r *Run) walls() []throng.Wall {
	walls := slices.Clone(r.scene.ownWalls)
	for _, g := range r.waypoints {
		walls = appendWalls(walls, g.Walls)
	}
	return walls
}

func (r *Run) swingDoors() error {
	for i, source := range r.scene.graphs {
		for _, d := range source.doors[r.frame] {
			if err := d.swing(r.Engine, i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Run) changeGoals(ctx context.Context) error {
	for i, a := range r.scene.goals[:min(len(r.scene.goals), len(r.Goals))] {
		if a == nil {
			continue
		}
		next, changed, err := a.advance(ctx, r.targets[i], r.frame, nil)
		if err == nil && changed {
			r.targets[i] = next
			if err = fillGoal(&r.Goals[i], next); err == nil {
				err = r.blame(r.Engine.SetGoal(i, r.Goals[i]))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
