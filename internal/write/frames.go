package write

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/safefile"
)

// Options describes a run's output.
type Options struct {
	// FPS and Up ("z" or "y") are the scene's. The defaults are 30 and "z".
	FPS float64
	Up  string
	// Statuses names each value of Frame.Status.
	Statuses []string
	// Channels lists the extra columns: Frame.Channels, heading, orient, target.
	Channels []string
	// Labels, if not nil, gives the ids that are text or negative. CSV has them in
	// place of the numbers, and the other formats beside them.
	Labels Labels
	// Projection, if not nil, turns a CSV's positions into degrees.
	Projection *geo.Projection
	// OneFrame promises a single frame, which makes a PLY file smaller and faster.
	OneFrame bool
	// Inputs lists the files that must not be replaced.
	Inputs []string
	// Stdout takes the CSV if the path is "" or "-".
	Stdout io.Writer
}

// An encoder writes frames to one file.
type encoder interface {
	frame(fields []field) error
	finish() error
}

// Frames streams frames to a file, or to a file each. It keeps none of them in memory.
type Frames struct {
	ctx      context.Context
	path     string
	format   Format
	perFrame bool
	options  Options

	file    *safefile.File
	sealed  []*safefile.File // finished, and not yet in place
	encoder encoder
	spools  spools
	orient  quaternions
	codes   codebooks

	layout    []field // the one file's columns, without rows
	waiting   []int64 // the numbers of the empty frames that it starts with
	lastEmpty []field
	written   int
	err       error
}

// NewFrames starts an output in the format of path's extension. With #### in
// the name, each frame is a file. Nothing appears until Close, so that a failure
// cannot leave new frames among older ones.
func NewFrames(ctx context.Context, path string, options Options) (*Frames, error) {
	format, err := FormatOf(path, CSV, PLY, USDA)
	if err != nil {
		return nil, err
	}
	options.FPS = cmp.Or(options.FPS, 30)
	s := &Frames{ctx: ctx, path: path, format: format, options: options, codes: codebooks{}}
	first, perFrame := numbered(path, 0)
	if s.perFrame = perFrame; perFrame {
		err = safefile.Check(first, nil)
	} else {
		err = s.open(path)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Frames) open(path string) (err error) {
	w := s.options.Stdout
	if !isStandard(path) {
		if s.file, err = safefile.Create(s.ctx, path, s.options.Inputs); err != nil {
			return err
		}
		w, s.spools = s.file, spools{ctx: s.ctx, output: path, folder: s.file.Folder()}
	} else if w == nil {
		w = os.Stdout
	}
	var spools *spools // for a file whose frames cannot simply follow each other
	if !s.perFrame && !s.options.OneFrame {
		spools = &s.spools
	}
	switch s.format {
	case PLY:
		s.encoder = &plyEncoder{w: w, spools: spools, codes: s.codes}
	case USDA:
		s.encoder = &usdEncoder{out: buffer{w: w}, spools: spools, options: &s.options}
	default:
		s.encoder = &csvEncoder{w: w, labels: s.options.Labels}
	}
	return nil
}

// Write adds a frame. After an error, the output is never completed.
func (s *Frames) Write(f *Frame) error {
	if s.err = cmp.Or(s.err, s.ctx.Err()); s.err == nil {
		s.err = s.write(f)
	}
	return s.err
}

func (s *Frames) write(f *Frame) error {
	if s.written++; s.written > 1 && s.options.OneFrame {
		return errors.New("a second frame was written to an output made for one")
	}
	fields, err := s.fields(f)
	if err != nil {
		return err
	}
	if !s.perFrame {
		return s.append(fields)
	}
	path, _ := numbered(s.path, f.Number)
	if err := s.open(path); err != nil {
		return err
	}
	if err := s.encoder.frame(fields); err != nil {
		return err
	}
	return s.seal()
}

// append adds a frame to the one file. Frames wait while there have been no
// particles, since only a value shows whether a channel is text.
func (s *Frames) append(fields []field) error {
	if s.layout == nil && fields[1].rows() == 0 {
		s.waiting, s.lastEmpty = append(s.waiting, fields[0].whole), fields
		return nil
	}
	if s.layout == nil {
		if err := s.start(fields); err != nil {
			return err
		}
	}
	if fields[1].rows() == 0 {
		s.layout[0].whole, fields = fields[0].whole, s.layout
	}
	if !slices.EqualFunc(fields, s.layout, func(a, b field) bool { return a.kind == b.kind }) {
		return errors.New("the particles' channels changed between frames")
	}
	return s.encoder.frame(fields)
}

// start fixes the file's columns, and writes the frames that were waiting.
func (s *Frames) start(fields []field) error {
	s.layout = make([]field, len(fields))
	for i, f := range fields {
		s.layout[i] = f.emptied()
	}
	for _, s.layout[0].whole = range s.waiting {
		if err := s.encoder.frame(s.layout); err != nil {
			return err
		}
	}
	return nil
}

// Close completes the output. With no frames written, it has only a header.
func (s *Frames) Close() error {
	defer s.Discard()
	if s.err == nil && !s.perFrame {
		s.err = s.finishOneFile()
	}
	s.err = cmp.Or(s.err, s.ctx.Err())
	for s.err == nil && len(s.sealed) > 0 {
		s.err, s.sealed = s.sealed[0].Commit(), s.sealed[1:]
	}
	return s.err
}

func (s *Frames) finishOneFile() (err error) {
	if s.written == 0 {
		err = s.write(new(Frame))
	}
	if err == nil && s.layout == nil {
		err = s.start(s.lastEmpty)
	}
	if err != nil {
		return err
	}
	return s.seal()
}

func (s *Frames) seal() error {
	if err := s.encoder.finish(); err != nil || s.file == nil {
		return err
	}
	s.sealed = append(s.sealed, s.file)
	return s.file.Seal()
}

// Discard removes the files that are not in place. After Close it does nothing.
func (s *Frames) Discard() {
	s.err = cmp.Or(s.err, os.ErrClosed)
	s.spools.remove()
	if s.file != nil {
		s.file.Discard()
	}
	for _, file := range s.sealed {
		file.Discard()
	}
	s.sealed = nil
}
