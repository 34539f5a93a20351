package command

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/throng-sim/throng/internal/safefile"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
	"github.com/throng-sim/throng/scheduler"
)

func isStandard(path string) bool { return path == "" || path == "-" }

func formatOf(path string, allowed ...write.Format) (write.Format, error) {
	format, err := write.FormatOf(path, allowed...)
	if err != nil {
		return "", UsageError{err}
	}
	return format, nil
}

// The formats of [Routes], [Graph] and [Field].
var (
	RoutesFormats = []write.Format{write.CSV, write.OBJ}
	GraphFormats  = []write.Format{write.CSV, write.OBJ, write.PLY}
	FieldFormats  = []write.Format{write.CSV}
)

// An output is standard output, or a file that appears when it is committed.
type output struct {
	io.Writer
	file *safefile.File
}

func (c *Console) create(ctx context.Context, path string, inputs []string) (output, error) {
	if isStandard(path) {
		return output{Writer: c.Out}, nil
	}
	file, err := safefile.Create(ctx, path, inputs)
	return output{file, file}, err
}

func (o output) seal() error {
	if o.file == nil {
		return nil
	}
	return o.file.Seal()
}

func (o output) commit() error {
	if o.file == nil {
		return nil
	}
	return o.file.Commit()
}

func (o output) discard() {
	if o.file != nil {
		o.file.Discard()
	}
}

// inspect starts a scene, lets fill write an output from frame 0, and once that is
// in place calls sum. The output is opened first, so that a bad path is found at once.
func (c *Console) inspect(ctx context.Context, s *scene.Scene, path string, fill func(io.Writer, *scene.Run) error, sum func(*scene.Run) error) error {
	out, err := c.create(ctx, path, s.Inputs)
	if err != nil {
		return err
	}
	defer out.discard()
	r, err := c.Start(ctx, s)
	if err != nil {
		return err
	}
	defer r.Close()
	if err := fill(out, r); err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	return sum(r)
}

// A typesetter formats rows on all workers, and writes them in order.
type typesetter struct {
	pool  *scheduler.Pool
	pages []page
}

type page struct {
	bytes.Buffer
	err error
}

func newTypesetter(workers int) *typesetter {
	const pagesEach = 4 // so that a slow page leaves no worker idle for long
	pool := scheduler.New(workers)
	return &typesetter{pool, make([]page, pagesEach*pool.Workers())}
}

func (t *typesetter) close() { t.pool.Close() }

// write calls format for each page of the rows, concurrently.
func (t *typesetter) write(ctx context.Context, w io.Writer, rows, pageRows int, bar *Progress, format func(to *bytes.Buffer, worker, lo, hi int) error) error {
	for first, all := 0, scheduler.Shards(rows, pageRows); first < all; first += len(t.pages) {
		pages := t.pages[:min(len(t.pages), all-first)]
		err := t.pool.Run(ctx, len(pages), func(worker, i int) {
			lo, hi := scheduler.Span(rows, pageRows, first+i)
			pages[i].Reset()
			pages[i].err = format(&pages[i].Buffer, worker, lo, hi)
		})
		for i := range pages {
			if err = cmp.Or(err, pages[i].err); err == nil {
				_, err = pages[i].WriteTo(w)
			}
		}
		if err != nil {
			return err
		}
		bar.Set(min(rows, (first+len(pages))*pageRows))
	}
	return nil
}

// writeRows writes the rows of a table, whose cells come from concurrent calls of add.
func writeRows(ctx context.Context, w io.Writer, labels scene.Labels, workers, rows int, bar *Progress, add func(t *write.Table, row int)) error {
	const pageRows = 512 // a route may list thousands of waypoints
	setter := newTypesetter(workers)
	defer setter.close()
	return setter.write(ctx, w, rows, pageRows, bar, func(to *bytes.Buffer, _, lo, hi int) error {
		t := write.NewTable(to)
		t.Labels = labels.Of
		for row := lo; row < hi; row++ {
			add(t, row)
			_ = t.EndRow() // Flush returns its error
		}
		return t.Flush()
	})
}

// addMeasure adds a cost or a length, with only the digits that the engine keeps.
func addMeasure(t *write.Table, v float64, known bool) {
	if known {
		t.Float32(float32(v))
	} else {
		t.Empty()
	}
}
