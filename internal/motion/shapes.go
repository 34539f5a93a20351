package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
)

// onEdge returns how far a particle on an edge is from that edge's tail and from its head.
// A curve is measured by its chords, and a shape along itself.
func (m *mover) onEdge() (behind, ahead float64) {
	g, points := m.world.Graph, m.world.Points
	behind = geom.Distance(m.at, points.At(g.Tail(m.Arc)))
	if !points.Bent(m.Arc) {
		return behind, geom.Distance(m.at, points.At(g.Head[m.Arc]))
	}
	if ahead = points.ToHead(m.at, m.To); m.To != points.Bends[m.Arc] {
		behind = max(float64(g.Length[m.Arc])-ahead, 0)
	}
	return behind, ahead
}

// bendBehind returns the point to head for on turning round on an edge that has bends.
func (m *mover) bendBehind() int32 {
	_, ahead := m.onEdge()
	return m.world.Points.Beyond(m.world.Graph.Twin[m.Arc], ahead)
}

// enterShapes sends to its first bend each of some cursors that has hopped onto an arc with bends.
func enterShapes(bends []int32, cursors []particle.Cursor, hopped []uint8) {
	for _, i := range hopped {
		if c := &cursors[i]; c.To != none && bends[c.Arc] != none {
			c.To = bends[c.Arc]
		}
	}
}
