package command

import (
	"bytes"
	"context"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
	"github.com/throng-sim/throng/scheduler"
)

const framePageRows = 4096

// A film writes a run's frames. A single CSV is formatted a page at a time, on
// all workers; the other outputs need each frame whole.
type film struct {
	*camera
	typesetter *typesetter
	options    write.Options
	// scratch holds a frame for each worker.
	scratch []write.Frame

	csv    output
	header []byte
	frames *write.Frames // nil for a single CSV
}

func (c *Console) newFilm(ctx context.Context, s *scene.Scene, o RunOptions) (*film, error) {
	format, err := formatOf(o.Output, write.CSV, write.PLY, write.USDA)
	if err != nil {
		return nil, err
	}
	f := &film{camera: newCamera(s, format), options: filmOptions(s)}
	f.options.OneFrame, f.options.Publish = o.Every == 0, o.Publish
	if format == write.CSV && !write.IsSequence(o.Output) {
		f.csv, err = c.create(ctx, o.Output, s.Inputs)
	} else if err = checkMemory(s, f.bytesEach()); err == nil {
		f.frames, err = write.NewFrames(ctx, o.Output, f.options)
	}
	if err != nil {
		return nil, err
	}
	f.typesetter = newTypesetter(s.Settings.Workers)
	f.scratch = make([]write.Frame, f.typesetter.pool.Workers())
	return f, nil
}

func filmOptions(s *scene.Scene) write.Options {
	o := write.Options{FPS: s.FPS, Up: "z", Inputs: s.Inputs, Projection: s.Projection}
	o.Columns, o.Width, o.BlenderTypes = s.Cache.Columns, s.Cache.Width, s.Cache.BlenderTypes
	if o.Width == 0 && s.Settings.Avoidance != nil {
		o.Width = 2 * s.Settings.Avoidance.Radius
	}
	if hasLabels(s) {
		o.Labels = s.Labels.Of
	}
	if s.Settings.Up == throng.YUp {
		o.Up = "y"
	}
	for status := range throng.Blocked + 1 {
		o.Statuses = append(o.Statuses, status.String())
	}
	for _, channel := range s.Output {
		o.Channels = append(o.Channels, channel.Name)
	}
	return o
}

// shoot writes the run's present frame.
func (f *film) shoot(ctx context.Context, r *scene.Run, bar *Progress) error {
	f.focus(r)
	if f.frames == nil {
		return f.shootCSV(ctx, bar)
	}
	whole, count := &f.scratch[0], len(f.rows)
	f.prepare(whole, count)
	err := f.typesetter.pool.Run(ctx, scheduler.Shards(count, framePageRows), func(_, page int) {
		lo, hi := scheduler.Span(count, framePageRows, page)
		f.capture(whole, lo, lo, hi)
	})
	if err != nil {
		return err
	}
	return f.frames.Write(whole)
}

func (f *film) shootCSV(ctx context.Context, bar *Progress) error {
	if f.header == nil {
		var empty bytes.Buffer
		if err := f.formatCSV(ctx, &empty, 0, 0, 0); err != nil {
			return err
		}
		f.header = empty.Bytes()
		if _, err := f.csv.Write(f.header); err != nil {
			return err
		}
	}
	return f.typesetter.write(ctx, f.csv, len(f.rows), framePageRows, bar, func(to *bytes.Buffer, worker, lo, hi int) error {
		return f.formatCSV(ctx, to, worker, lo, hi)
	})
}

// formatCSV formats some particles as a table of their own, less the header once
// that is known.
func (f *film) formatCSV(ctx context.Context, to *bytes.Buffer, worker, lo, hi int) error {
	frame, options := &f.scratch[worker], f.options
	f.prepare(frame, hi-lo)
	f.capture(frame, 0, lo, hi)
	options.Stdout = to
	table, err := write.NewFrames(ctx, "-", options)
	if err == nil {
		_ = table.Write(frame) // Close returns its error
		err = table.Close()
	}
	to.Next(len(f.header))
	return err
}

func (f *film) commit() error {
	if f.frames != nil {
		return f.frames.Close()
	}
	return f.csv.commit()
}

// warnOfOlderFrames tells of files that look like part of this run's sequence.
func (f *film) warnOfOlderFrames(c *Console) {
	if f.frames == nil {
		return
	}
	if others := f.frames.Others(); len(others) > 0 {
		which := others[0]
		if len(others) > 1 {
			which += " to " + others[len(others)-1]
		}
		c.Sayf("warning: the sequence also has %s that this run did not write (%s); delete what is out of date", counted(len(others), "older frame"), which)
	}
}

// close removes the output, unless it is committed.
func (f *film) close() {
	if f.frames != nil {
		f.frames.Discard()
	}
	f.csv.discard()
	f.typesetter.close()
}

// hasLabels reports whether a particle or a target has an id that is text or negative.
func hasLabels(s *scene.Scene) bool {
	isLabel := func(id int64) bool { _, ok := s.Labels.Of(id); return ok }
	return slices.ContainsFunc(s.Particles.IDs, isLabel) ||
		slices.ContainsFunc(s.Goals, func(g throng.Goal) bool { return slices.ContainsFunc(g.IDs, isLabel) })
}
