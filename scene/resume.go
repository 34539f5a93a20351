package scene

import (
	"context"
	"fmt"
	"io"

	"github.com/throng-sim/throng/internal/state"
)

// A bookmark is what a saved run holds before its engine's state.
type bookmark struct {
	Frame, Changed int
	Scene          fingerprint
}

// Save writes the run's state, for [Scene.Resume].
func (r *Run) Save(w io.Writer) error {
	mark := bookmark{r.frame, r.changed, r.scene.fingerprint(r.changed)}
	if err := state.Save(w, "a run", func(c *state.Codec) { state.Value(c, &mark) }); err != nil {
		return err
	}
	return r.Engine.Save(w)
}

// Resume returns a run that goes on, bit for bit, from a state that [Run.Save] wrote. It
// refuses one that was saved with another shard, or before a change to the scene's keys or data
// files, and names the change. The keys frames and display may differ. Edits that a program has
// made to the Scene's own fields are not compared.
func (s *Scene) Resume(ctx context.Context, saved io.Reader) (*Run, error) {
	var mark bookmark
	if err := state.Load(saved, "a run", func(c *state.Codec) {
		state.Value(c, &mark)
		c.Require(mark.Changed == mark.Frame || mark.Changed == mark.Frame+1, "its frame is wrong")
	}); err != nil {
		return nil, err
	}
	if change := s.fingerprint(mark.Changed).differsFrom(mark.Scene); change != "" {
		return nil, fmt.Errorf("the scene %s is not as it was saved, since %s; put that back, or start the run again", s.Path, change)
	}
	r, err := s.Start(ctx)
	if err != nil {
		return nil, err
	}
	if err = r.replayChanges(ctx, mark.Changed); err == nil {
		err = r.Engine.Load(ctx, saved)
	}
	if err != nil {
		r.Close()
		return nil, s.Labels.restore(err)
	}
	r.frame, r.changed = mark.Frame, mark.Changed
	return r, nil
}

// replayChanges makes the changes that come before a frame, and takes no step. Later changes
// start from their results, and labels are numbered as they are read.
func (r *Run) replayChanges(ctx context.Context, until int) error {
	for ; r.frame < until; r.frame++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.makeChanges(ctx); err != nil {
			return err
		}
	}
	return nil
}
