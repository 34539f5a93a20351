package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// onEdge returns how far a point on the present edge is from that edge's tail and from its head.
// A curve is measured by its chords, and a shape along itself.
func (w *Walker) onEdge(at soa.Point) (behind, ahead float64) {
	g, points := w.world.Graph, w.world.Points
	behind = geom.Distance(at, points.At(g.Tail(w.Arc)))
	if !points.Bent(w.Arc) {
		return behind, geom.Distance(at, points.At(g.Head[w.Arc]))
	}
	if ahead = points.ToHead(at, w.To); w.To != points.Bends[w.Arc] {
		behind = max(float64(g.Length[w.Arc])-ahead, 0)
	}
	return behind, ahead
}

// bendBehind returns the point to head for on turning round on an edge that has bends.
func (m *mover) bendBehind() int32 {
	_, ahead := m.onEdge(m.at)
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
