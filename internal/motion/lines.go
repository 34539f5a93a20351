package motion

import (
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/spatial"
)

// onLine returns where the bridge meets a line: at its nearest point to where the bridge begins.
func (w *Walker) onLine(t *route.Target) spatial.Vec {
	switch {
	case w.bridgeKnown:
		return t.From(w.world, w.world.Global(w.bridgeFrom))
	case w.OffGraph():
		// The bridge was laid before, and its end holds for as long as the line is there.
		laid := w.world.Global(w.particles.Legs.End.At(w.row))
		if world.NearestOnLine(t.Line, laid).Dist(laid) > 4*w.world.Hair() {
			return t.From(w.world, laid)
		}
		return laid
	case w.Flags.Has(particle.Stored) && w.stored().exit != none:
		return t.From(w.world, w.world.Graph.Points[w.stored().exit])
	}
	return t.From(w.world, w.world.Graph.Points[max(w.Waypoint(), 0)])
}
