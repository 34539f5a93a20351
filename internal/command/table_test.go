package command_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/throng-sim/throng"
)

// A table is a command's output.
type table struct {
	*testing.T
	header []string
	rows   [][]string
}

func (t table) texts(column string) (cells []string) {
	index := slices.Index(t.header, column)
	for _, row := range t.rows {
		cells = append(cells, row[index])
	}
	return cells
}

func (t table) numbers(column string) (values []float64) {
	for _, cell := range t.texts(column) {
		v, err := strconv.ParseFloat(cell, 64)
		if t.Helper(); err != nil || math.IsNaN(v) {
			t.Fatalf("%s is %q", column, cell)
		}
		values = append(values, v)
	}
	return values
}

func (t table) vectors(x, y, z string) (all []throng.Vec) {
	xs, ys, zs := t.numbers(x), t.numbers(y), t.numbers(z)
	for i := range xs {
		all = append(all, throng.Vec{X: xs[i], Y: ys[i], Z: zs[i]})
	}
	return all
}

// within keeps the rows whose value in a column is from lo to hi.
func (t table) within(column string, lo, hi float64) table {
	all := t.rows
	values := t.numbers(column)
	t.rows = nil
	for i, v := range values {
		if v >= lo && v <= hi {
			t.rows = append(t.rows, all[i])
		}
	}
	return t
}

func (t table) at(frame float64) table   { return t.within("frame", frame, frame) }
func (t table) from(frame float64) table { return t.within("frame", frame, math.MaxInt32) }
func (t table) of(id float64) table      { return t.within("id", id, id) }
func (t table) last() table              { return t.at(slices.Max(t.numbers("frame"))) }

func (t table) count(want int) table {
	if t.Helper(); len(t.rows) != want {
		t.Fatalf("there are %d rows, want %d", len(t.rows), want)
	}
	return t
}

// is checks a column, against a value for each row or one for all.
func (t table) is(column string, want ...float64) table {
	t.Helper()
	return t.near(column, 1e-3, want...)
}

func (t table) near(column string, tolerance float64, want ...float64) table {
	t.Helper()
	if len(want) == 1 {
		want = slices.Repeat(want, max(len(t.rows), 1))
	}
	if got := t.numbers(column); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
		t.Errorf("%s is %.200s, want %.200s", column, fmt.Sprint(got), fmt.Sprint(want))
	}
	return t
}

// reads checks a column of text in the same way.
func (t table) reads(column string, want ...string) table {
	t.Helper()
	if len(want) == 1 {
		want = slices.Repeat(want, max(len(t.rows), 1))
	}
	if got := t.texts(column); !slices.Equal(got, want) {
		t.Errorf("%s is %.200s, want %.200s", column, fmt.Sprintf("%q", got), fmt.Sprintf("%q", want))
	}
	return t
}

// spans checks a column's least and greatest values.
func (t table) spans(column string, lo, hi, tolerance float64) table {
	t.Helper()
	values := t.numbers(column)
	if least, most := slices.Min(values), slices.Max(values); math.Abs(least-lo) > tolerance || math.Abs(most-hi) > tolerance {
		t.Errorf("%s runs from %v to %v, want %v to %v", column, least, most, lo, hi)
	}
	return t
}

// rises checks that a column of one particle never falls.
func (t table) rises(column string) table {
	t.Helper()
	values := t.numbers(column)
	for i := 1; i < len(values); i++ {
		if values[i] < values[i-1]-1e-4 {
			t.Fatalf("%s falls from %v to %v in row %d", column, values[i-1], values[i], i)
		}
	}
	return t
}

// neverJumps checks that one particle covers at most a unit a frame.
func (t table) neverJumps() table {
	t.Helper()
	places := t.vectors("x", "y", "z")
	for i := 1; i < len(places); i++ {
		if places[i].Dist(places[i-1]) > 1.001 {
			t.Fatalf("it jumps from %v to %v in row %d", places[i-1], places[i], i)
		}
	}
	return t
}

// keepsApart checks the distance between every two particles in each frame.
func (t table) keepsApart(gap float64) table {
	t.Helper()
	frames, places := t.texts("frame"), t.vectors("x", "y", "z")
	for i := range places {
		for j := i + 1; j < len(places) && frames[j] == frames[i]; j++ {
			if d := places[i].Dist(places[j]); d < gap {
				t.Fatalf("two particles are %v apart in frame %s, want %v", d, frames[i], gap)
			}
		}
	}
	return t
}

func (t table) averages(column string, want, tolerance float64) {
	t.Helper()
	mean := 0.0
	for _, v := range t.numbers(column) {
		mean += v / float64(len(t.rows))
	}
	if math.Abs(mean-want) > tolerance {
		t.Errorf("%s averages %v, want %v", column, mean, want)
	}
}
