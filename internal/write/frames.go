package write

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/throng-sim/throng/internal/safefile"
	"github.com/throng-sim/throng/internal/sequence"
)

// An encoder writes frames to one file.
type encoder interface {
	frame(s sheet) error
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

	layout    sheet   // the one file's columns, without rows
	waiting   []int64 // the numbers of the empty frames that it starts with
	lastEmpty sheet
	written   []int // the frames' numbers
	err       error
}

// NewFrames starts an output in the format of path's extension. With #### in
// the name, each frame is a file. Without Publish nothing appears until Close, so
// that a failure cannot leave new frames among older ones.
func NewFrames(ctx context.Context, path string, options Options) (*Frames, error) {
	format, err := FormatOf(path, CSV, PLY, USDA)
	if err == nil && format == USDA {
		err = checkUSDColumns(options.Columns)
	}
	if err != nil {
		return nil, err
	}
	options.FPS, options.Width = cmp.Or(options.FPS, 30), cmp.Or(options.Width, 0.5)
	s := &Frames{ctx: ctx, path: path, format: format, options: options, codes: codebooks{}}
	if s.perFrame = IsSequence(path); s.perFrame {
		err = safefile.Check(sequence.Parse(path).Path(0), nil)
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
		s.encoder = &plyEncoder{w: w, spools: spools, codes: s.codes, yIsUp: strings.EqualFold(s.options.Up, "y")}
	case USDA:
		s.encoder = &usdEncoder{out: buffer{w: w}, spools: spools, options: &s.options, codes: s.codes}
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
	for name, texts := range f.Legends {
		for _, text := range texts {
			s.codes.of(name).code(text)
		}
	}
	if s.written = append(s.written, f.Number); len(s.written) > 1 && s.options.OneFrame {
		return errors.New("a second frame was written to an output made for one")
	}
	laidOut, err := s.layOut(f)
	if err != nil {
		return err
	}
	if !s.perFrame {
		return s.append(laidOut)
	}
	if err := s.open(sequence.Parse(s.path).Path(f.Number)); err != nil {
		return err
	}
	if err := s.encoder.frame(laidOut); err != nil {
		return err
	}
	return s.seal()
}

// append adds a frame to the one file. Frames wait while there have been no
// particles, since only a value shows whether a channel is text.
func (s *Frames) append(frame sheet) error {
	if s.layout.fields == nil && frame.rows == 0 {
		s.waiting, s.lastEmpty = append(s.waiting, frame.number), frame
		return nil
	}
	if s.layout.fields == nil {
		if err := s.start(frame); err != nil {
			return err
		}
	}
	if frame.rows == 0 {
		frame = s.layout.emptied(frame.number)
	}
	if !slices.EqualFunc(frame.fields, s.layout.fields, func(a, b field) bool { return a.kind == b.kind }) {
		return errors.New("the particles' channels changed between frames")
	}
	return s.encoder.frame(frame)
}

// start fixes the file's columns, and writes the frames that were waiting.
func (s *Frames) start(frame sheet) error {
	s.layout = frame.emptied(0)
	for _, number := range s.waiting {
		if err := s.encoder.frame(frame.emptied(number)); err != nil {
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
	if len(s.written) == 0 {
		err = s.write(new(Frame))
	}
	if err == nil && s.layout.fields == nil {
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
	if s.options.Publish {
		return s.file.Commit()
	}
	s.sealed = append(s.sealed, s.file)
	return s.file.Seal()
}

// Others returns the files of the sequence that were not written, in order of frame.
// They are older, but a program that plays the sequence cannot tell.
func (s *Frames) Others() (paths []string) {
	if !s.perFrame {
		return nil
	}
	files, _ := sequence.Parse(s.path).List()
	for _, frame := range s.written {
		delete(files, frame)
	}
	for _, frame := range slices.Sorted(maps.Keys(files)) {
		paths = append(paths, files[frame])
	}
	return paths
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
