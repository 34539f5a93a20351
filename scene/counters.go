package scene

import (
	"strconv"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/crowd"
)

func (l *loader) loadCounters() {
	tables := l.root.Tables("counter")
	for i, name := range names(tables) {
		t := tables[i]
		if !t.On() {
			continue
		}
		line := t.Key("line")
		if !line.Given() {
			t.Fail("a counter needs a line; add line = [[0, -1], [0, 1]]")
			return
		}
		if line.Len() != 2 || !line.Item(0).IsList() {
			line.Want("two points, such as [[0, -1], [0, 1]]")
			return
		}
		if name == "" {
			name = strconv.Itoa(i)
		}
		c := throng.Counter{Name: name, Line: [2]throng.Vec(l.positions(line))}
		if line.Item(0).Len() == 3 {
			c.Height = crowd.DefaultSettings().Height
			if a := l.Settings.Avoidance; a != nil {
				c.Height = a.Height
			}
		}
		c.Height = t.Key("height").Number(c.Height)
		t.Blame(c.Validate(l.Settings.Up))
		l.Counters = append(l.Counters, c)
	}
}
