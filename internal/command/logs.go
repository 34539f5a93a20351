package command

import (
	"context"
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
	"github.com/throng-sim/throng/scene"
)

// A logbook is a CSV file that gains rows after each step.
type logbook struct {
	output
	table *write.Table
	add   func(*write.Table, *throng.Engine) error
	// last, if not nil, adds the rows that come at the end of the run.
	last func(*write.Table, *throng.Engine) error
}

func (c *Console) openLogbooks(ctx context.Context, s *scene.Scene, o RunOptions) (books []logbook, err error) {
	open := func(path string, add func(*write.Table, *throng.Engine) error, header ...string) {
		if path == "" || err != nil {
			return
		}
		var out output
		if out, err = c.create(ctx, path, s.Inputs); err == nil {
			books = append(books, logbook{out, write.NewTable(out, header...), add, nil})
		}
	}
	if slices.ContainsFunc(s.Goals, func(g throng.Goal) bool { return g.Mode == throng.ModeStops }) {
		open(o.Arrivals, arrivalRows(true), "time", "id", "target", "stop")
	} else {
		open(o.Arrivals, arrivalRows(false), "time", "id", "target")
	}
	counter := &edgeCounter{period: o.Period}
	if open(o.EdgeCounts, counter.add, counter.header()...); o.EdgeCounts != "" && err == nil {
		books[len(books)-1].last = counter.write
	}
	open(o.Events, addEvents, "time", "id", "checkpoint", "lap", "split")
	return books, err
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
