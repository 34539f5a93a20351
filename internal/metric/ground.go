package metric

import (
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/slice"
	"github.com/throng-sim/throng/internal/taut"
)

// Ground returns what a profile's paths may cut across near a waypoint. It returns nil
// where there are no walls, since nothing then says where the ground ends.
func (p *Profile) Ground(node int32) *taut.Ground {
	if p.metric.world.Survey() == nil {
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
