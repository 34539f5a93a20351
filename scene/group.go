package scene

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// A group is the points of a table at one frame. It is never changed.
type group struct {
	*read.Data
	channels
}

// channels are the columns of some points or edges, from a file, the scene or both.
type channels struct {
	columns read.Columns
	// typed holds the columns that are written in the scene, by name.
	typed map[string]document.Value
	file  string
	line  func(row int) int
}

// numbers returns a column as numbers, or nil if there is none of that name.
func (c *channels) numbers(name string) ([]float64, error) {
	column := c.columns.Find(name)
	if column == nil {
		return nil, nil
	}
	if _, typed := c.typed[column.Name]; typed && column.Text != nil {
		row := max(slices.IndexFunc(column.Text, isWord), 0)
		return nil, c.errorAt(column, row, "channel %q holds %.60q; give numbers", column.Name, column.Text[row])
	}
	return column.Numbers()
}

func isWord(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return cell != "" && err != nil
}

// errorAt returns an error that begins with where a cell is.
func (c *channels) errorAt(column *read.Column, row int, format string, args ...any) error {
	if v, typed := c.typed[column.Name]; typed {
		if row < v.Len() {
			v = v.Item(row)
		}
		return v.Errorf(format, args...)
	}
	if c.line != nil && c.line(row) > 0 {
		return fmt.Errorf("%s, line %d: %w", c.file, c.line(row), fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%s, row %d: %w", c.file, row, fmt.Errorf(format, args...))
}

// byName returns every column of numbers. The wanted ones must be numbers if they
// are there, and go by the spelling that is wanted.
func (c *channels) byName(wanted []string) (map[string][]float64, error) {
	all := map[string][]float64{}
	for _, column := range c.columns {
		if values, err := column.Numbers(); column.Text == nil && err == nil {
			all[column.Name] = values
		}
	}
	for _, name := range wanted {
		values, err := c.numbers(name)
		if err != nil {
			return nil, err
		}
		if values != nil {
			all[name] = values
		}
	}
	return all, nil
}

func (l *loader) readOptions(columns document.Value, limit read.Limit) read.Options {
	o := read.Options{Limit: limit, SkipEdges: true}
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
	if l.progress != nil {
		o.Progress = func(done, total int64) { l.progress(file, done, total) }
	}
	return o
}

// loadGroup reads a table's points, from a file unless that is "".
func (l *loader) loadGroup(ctx context.Context, t document.Value, file string, o read.Options) group {
	g := group{Data: &read.Data{Points: points(t.Key("points"))}}
	if file != "" && !l.failed() {
		l.Inputs = append(l.Inputs, file)
		loaded, err := readGroup(ctx, file, l.reporting(o, file))
		if l.doc.Fail(err); err == nil {
			g = loaded
		}
	}
	return g.with(typedChannels(t.Key("channels"), len(g.Points), "points"))
}

func readGroup(ctx context.Context, file string, o read.Options) (group, error) {
	data, err := read.Points(ctx, file, o)
	if err != nil {
		return group{}, err
	}
	return group{data, channels{columns: data.Columns, file: file, line: data.Line}}, nil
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
