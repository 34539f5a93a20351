package command

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/throng-sim/throng/internal/safefile"
	"github.com/throng-sim/throng/internal/state"
	"github.com/throng-sim/throng/internal/write"
)

// checkSaving refuses a state's file that is one of the outputs too.
func (o RunOptions) checkSaving(outputs []string) error {
	if o.SaveEvery > 0 && o.Save == "" {
		return usage("--save-every needs a file to save to; add --save FILE")
	}
	for _, path := range []string{o.Save, o.Resume} {
		if path == "-" {
			return usage("--save and --resume take a file, not -; give a name, such as run.state")
		}
		if path != "" && slices.ContainsFunc(outputs, func(other string) bool { return !isStandard(other) && resolved(other) == resolved(path) }) {
			return usage("%s is both an output and the saved state; give each its own file", path)
		}
	}
	return nil
}

// spanningOutputs returns the files that hold many frames, and appear only when a run ends.
func (o RunOptions) spanningOutputs() []string {
	paths := o.logs()
	if o.Every > 0 && !o.NoOutput && !write.IsSequence(o.Output) {
		paths = append(paths, o.Output)
	}
	return slices.DeleteFunc(paths, isStandard)
}

// prepareSaving finds a bad path before the long work, and warns of what a kill would lose.
func (p *performance) prepareSaving() error {
	if p.Save == "" {
		return nil
	}
	p.removeLeftovers(p.Save)
	if p.SaveEvery > 0 && p.Every > 0 && write.IsSequence(p.Output) && !p.Publish {
		p.Sayf("warning: a run that is killed keeps its state but none of its frames; add --publish")
	}
	for _, path := range p.spanningOutputs() {
		if p.SaveEvery > 0 {
			p.Sayf("warning: a run that is killed keeps its state but not %s, which appears only at the end", path)
		}
	}
	return safefile.Check(p.Save, p.scene.Inputs)
}

// tallies are what the summary has gathered so far. They follow the run's state in the file.
func (p *performance) tallies(c *state.Codec) {
	state.Value(c, &p.particles)
	state.Value(c, &p.podium)
	state.Value(c, &p.census)
}

// saveIfDue writes the state at the last frame, at every so many, and when the run is
// interrupted. It then returns the interruption.
func (p *performance) saveIfDue(ctx context.Context, last bool) error {
	frame, interrupted := p.run.Frame(), p.interrupt.Err()
	if p.Save == "" || !last && interrupted == nil && (p.SaveEvery == 0 || frame%p.SaveEvery != 0 || frame == p.first) {
		return nil
	}
	err := safefile.Write(ctx, p.Save, p.scene.Inputs, func(w io.Writer) error {
		return cmp.Or(p.run.Save(w), state.Save(w, "a summary", p.tallies))
	})
	switch {
	case interrupted == nil || last:
		return err
	case err != nil:
		p.Sayf("the state could not be saved: %v", err)
	default:
		p.Sayf("saved frame %d to %s; go on with --resume %[2]s", p.run.Number(), p.Save)
		if len(p.spanningOutputs()) > 0 || p.Every > 0 && write.IsSequence(p.Output) && !p.Publish {
			p.Sayf("warning: the unfinished output files are not kept, so resuming gives only what comes after that frame")
		}
	}
	return interrupted
}

// resume takes the place of starting the scene.
func (p *performance) resume(ctx context.Context) error {
	file, err := os.Open(p.Resume)
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no file %s to resume from; check the name, or leave out --resume to start at the beginning", p.Resume)
	} else if err != nil {
		return err
	}
	defer file.Close()
	defer p.Progress("resuming", 0).Close()
	saved := bufio.NewReader(file)
	if p.run, err = p.scene.Resume(ctx, saved); err == nil {
		if _, end := saved.Peek(1); end == nil { // a program's own Run.Save writes no summary
			err = state.Load(saved, "a summary", p.tallies)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.Resume, err)
	}
	if p.first = p.run.Frame(); p.first > p.scene.Frames {
		return fmt.Errorf("%s was saved after %d steps, and this run ends after %d; raise --frames", p.Resume, p.first, p.scene.Frames)
	}
	p.edges.index = p.edges.periodAt(p.run.Engine.Time())
	for _, path := range p.spanningOutputs() {
		if path != p.EdgeCounts || p.Period > 0 {
			p.Sayf("%s begins at frame %d, where the run was saved", path, p.run.Number())
		}
	}
	return nil
}
