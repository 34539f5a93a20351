package command

import (
	"context"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
)

// A logbook is a CSV file that gains rows after each step.
type logbook struct {
	output
	table *write.Table
	add   func(*write.Table, *throng.Engine) error
}

func (c *Console) openLogbooks(ctx context.Context, inputs []string, o RunOptions) (books []logbook, err error) {
	open := func(path string, add func(*write.Table, *throng.Engine) error, header ...string) {
		if path == "" || err != nil {
			return
		}
		var out output
		if out, err = c.create(ctx, path, inputs); err == nil {
			books = append(books, logbook{out, write.NewTable(out, header...), add})
		}
	}
	open(o.Arrivals, addArrivals, "time", "id", "target")
	open(o.Events, addEvents, "time", "id", "checkpoint", "lap", "split")
	return books, err
}

func addArrivals(t *write.Table, e *throng.Engine) (err error) {
	for _, arrival := range e.Arrivals() {
		t.Float(arrival.Time)
		t.ID(arrival.ID)
		t.ID(arrival.Target)
		err = t.EndRow()
	}
	return err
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
