package scene

import (
	"context"
	"regexp"
	"strconv"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/geo"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
	"github.com/throng-sim/throng/internal/slice"
)

// loadStops reads the itineraries of every goal in mode "stops". The particles must be loaded.
func (l *loader) loadStops(ctx context.Context) {
	for goal, t := range l.root.Tables("target") {
		switch v := t.Key("stops"); {
		case !t.On() || l.failed():
		case l.Goals[goal].Mode == throng.ModeStops:
			l.readStops(ctx, t, goal)
		case v.Given():
			l.warn(v, `stops has no effect without mode = "stops"`)
		}
	}
}

func (l *loader) readStops(ctx context.Context, t document.Value, goal int) {
	for _, key := range []string{"file", "points", "position", "change"} {
		if v := t.Key(key); v.Given() {
			v.Fail(`%s cannot go with mode "stops", whose places are in its stops; put it in a [[target]] of its own`, key)
		}
	}
	if l.cast != nil {
		t.Key("mode").Fail(`mode "stops" cannot go with particles from a sequence of files, which set their own goals; use one file of particles`)
	}
	file := l.file(t.Key("stops"))
	if l.failed() {
		return
	}
	l.Inputs = append(l.Inputs, file)
	table, err := read.Stops(ctx, file, l.reporting(l.readOptions(t.Key("columns"), read.Limit{}, l.Labels.particles), file))
	if l.doc.Fail(explainMissing(t.Key("stops"), err)); err != nil {
		return
	}
	c := channels{columns: table.Columns, file: file, line: table.Line}
	stops := l.stopsOf(c, len(table.Particles))
	if !l.failed() {
		l.doc.Fail(l.dealStops(c, table.Particles, stops, goal))
	}
}

// stopsOf returns a table's stops, in the order of its rows.
func (l *loader) stopsOf(c channels, count int) []throng.Stop {
	checked := func(values []float64, err error) []float64 {
		l.doc.Fail(err)
		return values
	}
	within := func(name string) []float64 { return checked(c.within(name, -maxCoordinate, maxCoordinate)) }
	x, y, z := within("x"), within("y"), within("z")
	dwells, leaves := checked(c.seconds("dwell", 0)), checked(c.seconds("leave", -maxCoordinate))
	goals, err := group{channels: c}.indexes("goal", l.GoalNames, -1)
	l.doc.Fail(err)
	stops := make([]throng.Stop, count)
	columnX, columnY := c.columns.Find("x"), c.columns.Find("y")
	for row := 0; row < count && !l.failed(); row++ {
		s := &stops[row]
		s.Position = throng.Vec{X: slice.At(x, row, 0), Y: slice.At(y, row, 0), Z: slice.At(z, row, 0)}
		s.Dwell, s.Leave, s.Goal = slice.At(dwells, row, 0), slice.At(leaves, row, 0), max(slice.At(goals, row, -1), 0)
		s.ToGoal = slice.At(goals, row, -1) >= 0
		hasX, hasY := x != nil && !columnX.IsEmpty(row), y != nil && !columnY.IsEmpty(row)
		fail := func(format string, args ...any) { l.doc.Fail(c.errorAt(&read.Column{}, row, format, args...)) }
		switch mode := l.Goals[s.Goal].Mode; {
		case s.ToGoal && (hasX || hasY):
			fail("the stop has both a position and a goal; keep one")
		case s.ToGoal && (mode == throng.ModeStops || mode == throng.ModeCourse):
			fail(`the stop's goal is in mode "stops" or "course"; name one that has targets`)
		case s.ToGoal:
		case !hasX || !hasY:
			fail("the stop has no place; give it both x and y, or a goal")
		case l.Projection == nil:
		case geo.Check(s.Position) != nil:
			fail("the stop %w", geo.Check(s.Position))
		default:
			s.Position = l.Projection.Metres(s.Position)
		}
	}
	return stops
}

// dealStops gives each particle its stops, in their order.
func (l *loader) dealStops(c channels, owners []int64, stops []throng.Stop, goal int) error {
	rowOf := group{Data: &read.Data{IDs: l.Particles.IDs}}.rows()
	if l.Particles.IDs == nil {
		rowOf = func(id int64) int { return int(min(id, int64(l.Count()))) }
	}
	rows, counts := make([]int32, len(owners)), make([]int32, l.Count())
	for i, id := range owners {
		switch row := rowOf(id); {
		case row < 0 || row == l.Count():
			return c.errorAt(&read.Column{}, i, "the stop is for particle %d, and no particle has that id; correct it (without an id channel, ids count from 0)", id)
		case slice.At(l.Particles.Goals, row, l.DefaultGoal) != goal:
			return c.errorAt(&read.Column{}, i, "the stop is for particle %d, which follows another goal; name this one in its goal channel", id)
		default:
			rows[i] = int32(row)
			counts[row]++
		}
	}
	if l.Stops == nil {
		l.Stops = make([][]throng.Stop, l.Count())
	}
	room := make([]throng.Stop, len(stops))
	for i, row := range rows {
		if l.Stops[row] == nil {
			l.Stops[row], room = room[:0:counts[row]], room[counts[row]:]
		}
		l.Stops[row] = append(l.Stops[row], stops[i])
	}
	return nil
}

// clockTime matches hours and minutes, and perhaps seconds. The hours may pass 24.
var clockTime = regexp.MustCompile(`^(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$`)

// seconds reads a column of times, each in seconds or as on a clock.
func (c *channels) seconds(name string, least float64) ([]float64, error) {
	column := c.columns.Find(name)
	if column == nil || column.Text == nil {
		return c.within(name, least, maxCoordinate)
	}
	times := make([]float64, column.Len())
	for row, cell := range column.Text {
		parts := clockTime.FindStringSubmatch(cell)
		for i := 1; i < len(parts); i++ {
			part, _ := strconv.ParseFloat(parts[i], 64) // 0 if there are no seconds
			times[row] = float64(60*times[row]) + part
		}
		if parts != nil || cell == "" {
			continue
		}
		var err error
		if times[row], err = strconv.ParseFloat(cell, 64); err != nil || !(times[row] >= least && times[row] <= maxCoordinate) {
			return nil, c.errorAt(column, row, "%s is %.60q; give seconds, or a time such as 8:30 or 17:45:10", name, cell)
		}
	}
	return times, nil
}

// addWithStops adds a batch of the particles from a row on, and gives them their itineraries.
func (s *Scene) addWithStops(e *throng.Engine, batch throng.Particles, first int) error {
	if s.Stops == nil {
		return e.Add(batch, nil)
	}
	handles := make([]throng.Handle, len(batch.Positions))
	if err := e.Add(batch, handles); err != nil {
		return err
	}
	travellers, stops := handles[:0], make([][]throng.Stop, 0, len(handles))
	for i, own := range cut(s.Stops, first, first+len(handles)) {
		if len(own) > 0 {
			travellers, stops = append(travellers, handles[i]), append(stops, own)
		}
	}
	return e.SetStops(travellers, stops)
}
