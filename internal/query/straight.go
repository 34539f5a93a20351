package query

import (
	"sync"

	"github.com/throng-sim/throng/internal/route"
	"github.com/throng-sim/throng/internal/taut"
	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

var tautPaths = sync.Pool{New: func() any { return new(taut.Path) }}

// straighten pulls a route taut, as a particle's is. The cost then includes the walk from
// the place, since the path need not pass its entry.
func (f Finder) straighten(r graphRoute, from, to spatial.Vec) (path Path) {
	w, ground := f.World, f.Profile.Ground(r.From)
	at, target := w.Points.At(r.From), w.Local(to)
	var walkFrom *taut.Point
	if f.Walks {
		at = w.Local(from)
		walkFrom = new(taut.Point(w.Up.Ground(at)))
	}
	scratch := tautPaths.Get().(*taut.Path)
	defer tautPaths.Put(scratch)
	path.Nodes = f.Profile.AppendBends(nil, scratch, walkFrom, r.From, r.arcs, taut.End{A: w.Up.Ground(target), B: w.Up.Ground(target)})
	if len(path.Nodes) > 0 {
		hops := route.EncodeJumps(nil, w.Graph, path.Nodes, r.arcs)
		for hop := (solver.Hop{Arc: route.Jump, Node: path.Nodes[0]}); hop.Arc != solver.End; hop, hops = hops.Next(w.Graph, hop.Node) {
			end := w.Points.At(hop.Node)
			if hop.Arc == route.Jump {
				path.Cost += f.Profile.CostAcross(ground, at, end)
			} else {
				path.Cost += float64(f.Profile.Network.Weight(hop.Arc))
			}
			at = end
		}
	}
	path.Cost += f.Profile.CostAcross(ground, at, target)
	return path
}
