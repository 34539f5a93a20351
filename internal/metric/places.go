package metric

import (
	"math"

	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/spatial"
)

// PlaceIn returns the nearest point of a layer's usable edges or, if it has none, its nearest
// usable waypoint. An edge is usable if both its ends are, and it is open one way at least.
func (p *Profile) PlaceIn(layer int, at spatial.Vec) world.Place {
	if !p.inLayer[layer] {
		return world.Nowhere
	}
	w, g := p.metric.world, p.metric.world.Graph
	place := w.NearestPlace(layer, w.Local(at), func(arc int32) bool {
		return (p.Open(arc) || p.Open(g.Twin[arc])) && p.Usable(g.Head[arc]) && p.Usable(g.Tail(arc))
	})
	if place == world.Nowhere {
		return w.Points.AtWaypoint(p.nearestIn(layer, at))
	}
	return place
}

// Place is PlaceIn for the nearest of all layers.
func (p *Profile) Place(at spatial.Vec) world.Place {
	best, local := world.Nowhere, p.metric.world.Local(at)
	for layer := range p.inLayer {
		place := p.PlaceIn(layer, at)
		if place != world.Nowhere && (best == world.Nowhere || geom.Distance(place.At, local) < geom.Distance(best.At, local)) {
			best = place
		}
	}
	return best
}

// Through returns a place inside an arc as it lies on the open arcs that pass it: first in that
// arc's direction, and then in the other. Either may be Nowhere. Of several edges along one line,
// each direction takes the cheapest.
func (p *Profile) Through(place world.Place) (ways [2]world.Place) {
	g, points := p.metric.world.Graph, p.metric.world.Points
	alongs := [2]float32{place.Along, max(g.Length[place.Arc]-place.Along, 0)}
	for i, line := range [2]int32{place.Arc, g.Twin[place.Arc]} {
		best, tail := line, g.Tail(line)
		for arc := g.First[tail]; arc < g.First[tail+1]; arc++ {
			if g.Head[arc] == g.Head[line] && p.Network.Weight(arc) < p.Network.Weight(best) && points.SameLine(arc, line) {
				best = arc
			}
		}
		if ways[i] = world.Nowhere; p.Open(best) {
			ways[i] = points.Inside(best, place.At, float64(alongs[i]))
		}
	}
	return ways
}

// CostTo returns the cost from an arc's tail to a place inside it: that share of the distance
// term. The rest of an arc's cost is paid only at its head.
func (p *Profile) CostTo(place world.Place) float64 {
	length := p.metric.world.Graph.Length[place.Arc]
	if length == 0 {
		return 0
	}
	return float64(min(float64(place.Along)/float64(length), 1) * float64(p.Baked.Distance(place.Arc)))
}

// LastWaypoint returns a waypoint from which a place can be reached, or none.
func (p *Profile) LastWaypoint(place world.Place) int32 {
	if place.Arc == none {
		return place.Point
	}
	for _, way := range p.Through(place) {
		if way != world.Nowhere {
			return p.metric.world.Graph.Tail(way.Arc)
		}
	}
	return none
}

// CostFrom returns the cost from a place inside an arc to the arc's head.
func (p *Profile) CostFrom(place world.Place) float64 {
	along := float64(place.Along)
	return p.CostOfRest(place.Arc, along, max(float64(p.metric.world.Graph.Length[place.Arc])-along, 0))
}

// CheapestAlong returns which of some exits costs least to go to straight along an edge, from
// one of some entries, and that cost. If all are on other edges or behind, it returns Nowhere and +Inf.
func (p *Profile) CheapestAlong(entries, exits [2]world.Place) (best world.Place, least float64) {
	g, best, least := p.metric.world.Graph, world.Nowhere, math.Inf(1)
	for _, exit := range exits {
		for _, entry := range entries {
			ahead := entry != world.Nowhere && exit != world.Nowhere && (entry.Along <= exit.Along || entry.At == exit.At) &&
				g.Head[entry.Arc] == g.Head[exit.Arc] && g.Tail(entry.Arc) == g.Tail(exit.Arc) && p.metric.world.Points.SameLine(entry.Arc, exit.Arc)
			if entry.Arc = exit.Arc; ahead && p.CostTo(exit)-p.CostTo(entry) < least {
				best, least = exit, max(p.CostTo(exit)-p.CostTo(entry), 0)
			}
		}
	}
	return best, least
}
