package scene

import (
	"slices"
	"strings"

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

func (l *loader) loadOutput(own read.Columns) {
	for _, v := range l.root.Table("output").Key("channels").Items() {
		name := v.Text("")
		found := outputChannels(own, name)
		if len(found) == 0 && l.Count() > 0 {
			v.Fail("unknown output channel %s; use one of %s", v, quoted(append(own.Names(), builtInChannels...)))
		}
		for _, channel := range found {
			if !slices.ContainsFunc(l.Output, func(c Channel) bool { return c.Name == channel.Name }) {
				l.Output = append(l.Output, channel)
			}
		}
	}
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
