package traffic

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
)

// slowing is what the speeds are worked out from, by arc.
type slowing struct {
	free    []float32 // the speed channel; nil without one
	lanes   []float32 // the lanes channel; nil without one
	changed bitset.Set
}

// A load slows an edge in so many even stages, the last of which still moves. With stages,
// most changes of load change no speed, and so cost nothing.
const stages = 32

// Slows reports whether an edge's load bears on its speed.
func (t *Traffic) Slows() bool { return t.settings.JamDensity > 0 }

func (t *Traffic) readChannels() {
	t.free = t.channel(func(l *world.Layer) string { return l.SpeedChannel })
	if t.Speeds = t.free; t.Slows() {
		t.lanes = t.channel(func(l *world.Layer) string { return l.LanesChannel })
		t.Speeds, t.changed = make([]float32, len(t.Loads)), bitset.New(len(t.Loads))
		t.Slow()
	}
}

// channel returns an edge channel by arc, with 1 where there is none, or nil if no layer names one.
func (t *Traffic) channel(name func(*world.Layer) string) (values []float32) {
	g := t.world.Graph
	for i, l := range t.world.Layers {
		if name(l) == "" {
			continue
		}
		if values == nil {
			values = slices.Repeat([]float32{1}, len(g.Head))
		}
		own, first := l.EdgeChannels[name(l)], int(g.First[t.world.First[i]])
		for arc, edge := range l.Graph.Edge {
			if edge != none {
				values[first+arc] = float32(own[edge])
			}
		}
	}
	return values
}

// Slow sets the speeds from the loads, and returns the arcs whose speeds changed, or nil
// if none did. Speed falls in a straight line with the density of the others on the arc,
// as in Greenshields' model.
func (t *Traffic) Slow() (changed bitset.Set) {
	clear(t.changed)
	lengths := t.world.Graph.Length
	for arc, load := range t.Watch() {
		speed := slice.At(t.free, arc, 1)
		if load > 1 && lengths[arc] > 0 {
			room := t.settings.JamDensity * float64(lengths[arc]) * float64(slice.At(t.lanes, arc, 1))
			speed *= float32(max(stages-math.Round(stages*float64(load-1)/room), 1) / stages)
		}
		if speed != t.Speeds[arc] {
			t.Speeds[arc], changed = speed, t.changed
			changed.Add(int32(arc))
		}
	}
	return changed
}

// Slowdown returns how many times longer an arc takes for its load.
func (t *Traffic) Slowdown(arc int) float32 {
	if !t.Slows() {
		return 1
	}
	return slice.At(t.free, arc, 1) / t.Speeds[arc]
}
