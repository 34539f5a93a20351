package scene

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/label"
	"github.com/throng-sim/throng/internal/read"
)

// A patch is the channels that are typed in a scene, with the ids apart.
type patch struct {
	ids []int64
	channels
}

const maxChannels = 4096

// typedChannels reads { name = [...] }, with a value for each of count things.
// Ids that are text or negative go into labels.
func typedChannels(t document.Value, count int, things string, labels *label.Set) patch {
	p := patch{channels: channels{typed: map[string]document.Value{}}}
	for name, v := range t.Pairs() {
		switch {
		case len(p.columns) >= maxChannels:
			v.Fail("there are over %d channels, which is the limit; remove some", maxChannels)
		case !v.IsList():
			v.Want("a list, with a value for each of the " + things)
		case v.Len() != count:
			v.Fail("channel %.60q has %d values for %d %s; give one for each", name, v.Len(), count, things)
		case strings.EqualFold(name, "id") && things != "edges":
			p.ids = uniqueIDs(labels, v)
		case count > 0 && v.Item(0).IsList():
			p.addVector(name, v)
		default:
			p.add(typedColumn(name, v), v)
		}
	}
	return p
}

func (p *patch) add(column read.Column, v document.Value) {
	p.columns, p.typed[column.Name] = append(p.columns, column), v
}

// addVector adds a channel of vectors, such as colours, as name_x, name_y...
func (p *patch) addVector(name string, v document.Value) {
	const axes = "xyzw"
	parts := make([][]float64, min(max(v.Item(0).Len(), 1), len(axes)))
	for _, item := range v.Items() {
		if item.Len() != len(parts) {
			item.Want("1 to 4 numbers, and as many for each point")
			return
		}
		for axis := range parts {
			parts[axis] = append(parts[axis], item.Item(axis).Number(0))
		}
	}
	for axis, values := range parts {
		if len(values) == v.Len() {
			p.add(read.NewColumn(name+"_"+axes[axis:axis+1], values), v)
		}
	}
}

func typedColumn(name string, v document.Value) read.Column {
	values, hasText := make([]float64, v.Len()), false
	for row, item := range v.Items() {
		switch {
		case item.IsText():
			hasText = true
		case !item.IsBool():
			values[row] = item.Number(0)
		case item.Bool(false):
			values[row] = 1
		}
	}
	if !hasText {
		return read.NewColumn(name, values)
	}
	column := read.Column{Name: name, Text: make([]string, v.Len())}
	for row, item := range v.Items() {
		if column.Text[row] = item.String(); item.IsText() {
			column.Text[row] = item.Text("")
		}
	}
	return column
}

func uniqueIDs(labels *label.Set, v document.Value) []int64 {
	all, taken := ids(labels, v), make(map[int64]bool, v.Len())
	for row, id := range all {
		if taken[id] {
			v.Item(row).Fail("the id %d is repeated; give each point its own", id)
			break
		}
		taken[id] = true
	}
	return all
}

// with returns the group with a patch's ids and channels in place of its own.
func (g group) with(p patch) group {
	if p.ids != nil {
		g.Data = new(*g.Data)
		g.IDs = p.ids
	}
	g.channels = g.merged(p.channels)
	return g
}

// merged returns the channels with typed ones added, in place of their namesakes.
func (c channels) merged(typed channels) channels {
	c.columns, c.typed = slices.Clone(c.columns), maps.Collect(maps.All(c.typed))
	own := c.columns
	for _, column := range typed.columns {
		if old := own.Find(column.Name); old != nil {
			*old = column
		}
	}
	for _, column := range typed.columns {
		if own.Find(column.Name) == nil {
			c.columns = append(c.columns, column)
		}
	}
	maps.Copy(c.typed, typed.typed)
	return c
}
