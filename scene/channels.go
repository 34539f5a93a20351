package scene

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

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

// within is numbers for a channel with a range. The engine checks that too, but
// cannot name the line.
func (c *channels) within(name string, lo, hi float64) ([]float64, error) {
	values, err := c.numbers(name)
	row := slices.IndexFunc(values, func(v float64) bool { return v < lo || v > hi })
	switch {
	case row < 0:
		return values, err
	case values[row] < lo:
		return nil, c.errorAt(c.columns.Find(name), row, "%s is %v; give %v or more", name, values[row], lo)
	}
	return nil, c.errorAt(c.columns.Find(name), row, "%s is %v; give %v or less", name, values[row], hi)
}

func (c *channels) checkTags(tags []float64) error {
	if row := slices.IndexFunc(tags, func(v float64) bool { return v < 0 || v >= cost.Tags || v != math.Trunc(v) }); row >= 0 {
		return c.errorAt(c.columns.Find("tag"), row, "a waypoint has tag %v; a tag is a whole number from 0 to %d", tags[row], cost.Tags-1)
	}
	return nil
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

// byName returns those of the wanted columns that are there, as they are spelled in wanted.
func (c *channels) byName(wanted []string) (map[string][]float64, error) {
	found := map[string][]float64{}
	for _, name := range wanted {
		values, err := c.numbers(name)
		if err != nil {
			return nil, err
		}
		if c.columns.Find(name) != nil {
			found[name] = values
		}
	}
	return found, nil
}

// A channelUse is a key that makes the costs read a channel.
type channelUse struct {
	key    document.Value
	source cost.Source
	name   string
}

var sources = [...]struct {
	key, noun string
	builtIn   []string
}{
	cost.Vertex: {"vertex", "waypoint", []string{"x", "y", "z"}},
	cost.Edge:   {"edge", "edge", []string{"length", "slope"}},
}

func (l *loader) useChannel(key document.Value, source cost.Source, name string) {
	if name != "" {
		l.uses = append(l.uses, channelUse{key, source, name})
	}
}

func (l *loader) wantedChannels(graph document.Value) (wanted [2][]string) {
	wanted[cost.Vertex], wanted[cost.Edge] = append([]string{"tag"}, l.options.Channels...), slices.Clone(l.options.Channels)
	for _, key := range []string{"cost_channel", "speed_channel", "lanes_channel"} {
		if name := graph.Key(key).Text(""); name != "" {
			wanted[cost.Edge] = append(wanted[cost.Edge], name)
		}
	}
	if l.Course != nil {
		wanted[cost.Vertex] = append(wanted[cost.Vertex], "radius")
	}
	for _, use := range l.uses {
		wanted[use.source] = append(wanted[use.source], use.name)
	}
	for source := range wanted {
		wanted[source] = slices.Compact(slices.Sorted(slices.Values(wanted[source])))
	}
	return wanted
}

// checkColumn refuses a channel that is not a column of a graph's edges.
func (u channelUse) checkColumn(s *graphSource) {
	known := s.edges.columns.Names()
	if s.edges.streets != nil {
		known = append(known, s.edges.streets.Unread...)
	}
	if len(known) == 0 {
		u.key.Fail("unknown edge channel %.60q; the edges have no other columns, so add it to them", u.name)
	} else if s.edges.columns.Find(u.name) == nil {
		u.key.Fail("unknown edge channel %.60q; use one of %s", u.name, quoted(known))
	}
}

// check refuses a channel that none of some graphs has.
func (u channelUse) check(graphs ...*graphSource) {
	has := func(source cost.Source) bool {
		return slices.Contains(sources[source].builtIn, u.name) ||
			slices.ContainsFunc(graphs, func(g *graphSource) bool { return g.columns(source).Find(u.name) != nil })
	}
	if has(u.source) {
		return
	}
	known := slices.Clone(sources[u.source].builtIn)
	for _, g := range graphs {
		known = append(known, g.columns(u.source).Names()...)
		if g.edges.streets != nil && u.source == cost.Edge {
			known = append(known, g.edges.streets.Unread...)
		}
	}
	mend := "use one of " + quoted(slices.Compact(slices.Sorted(slices.Values(known))))
	if other := 1 - u.source; has(other) {
		mend += fmt.Sprintf(", or read the %s channel of that name in a [[cost.modifier]] with source = %q", sources[other].noun, sources[other].key)
	}
	if slices.ContainsFunc(graphs, func(g *graphSource) bool { return g.gains(u.name) }) {
		mend = "a change cannot add it, so give the graph its values at frame 0 too"
	}
	u.key.Fail("unknown %s channel %.60q; %s", sources[u.source].noun, u.name, mend)
}

func (s *graphSource) gains(channel string) bool {
	return slices.ContainsFunc(s.changes, func(c change) bool { return c.patch.columns.Find(channel) != nil })
}

func (s *graphSource) columns(source cost.Source) read.Columns {
	if source == cost.Edge {
		return s.edges.columns
	}
	return s.first.columns
}

func isWord(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return cell != "" && err != nil
}
