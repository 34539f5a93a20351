package metric

import (
	"sync"

	"github.com/throng-sim/throng/spatial"
)

// sightLimit is how many of the nearest waypoints are tried for one that no wall
// hides. Without a limit, each particle that is walled in would try them all.
const sightLimit = 1024

// Nearest returns the nearest usable waypoint of any layer, walls or not, or none.
func (p *Profile) Nearest(at spatial.Vec) int32 { return p.bestOfLayers(at, p.nearestIn) }

// Entry returns the nearest usable waypoint that can be walked to, or none.
func (p *Profile) Entry(at spatial.Vec) int32 { return p.bestOfLayers(at, p.inSight) }

// Exit returns the waypoint of a layer from which to bridge to a target, or none.
// Walls may hide the target's centre, if they leave its rim in sight.
func (p *Profile) Exit(layer int, target spatial.Vec, radius float64) int32 {
	if node := p.inSight(layer, target); node != none {
		return node
	}
	w, node := p.metric.world, p.nearestIn(layer, target)
	if node == none {
		return none
	}
	at := w.Graph.Points[node]
	if !p.Sees(target.Lerp(at, min(radius/target.Dist(at), 1)), node) {
		return none
	}
	return node
}

// NearestWhere returns the nearest usable waypoint of a layer that is accepted, or none.
func (p *Profile) NearestWhere(layer int, at spatial.Vec, accept func(node int32) bool) int32 {
	if !p.inLayer[layer] {
		return none
	}
	grid, first := p.metric.world.Layers[layer].Grid, p.metric.world.First[layer]
	node := grid.Nearest(at, nil)
	if !p.Usable(first+node) || !accept(first+node) {
		node = grid.Nearest(at, func(node int32) bool { return p.Usable(first+node) && accept(first+node) })
	}
	if node == none {
		return none
	}
	return first + node
}

// nearestIn returns the nearest usable waypoint of a layer, walls or not, or none.
func (p *Profile) nearestIn(layer int, at spatial.Vec) int32 {
	return p.NearestWhere(layer, at, func(int32) bool { return true })
}

// inSight returns the nearest usable waypoint of a layer that no wall hides, or none.
func (p *Profile) inSight(layer int, at spatial.Vec) int32 {
	w := p.metric.world
	if node := p.nearestIn(layer, at); node == none || p.Sees(at, node) {
		return node
	}
	spot := blindSpot{layer, p.size(), at}
	if p.metric.blind.has(spot) {
		return none
	}
	var room [sightLimit]int32
	grid, first := w.Layers[layer].Grid, w.First[layer]
	tried, blind := 0, true
	for count := 16; count <= sightLimit; count *= 8 {
		nodes := grid.KNearest(room[:0], at, count)
		for _, node := range nodes[tried:] {
			if !p.Sees(at, first+node) {
				continue
			}
			if blind = false; p.Usable(first + node) {
				return first + node
			}
		}
		tried = len(nodes)
	}
	if blind {
		p.metric.blind.add(spot)
	}
	return none
}

func (p *Profile) bestOfLayers(at spatial.Vec, find func(layer int, at spatial.Vec) int32) int32 {
	best, points := int32(none), p.metric.world.Graph.Points
	for layer := range p.inLayer {
		if node := find(layer, at); node != none && (best == none || points[node].Dist(at) < points[best].Dist(at)) {
			best = node
		}
	}
	return best
}

// blindSpots is a cache of the places that see no waypoint, kept until the walls or
// the waypoints change. Without it, every change of route would cost a long search
// for each particle that is walled in.
type blindSpots struct {
	mutex sync.Mutex
	spots map[blindSpot]bool
}

// maxBlindSpots bounds the cache to about 80 MB, for hosts that keep adding particles
// inside walls.
const maxBlindSpots = 1 << 20

type blindSpot struct {
	layer int
	size  *size
	at    spatial.Vec
}

func (b *blindSpots) has(spot blindSpot) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.spots[spot]
}

func (b *blindSpots) add(spot blindSpot) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.spots == nil || len(b.spots) >= maxBlindSpots {
		b.spots = map[blindSpot]bool{}
	}
	b.spots[spot] = true
}
