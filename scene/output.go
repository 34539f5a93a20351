package scene

import (
	"slices"
	"strings"

	"github.com/throng-sim/throng/cost"
	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// A Channel is an extra column of the output. One of the particles' own has
// Numbers or Text, by row of [Scene.Particles]. Any other has neither.
type Channel struct {
	Name    string
	Numbers []float64
	Text    []string
	// OfWaypoints marks a channel of the graphs, to be read with [throng.Engine.Channel].
	OfWaypoints bool
}

var builtInChannels = []string{"heading", "normal", "orient", "target"}

// A Cache says how a run's frames are written. The zero value is the default.
type Cache struct {
	// Columns, if not nil, names the standard columns to write, in order. It may
	// also name some of the scene's Output, to place them.
	Columns []string
	// Width is the particles' diameter in USD. With 0 it follows their radius.
	Width float64
	// BlenderTypes keeps USD's primvars to the types that Blender imports.
	BlenderTypes bool
}

var (
	standardColumns = strings.Fields("frame id x y z vx vy vz path_x path_y path_z path_percent arrived status")
	columnGroups    = map[string][]string{"position": {"x", "y", "z"}, "velocity": {"vx", "vy", "vz"}, "path": {"path_x", "path_y", "path_z"}}
)

func (l *loader) loadOutput() {
	if l.failed() {
		return
	}
	t := l.root.Table("output")
	l.loadColumns(t.Key("columns"))
	for _, v := range t.Key("channels").Items() {
		if l.addChannel(v.Text("")) == nil && l.Count() > 0 {
			v.Fail("unknown output channel %s; use one of %s", v, quoted(slices.Concat(l.own.Names(), builtInChannels, l.graphs[0].first.columns.Names())))
		}
	}
	l.Cache.BlenderTypes = t.Key("usd_types").Choice("exact", "blender") == 1
	width := t.Key("width")
	if l.Cache.Width = width.Number(0); width.Given() && (l.Cache.Width <= 0 || l.Cache.Width > maxCoordinate) {
		width.Want("a diameter above 0, up to 1e15")
	}
}

func (l *loader) loadColumns(list document.Value) {
	for _, v := range list.Items() {
		name := v.Text("")
		names := columnGroups[name]
		if slices.Contains(standardColumns, name) {
			names = []string{name}
		} else if names == nil {
			names = l.addChannel(name)
		}
		if names == nil {
			v.Fail("unknown output column %s; use position, velocity, path, or one of %s", v,
				strings.Join(slices.Concat(standardColumns, builtInChannels, []string{"a channel of the particles or the waypoints"}), ", "))
		}
		l.Cache.Columns = append(l.Cache.Columns, names...)
	}
	if list.Given() && !slices.ContainsFunc(l.Cache.Columns, func(name string) bool { return name != "frame" }) {
		list.Want(`the columns to write, such as ["id", "position"]`)
	}
}

// addChannel adds what a name stands for to the output, and returns its columns' names.
func (l *loader) addChannel(name string) (names []string) {
	found := outputChannels(l.own, name)
	for _, g := range l.graphs {
		if found == nil {
			found = l.waypointOutput(g.first.columns, name)
		}
	}
	for _, channel := range found {
		names = append(names, channel.Name)
		if !slices.ContainsFunc(l.Output, func(c Channel) bool { return c.Name == channel.Name }) {
			l.Output = append(l.Output, channel)
		}
	}
	return names
}

// waypointOutput returns the waypoints' channels that a name stands for, unless the particles have their own.
func (l *loader) waypointOutput(columns read.Columns, name string) (found []Channel) {
	if outputChannels(l.own, name) == nil && !slices.Contains(standardColumns, name) && columnGroups[name] == nil {
		for _, channel := range outputChannels(columns, name) {
			found = append(found, Channel{Name: channel.Name, OfWaypoints: true})
		}
	}
	return found
}

// wantOutput has a graph hold the channels that the output reads.
func (l *loader) wantOutput(s *graphSource) {
	t := l.root.Table("output")
	for _, list := range [...]document.Value{t.Key("columns"), t.Key("channels")} {
		for _, v := range list.Items() {
			for _, channel := range l.waypointOutput(s.first.columns, v.Text("")) {
				s.wanted[cost.Vertex] = append(s.wanted[cost.Vertex], channel.Name)
			}
		}
	}
}

// outputChannels returns what a name stands for: a column, a built-in channel, or
// the parts of a vector, such as Cd.x, Cd.y and Cd.z for Cd.
func outputChannels(own read.Columns, name string) (found []Channel) {
	if column := own.Find(name); column != nil {
		return []Channel{{Name: name, Numbers: column.Values(), Text: column.Text}}
	}
	if slices.Contains(builtInChannels, name) {
		return []Channel{{Name: name}}
	}
	isColor := slices.Contains([]string{"cd", "color", "colour"}, strings.ToLower(name))
	for _, column := range own {
		lower := strings.ToLower(column.Name)
		part, ok := strings.CutPrefix(lower, strings.ToLower(name))
		isPart := ok && len(strings.Trim(part, "._:[]")) == 1 && strings.ContainsAny(part[:1], "._:[")
		if isPart || isColor && slices.Contains([]string{"red", "green", "blue"}, lower) {
			found = append(found, Channel{Name: column.Name, Numbers: column.Values(), Text: column.Text})
		}
	}
	return found
}
