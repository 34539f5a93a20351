package metric

import (
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/taut"
	"github.com/throng-sim/throng/soa"
)

// Ground returns what a profile's paths may cut across near a waypoint. It returns nil
// where there are no walls, since nothing then says where the ground ends, and on a mesh,
// which has chords instead.
func (p *Profile) Ground(node int32) *taut.Ground {
	if p.metric.world.Survey() == nil || p.metric.world.HasMesh() {
		return nil
	}
	return p.grounds[p.metric.world.LayerOf(node)]()
}

// forgetGround has the ground worked out again when it is next wanted, after a change to
// the weights, the speeds or the usable waypoints.
func (p *Profile) forgetGround() {
	p.grounds = p.grounds[:0]
	for layer := range p.metric.world.Layers {
		p.grounds = append(p.grounds, sync.OnceValue(func() *taut.Ground { return p.newGround(layer) }))
	}
}

// forgetWalls does the same after a change to the walls.
func (p *Profile) forgetWalls() {
	p.forgetGround()
	p.wallsAfresh = sync.OnceValue(func() *crowd.Walls {
		survey := p.metric.world.Survey()
		index, _ := crowd.NewWalls(slices.Concat(survey.Walls, p.size().gaps), survey.Height) // the world has indexed the same ones
		return index
	})
}

func (p *Profile) newGround(layer int) *taut.Ground {
	w := p.metric.world
	survey, l, first := w.Survey(), w.Layers[layer], w.First[layer]
	g := &taut.Ground{Points: survey.Points(), Walls: p.wallsAfresh(), Radius: p.size().radius, Corners: survey.Corners[layer](), Usable: p.Usable}
	g.Rates = taut.NewRates(w.Graph, g.Points, first, first+int32(len(l.IDs)), func(tail, arc int32) float32 {
		head := w.Graph.Head[arc]
		switch {
		case slice.At(p.metric.barriers.walled, int(arc), false) || p.tooNarrow(arc) || w.Graph.Length[arc] == 0:
			return float32(math.NaN())
		case l.Floor == nil && g.Points[tail].Height != g.Points[head].Height, p.changesSpeed(tail, head):
			return barred
		}
		return p.Network.Weight(arc) / w.Graph.Length[arc]
	})
	switch {
	case l.Floor == nil:
		g.Carries = func(from, to taut.Point) bool { return from.Height == to.Height }
	case !l.Floor.Level():
		g.Carries = func(from, to taut.Point) bool {
			return l.Floor.Carries(w.Global(w.Up.Point(from.X, from.Y, from.Height)), w.Global(w.Up.Point(to.X, to.Y, to.Height)))
		}
	}
	return g
}

// changesSpeed reports whether an edge is travelled at another speed than a leg that is no edge.
func (p *Profile) changesSpeed(tail, head int32) bool {
	return p.Baked.Speeds != nil && (p.Baked.Speeds[tail] != 1 || p.Baked.Speeds[head] != 1)
}

// Leg returns an arc as a leg that is to be pulled taut.
func (p *Profile) Leg(arc int32) taut.Leg {
	g := p.metric.world.Graph
	leg := taut.Leg{To: g.Head[arc], Rate: p.Network.Weight(arc) / g.Length[arc]}
	switch {
	case !p.Open(arc) || p.changesSpeed(g.Tail(arc), leg.To):
		leg.Rate = taut.Fixed
	case g.Length[arc] == 0:
		leg.Rate = math.MaxFloat32 / 2 // it has no rate, and leaves the choice to the next leg
	}
	return leg
}

// AppendBends pulls a route from an entry taut, and appends the waypoints that it then visits.
// From is where a walk to the entry begins, or nil if the path must begin at the entry.
// The path is scratch memory.
func (p *Profile) AppendBends(bends []int32, path *taut.Path, from *taut.Point, entry int32, arcs []int32, end taut.End) []int32 {
	g, ground := p.metric.world.Graph, p.Ground(entry)
	exit := ground.Points[entry]
	if len(arcs) > 0 {
		exit = ground.Points[g.Head[arcs[len(arcs)-1]]]
	}
	path.Begin(ground, end, ground.OffGraph(exit, end.Nearest(exit), ^0))
	for _, arc := range slices.Backward(arcs) {
		path.Prepend(ground.Points[g.Tail(arc)], p.Leg(arc))
	}
	if from == nil {
		return path.AppendBends(append(bends, entry))
	}
	path.Prepend(*from, ground.OffGraph(*from, ground.Points[entry], entry))
	return path.AppendBends(bends)
}

// CostAcross returns the cost of a straight leg that is no edge. Next to ground that has no
// rate it is the length, as for any bridge.
func (p *Profile) CostAcross(ground *taut.Ground, from, to soa.Point) float64 {
	up, length := p.metric.world.Up, geom.Distance(from, to)
	if rate := ground.OffGraph(up.Ground(from), up.Ground(to), 0).Rate; rate != taut.Fixed {
		return float64(length * float64(rate))
	}
	return length
}
