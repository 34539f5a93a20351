package congestion

import (
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// An EdgeMeter is a Meter for edges that are slowed by their loads. Each arc's slowdown is then
// known, so nobody is observed, and a jam does not spill over onto the streets beside it.
type EdgeMeter struct {
	byArc Meter // its Smoothed and InForce are by arc
}

// NewEdgeMeter returns a meter that has seen no jam.
func NewEdgeMeter(g *spatial.Graph) *EdgeMeter {
	ones := func() []float32 { return slices.Repeat([]float32{1}, len(g.Head)) }
	return &EdgeMeter{Meter{graph: g, Smoothed: ones(), InForce: ones()}}
}

// Measures reports whether a meter, which may be nil, is that of a graph.
func (e *EdgeMeter) Measures(g *spatial.Graph) bool { return e != nil && e.byArc.graph == g }

// EndRound takes in each arc's present slowdown, and returns the changes as Meter.EndRound does.
func (e *EdgeMeter) EndRound(slowdown func(arc int) float32) (arcs []int32, delays []float32) {
	m := &e.byArc
	m.arcs, m.delays = m.arcs[:0], m.delays[:0]
	for arc, length := range m.graph.Length {
		if m.follow(arc, slowdown(arc)) {
			m.arcs, m.delays = append(m.arcs, int32(arc)), append(m.delays, length*(m.InForce[arc]-1))
		}
	}
	return m.arcs, m.delays
}

// Jammed returns the arcs that have a delay, and a 0 for each.
func (e *EdgeMeter) Jammed() (arcs []int32, delays []float32) {
	for arc, slowdown := range e.byArc.InForce {
		if slowdown != 1 {
			arcs = append(arcs, int32(arc))
		}
	}
	return arcs, make([]float32, len(arcs))
}
