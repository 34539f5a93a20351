package command

import (
	"math"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/write"
)

// An edgeCounter writes how many particles entered each edge: in all, or in each period.
type edgeCounter struct {
	period float64 // seconds; 0 for the whole run
	index  float64 // of the period under way
}

func (c *edgeCounter) header() []string {
	header := []string{"graph", "from", "to", "entered", "edge"}
	if c.period > 0 {
		header = append(header, "start")
	}
	return header
}

func (c *edgeCounter) periodAt(time float64) float64 {
	const rounding = 1e-9 // of a period
	return math.Floor(time/c.period + rounding)
}

// add writes a period if the last step has ended it.
func (c *edgeCounter) add(t *write.Table, e *throng.Engine) error {
	if c.period == 0 {
		return nil
	}
	index := c.periodAt(e.Time())
	if index == c.index {
		return nil
	}
	err := c.write(t, e)
	c.index = index
	e.ResetEdgeCounts()
	return err
}

// write leaves out the edges that nobody entered in a period, since those would be most of the file.
func (c *edgeCounter) write(t *write.Table, e *throng.Engine) error {
	for count := range e.EdgeCounts() {
		if c.period > 0 && count.Entered == 0 {
			continue
		}
		t.Text(count.GraphName)
		t.ID(count.From)
		t.ID(count.To)
		t.Int(count.Entered)
		t.ID(int64(count.Row))
		if c.period > 0 {
			t.Float(c.index * c.period)
		}
		if err := t.EndRow(); err != nil {
			return err
		}
	}
	return nil
}
