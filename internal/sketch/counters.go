package sketch

import "github.com/throng-sim/throng"

// CounterColor is that of a counter's line.
var CounterColor = Color{0xff, 0xe0, 0x66}

// addCounters draws each as a gate with its name.
func (m *Marks) addCounters(counters []throng.Counter, space Space) {
	for _, c := range counters {
		m.Gates = append(m.Gates, Stroke{space.Point(c.Line[0]), space.Point(c.Line[1]), CounterColor, 0.9, 2})
		m.Labels = append(m.Labels, Label{At: space.Point(c.Line[1]), Text: c.Name})
	}
	m.Counters = len(counters)
}
