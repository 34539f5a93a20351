package scene

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"slices"
	"strconv"

	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/label"
	"github.com/throng-sim/throng/internal/read"
)

// A group is the points of a table at one frame. It is never changed.
type group struct {
	*read.Data
	channels
}

func (l *loader) readOptions(columns document.Value, limit read.Limit, labels *label.Set) read.Options {
	o := read.Options{Limit: limit, SkipEdges: true, Workers: l.options.Workers, Labels: labels}
	for meaning, column := range columns.Pairs() {
		if o.Columns == nil {
			o.Columns = map[string]string{}
		}
		if column.IsText() {
			o.Columns[meaning] = column.Text("")
		} else {
			o.Columns[meaning] = strconv.Itoa(column.Int(1, 1, 4096))
		}
	}
	return o
}

// reporting returns options that report progress through a file.
func (l *loader) reporting(o read.Options, file string) read.Options {
	if l.options.Progress != nil {
		o.Progress = func(done, total int64) { l.options.Progress(file, done, total) }
	}
	return o
}

// loadGroup reads a table's points, from a file unless that is "".
func (l *loader) loadGroup(ctx context.Context, t document.Value, file string, o read.Options) group {
	g := group{Data: &read.Data{Points: l.positions(t.Key("points"))}}
	if file != "" && !l.failed() {
		l.Inputs = append(l.Inputs, file)
		loaded, err := l.readPositions(ctx, t.Key("file"), file, o)
		if l.doc.Fail(explainMissing(t.Key("file"), err)); err == nil {
			g = loaded
		}
		if g.Format == read.Scenario {
			l.scenarios = append(l.scenarios, g)
		}
	}
	if columns := t.Key("columns"); columns.Given() && !t.Key("file").Given() {
		l.warn(columns, "columns has no effect without a file")
	}
	return g.with(typedChannels(t.Key("channels"), len(g.Points), "points", o.Labels))
}

// explainMissing blames the key that names a file that is not there.
func explainMissing(key document.Value, err error) error {
	if fault, ok := errors.AsType[*read.Error](err); ok && errors.Is(err, fs.ErrNotExist) {
		return key.Errorf("%s: %w; correct the path, which is relative to the scene", fault.File, fault.Unwrap())
	}
	return err
}

func readGroup(ctx context.Context, file string, o read.Options) (group, error) {
	data, err := read.Points(ctx, file, o)
	if err != nil {
		return group{}, err
	}
	g := group{data, channels{columns: data.Columns, file: file, line: data.Line}}
	return g, g.checkCoordinates()
}

func (g group) checkCoordinates() error {
	for row, p := range g.Points {
		if math.Abs(p.X) > maxCoordinate || math.Abs(p.Y) > maxCoordinate || math.Abs(p.Z) > maxCoordinate {
			return g.errorAt(&read.Column{}, row, "a point is at (%v, %v, %v); keep coordinates within 1e15 of zero, and remove rows that stand for no data", p.X, p.Y, p.Z)
		}
	}
	return nil
}

// weld merges the points that share a position.
func (g group) weld() group {
	data := *g.Data
	data.Columns = g.columns
	g.Data = data.Weld()
	g.columns, g.line = g.Columns, g.Line
	return g
}

// rows returns a function that gives the row of an id, or -1.
func (g group) rows() func(id int64) int {
	if g.IDs == nil {
		return func(id int64) int {
			if id >= int64(len(g.Points)) {
				return -1
			}
			return int(id)
		}
	}
	if slices.IsSorted(g.IDs) {
		return func(id int64) int {
			if row, found := slices.BinarySearch(g.IDs, id); found {
				return row
			}
			return -1
		}
	}
	after := make(map[int64]int, len(g.IDs))
	for row, id := range g.IDs {
		after[id] = row + 1
	}
	return func(id int64) int { return after[id] - 1 }
}
