package command

import (
	"context"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
)

// A logbook is a file that gains rows after each step.
type logbook struct {
	output
	add func(*scene.Run) error
	// finish adds any rows that come at the end of the run, and writes those that are held.
	finish func(*throng.Engine) error
}

func (c *Console) openLogbooks(ctx context.Context, s *scene.Scene, o RunOptions, counter *edgeCounter) (books []logbook, err error) {
	open := func(path string, start func(output) logbook) {
		if path == "" || err != nil {
			return
		}
		var out output
		if out, err = c.create(ctx, path, s.Inputs); err == nil {
			books = append(books, start(out))
		}
	}
	type rows = func(*write.Table, *throng.Engine) error
	table := func(add, last rows, header ...string) func(output) logbook {
		return func(out output) logbook {
			t := write.NewTable(out, header...)
			t.Labels = s.Labels.Of
			return logbook{out, func(r *scene.Run) error { return add(t, r.Engine) }, func(e *throng.Engine) error {
				if last != nil {
					_ = last(t, e) // Flush returns its error
				}
				return t.Flush()
			}}
		}
	}
	if slices.ContainsFunc(s.Goals, func(g throng.Goal) bool { return g.Mode == throng.ModeStops }) {
		open(o.Arrivals, table(arrivalRows(true), nil, "time", "id", "target", "stop"))
	} else {
		open(o.Arrivals, table(arrivalRows(false), nil, "time", "id", "target"))
	}
	open(o.EdgeCounts, table(counter.add, counter.write, counter.header()...))
	open(o.Events, table(addEvents, nil, "time", "id", "checkpoint", "lap", "split"))
	open(o.Crossings, table(crossingRows(s), nil, "time", "id", "counter", "direction", "x", "y", "z"))
	open(o.Trajectories, func(out output) logbook { return newTrajectories(out, s, o) })
	return books, err
}

func crossingRows(s *scene.Scene) func(*write.Table, *throng.Engine) error {
	return func(t *write.Table, e *throng.Engine) (err error) {
		origin := e.Positions().Origin
		for _, c := range e.Crossings() {
			t.Float(c.Time)
			t.ID(c.ID)
			t.Text(s.Counters[c.Counter].Name)
			t.Int(int64(c.Direction))
			at := c.Position.Sub(origin)
			if s.Projection != nil {
				degrees := s.Projection.Degrees(c.Position)
				t.Float(degrees.X)
				t.Float(degrees.Y)
			} else {
				t.Offset(origin.X, float32(at.X))
				t.Offset(origin.Y, float32(at.Y))
			}
			t.Offset(origin.Z, float32(at.Z))
			err = t.EndRow()
		}
		return err
	}
}

// newTrajectories numbers the frames that it writes from 0 without gaps, since PedPy takes
// speeds from frames that follow each other. Its ground is x and y whichever axis is up.
func newTrajectories(out output, s *scene.Scene, o RunOptions) logbook {
	every := max(o.Every, 1)
	t := write.NewTrajectories(out, s.FPS/float64(every))
	var rows []int32
	return logbook{out, func(r *scene.Run) (err error) {
		if r.Frame()%every != 0 || o.Every > 0 && r.Number() < o.From {
			return nil
		}
		at, ids := r.Engine.Positions(), r.Engine.IDs()
		rows = byID(r.Engine, rows)
		for _, row := range rows {
			origin, offset := [3]float64{at.Origin.X, at.Origin.Y, at.Origin.Z}, [3]float32{at.X[row], at.Y[row], at.Z[row]}
			if s.Settings.Up == throng.YUp {
				origin, offset = [3]float64{origin[0], 0 - origin[2], origin[1]}, [3]float32{offset[0], 0 - offset[2], offset[1]}
			}
			err = t.Add(ids[row], r.Frame()/every, origin, offset)
		}
		return err
	}, func(*throng.Engine) error { return t.Flush() }}
}

func arrivalRows(withStops bool) func(*write.Table, *throng.Engine) error {
	return func(t *write.Table, e *throng.Engine) (err error) {
		for _, arrival := range e.Arrivals() {
			t.Float(arrival.Time)
			t.ID(arrival.ID)
			t.ID(arrival.Target)
			if withStops {
				t.ID(int64(arrival.Stop))
			}
			err = t.EndRow()
		}
		return err
	}
}

func addEvents(t *write.Table, e *throng.Engine) (err error) {
	for _, event := range e.Events() {
		t.Float(event.Time)
		t.ID(event.ID)
		t.Text(e.Track().Checkpoints()[event.Checkpoint].Label())
		t.Int(int64(event.Lap))
		if event.HasSplit {
			t.Float(event.Split)
		} else {
			t.Empty()
		}
		err = t.EndRow()
	}
	return err
}
