package metric

import (
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/world"
)

// A chord skips the waypoints and edges that tags, penalties and doors belong to. So that it
// is no way round those, it pays the highest rate of any side of the faces that it crosses,
// in either direction, and is barred if one of them is.

// isChord reports whether an arc's weight follows from those of others.
func (m *Metric) isChord(arc int32) bool {
	layer := m.world.LayerOf(m.world.Graph.Head[arc])
	return m.world.Layers[layer].IsChord(arc - m.world.FirstArc(layer))
}

// reweighChords brings every chord into line with the other weights.
func (p *Profile) reweighChords() {
	w := p.metric.world
	for layer, l := range w.Layers {
		if len(l.Crossings.Chords) == 0 {
			continue
		}
		first := w.FirstArc(layer)
		rates := p.faceRates(l, first)
		for i, chord := range l.Crossings.Chords {
			arc, rate := first+l.Crossings.ChordArcs[i], float32(0)
			for _, face := range chord.Faces {
				rate = max(rate, rates[face])
			}
			weight := barred
			if rate != barred {
				weight = min(float32(rate*p.pose.Length[arc]), dearest)
			}
			p.setWeight(arc, weight)
			p.setWeight(p.pose.Twin[arc], weight)
		}
	}
}

// dearest is the highest weight that is no bar.
const dearest = 0x1p127

// faceRates returns what a unit of length costs across each face of a layer.
func (p *Profile) faceRates(l *world.Layer, firstArc int32) []float32 {
	rates, sides := make([]float32, l.Mesh.Len()), l.Crossings.Sides
	for face := range rates {
		count := len(l.Mesh.At(face))
		for _, side := range sides[:count] {
			if side == none {
				rates[face] = barred
			} else {
				rates[face] = max(rates[face], p.edgeRate(firstArc+side))
			}
		}
		sides = sides[count:]
	}
	return rates
}

// edgeRate returns the cost for each unit of an edge's length, in its dearer direction. A
// change of speed counts as a bar, since a chord has one speed all along.
func (p *Profile) edgeRate(arc int32) float32 {
	g, speeds := p.pose, p.Baked.Speeds
	weight := max(p.Network.Weight(arc), p.Network.Weight(g.Twin[arc]))
	switch {
	case weight == barred || slice.At(speeds, int(g.Head[arc]), 1) != slice.At(speeds, int(g.Tail(arc)), 1):
		return barred
	case weight == 0:
		return 0
	}
	return min(weight/g.Length[arc], dearest)
}
