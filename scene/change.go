package scene

import (
	"math"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/label"
	"github.com/throng-sim/throng/internal/read"
)

// A change is a [[graph.change]] or a [[target.change]] table.
type change struct {
	table document.Value
	frame int
	// points is nil if they stay where they are.
	points []throng.Vec
	patch  patch
}

func (c *change) empty() bool { return c.points == nil && len(c.patch.columns) == 0 }

func (l *loader) changeOf(t document.Value, labels *label.Set) change {
	c := change{table: t, frame: t.Key("frame").Int(0, 0, math.MaxInt32)}
	if !t.Key("frame").Given() {
		t.Key("frame").Want("the frame at which the change applies")
	}
	t.Exclude("points", "position")
	if v := t.Key("points"); v.Given() {
		c.points = l.positions(v)
	} else if v := t.Key("position"); v.Given() {
		c.points = []throng.Vec{l.position(v)}
	}
	count := len(c.points)
	if c.points == nil {
		for _, first := range t.Key("channels").Pairs() {
			count = first.Len()
			break
		}
	}
	c.patch = typedChannels(t.Key("channels"), count, "points", labels)
	return c
}

// apply returns the group after the change.
func (c *change) apply(g group) (group, error) {
	switch {
	case c.empty():
		return g, nil
	case c.points != nil:
		return c.move(g).with(c.patch), nil
	case c.patch.ids != nil:
		return c.edit(g)
	}
	if first := c.patch.columns[0]; first.Len() != len(g.Points) {
		return g, c.table.Key("channels").Errorf("channel %q has %d values for %d points; give one for each, or an id channel that says which to change",
			first.Name, first.Len(), len(g.Points))
	}
	return g.with(c.patch), nil
}

// move replaces the points. Those that stay keep their channels.
func (c *change) move(g group) group {
	next := group{&read.Data{Points: c.points, IDs: c.patch.ids, Walls: g.Walls}, g.channels}
	if c.patch.ids == nil && len(c.points) == len(g.Points) {
		next.IDs = g.IDs
		return next
	}
	rowOf, from := g.rows(), make([]int, len(c.points))
	for row := range from {
		from[row] = rowOf(next.ID(row))
	}
	next.columns, next.line = g.columns.Pick(from), nil
	return next
}

// edit changes the channels of the points that the change lists by id.
func (c *change) edit(g group) (group, error) {
	edited := channels{typed: c.patch.typed}
	rowOf := g.rows()
	for _, column := range c.patch.columns {
		news, err := c.patch.numbers(column.Name)
		if err != nil {
			return g, err
		}
		olds, err := g.numbers(column.Name)
		if err != nil {
			return g, err
		}
		values := make([]float64, len(g.Points))
		copy(values, olds)
		for i, id := range c.patch.ids {
			row := rowOf(id)
			if row < 0 {
				return g, c.table.Key("channels").Errorf("no point has the id %d at frame %d; correct it, or give points too", id, c.frame)
			}
			values[row] = news[i]
		}
		edited.columns = append(edited.columns, read.NewColumn(column.Name, values))
	}
	return g.with(patch{channels: edited}), nil
}
