package scene

import (
	"slices"
	"strings"

	"github.com/throng-sim/throng/internal/document"
	"github.com/throng-sim/throng/internal/read"
)

// A Channel is an extra column of the output. One of the particles' own has
// Numbers or Text, by row of [Scene.Particles]. A built-in one has neither.
type Channel struct {
	Name    string
	Numbers []float64
	Text    []string
}

var builtInChannels = []string{"heading", "orient", "target"}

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

func (l *loader) loadOutput(own read.Columns) {
	t := l.root.Table("output")
	l.loadColumns(t.Key("columns"), own)
	for _, v := range t.Key("channels").Items() {
		if l.addChannel(own, v.Text("")) == nil && l.Count() > 0 {
			v.Fail("unknown output channel %s; use one of %s", v, quoted(append(own.Names(), builtInChannels...)))
		}
	}
	l.Cache.BlenderTypes = t.Key("usd_types").Choice("exact", "blender") == 1
	width := t.Key("width")
	if l.Cache.Width = width.Number(0); width.Given() && (l.Cache.Width <= 0 || l.Cache.Width > maxCoordinate) {
		width.Want("a diameter above 0, up to 1e15")
	}
}

func (l *loader) loadColumns(list document.Value, own read.Columns) {
	for _, v := range list.Items() {
		name := v.Text("")
		names := columnGroups[name]
		if slices.Contains(standardColumns, name) {
			names = []string{name}
		} else if names == nil {
			names = l.addChannel(own, name)
		}
		if names == nil {
			v.Fail("unknown output column %s; use position, velocity, path, or one of %s", v,
				strings.Join(slices.Concat(standardColumns, builtInChannels, []string{"the particles' own channels"}), ", "))
		}
		l.Cache.Columns = append(l.Cache.Columns, names...)
	}
	if list.Given() && !slices.ContainsFunc(l.Cache.Columns, func(name string) bool { return name != "frame" }) {
		list.Want(`the columns to write, such as ["id", "position"]`)
	}
}

// addChannel adds what a name stands for to the output, and returns its columns' names.
func (l *loader) addChannel(own read.Columns, name string) (names []string) {
	for _, channel := range outputChannels(own, name) {
		names = append(names, channel.Name)
		if !slices.ContainsFunc(l.Output, func(c Channel) bool { return c.Name == channel.Name }) {
			l.Output = append(l.Output, channel)
		}
	}
	return names
}

// outputChannels returns what a name stands for: a column, a built-in channel, or
// the parts of a vector, such as Cd.x, Cd.y and Cd.z for Cd.
func outputChannels(own read.Columns, name string) (found []Channel) {
	if column := own.Find(name); column != nil {
		return []Channel{{name, column.Values(), column.Text}}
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
			found = append(found, Channel{column.Name, column.Values(), column.Text})
		}
	}
	return found
}
