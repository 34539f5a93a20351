package throng

import "sync"

// sightLimit is how many of the nearest waypoints are tried for one that no wall
// hides. Without a limit, each particle that is walled in would try them all.
const sightLimit = 1024

// nearestWhere returns the nearest usable waypoint of a layer that is accepted, or none.
func (p *profile) nearestWhere(layer int, at Vec, accept func(node int32) bool) int32 {
	if !p.inLayer[layer] {
		return none
	}
	grid, first := p.e.world.layers[layer].grid, p.e.world.first[layer]
	node := grid.Nearest(at, nil)
	if !p.usable(first+node) || !accept(first+node) {
		node = grid.Nearest(at, func(node int32) bool { return p.usable(first+node) && accept(first+node) })
	}
	if node == none {
		return none
	}
	return first + node
}

// nearestIn returns the nearest usable waypoint of a layer, walls or not, or none.
func (p *profile) nearestIn(layer int, at Vec) int32 {
	return p.nearestWhere(layer, at, func(int32) bool { return true })
}

// inSight returns the nearest usable waypoint of a layer that no wall hides, or none.
func (p *profile) inSight(layer int, at Vec) int32 {
	e := p.e
	if node := p.nearestIn(layer, at); node == none || e.sees(at, node) {
		return node
	}
	spot := blindSpot{layer, at}
	if e.avoider.blind.has(spot) {
		return none
	}
	var room [sightLimit]int32
	grid, first := e.world.layers[layer].grid, e.world.first[layer]
	tried, blind := 0, true
	for count := 16; count <= sightLimit; count *= 8 {
		nodes := grid.KNearest(room[:0], at, count)
		for _, node := range nodes[tried:] {
			if !e.sees(at, first+node) {
				continue
			}
			if blind = false; p.usable(first + node) {
				return first + node
			}
		}
		tried = len(nodes)
	}
	if blind {
		e.avoider.blind.add(spot, e.store.Len())
	}
	return none
}

// blindSpots are places that see no waypoint. Without them, every change of
// route would cost a long search for each particle that is walled in.
type blindSpots struct {
	mutex sync.Mutex
	spots map[blindSpot]bool // until the walls or the waypoints change
}

type blindSpot struct {
	layer int
	at    Vec
}

func (b *blindSpots) has(spot blindSpot) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.spots[spot]
}

// add starts afresh when most spots must be those of particles that are gone.
func (b *blindSpots) add(spot blindSpot, particles int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.spots == nil || len(b.spots) > 4*particles+sightLimit {
		b.spots = map[blindSpot]bool{}
	}
	b.spots[spot] = true
}

// exit returns the waypoint of a layer from which to bridge to a target, or
// none. Walls may hide the target's centre, if they leave its rim in sight.
func (p *profile) exit(layer int, target Vec, radius float64) int32 {
	if node := p.inSight(layer, target); node != none {
		return node
	}
	node := p.nearestIn(layer, target)
	if node == none {
		return none
	}
	at := p.e.world.graph.Points[node]
	if !p.e.sees(target.Lerp(at, min(radius/target.Dist(at), 1)), node) {
		return none
	}
	return node
}

// nearest returns the nearest usable waypoint of any layer, walls or not, or none.
func (p *profile) nearest(at Vec) int32 { return p.bestOfLayers(at, p.nearestIn) }

// entry returns the nearest usable waypoint that can be walked to, or none.
func (p *profile) entry(at Vec) int32 { return p.bestOfLayers(at, p.inSight) }

func (p *profile) bestOfLayers(at Vec, find func(layer int, at Vec) int32) int32 {
	best, points := int32(none), p.e.world.graph.Points
	for layer := range p.inLayer {
		if node := find(layer, at); node != none && (best == none || points[node].Dist(at) < points[best].Dist(at)) {
			best = node
		}
	}
	return best
}
