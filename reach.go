package throng

import (
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/solver"
)

// A reach is what a squad can get to from one strongly connected component.
type reach struct {
	squad      *squad
	generation int
	component  int32
	layer      int
	all        *solver.Components

	reachable    func() []int32 // components, in rising order
	targets      func() []int32 // rows
	nearestToAny func() nearMiss
}

// A nearMiss is the reachable waypoint that is nearest a target.
type nearMiss struct {
	node, target int32
	distance     float64
}

var noMiss = nearMiss{node: none, distance: math.Inf(1)}

// reaches is a squad's cache, which workers fill as they need it.
type reaches struct {
	mutex       sync.Mutex
	generation  int
	byComponent map[int32]*reach
}

func (r *reaches) forget() {
	r.generation++
	clear(r.byComponent)
}

func (w *worker) reachFrom(s *squad, node int32) *reach {
	all := s.profile.components()
	component := all.Of(node)
	if r := w.reach; r != nil && r.squad == s && r.component == component && r.generation == s.reaches.generation {
		return r
	}
	s.reaches.mutex.Lock()
	defer s.reaches.mutex.Unlock()
	if w.reach = s.reaches.byComponent[component]; w.reach != nil {
		return w.reach
	}
	r := &reach{squad: s, generation: s.reaches.generation, component: component, layer: s.profile.e.world.layerOf(node), all: all}
	r.reachable = sync.OnceValue(func() []int32 { return slices.Sorted(slices.Values(all.Reach(nil, component))) })
	r.targets = sync.OnceValue(r.findTargets)
	r.nearestToAny = sync.OnceValue(r.findNearest)
	if s.reaches.byComponent == nil {
		s.reaches.byComponent = map[int32]*reach{}
	}
	s.reaches.byComponent[component], w.reach = r, r
	return r
}

func (r *reach) has(node int32) bool {
	if node == none {
		return false
	}
	if r.all.Of(node) == r.component {
		return true
	}
	_, found := slices.BinarySearch(r.reachable(), r.all.Of(node))
	return found
}

func (r *reach) findTargets() (rows []int32) {
	for row, exit := range r.squad.exits[r.layer] {
		if r.has(exit) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func (r *reach) findNearest() nearMiss {
	best := noMiss
	for _, t := range r.squad.goal.targets {
		if near := r.nearestTo(t.at); near.distance < best.distance {
			best, best.target = near, t.key
		}
	}
	return best
}

// smallReach is how many waypoints are quicker to try one by one than to look
// for through the grid, past all that cannot be reached.
const smallReach = 2048

func (r *reach) nearestTo(at Vec) nearMiss {
	w := r.squad.profile.e.world
	best, tried := noMiss, 0
	for _, component := range r.reachable() {
		nodes := r.all.Nodes(component)
		if tried += len(nodes); tried > smallReach {
			node := r.squad.profile.nearestWhere(r.layer, at, r.has)
			return nearMiss{node: node, distance: w.graph.Points[node].Dist(at)}
		}
		for _, node := range nodes {
			d := w.graph.Points[node].Dist(at)
			if d < best.distance || d == best.distance && w.row(node) < w.row(best.node) {
				best = nearMiss{node: node, distance: d}
			}
		}
	}
	return best
}
