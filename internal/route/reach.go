package route

import (
	"math"
	"slices"
	"sync"

	"github.com/throng-sim/throng/solver"
	"github.com/throng-sim/throng/spatial"
)

// A Reach is what a group can get to from one strongly connected component. Each of
// its answers is worked out at the first need.
type Reach struct {
	group      *Group
	generation int
	component  int32
	layer      int
	all        *solver.Components

	reachable    func() []int32 // components, in rising order
	targets      func() []int32 // rows of the goal's targets
	nearestToAny func() NearMiss
}

// A NearMiss is the reachable waypoint that is nearest a target, or none.
type NearMiss struct {
	Node, Target int32
	distance     float64
}

var noMiss = NearMiss{Node: none, distance: math.Inf(1)}

// reaches is a group's cache, which workers fill as they need it.
type reaches struct {
	mutex       sync.Mutex
	generation  int
	byComponent map[int32]*Reach
}

func (r *reaches) forget() {
	r.generation++
	clear(r.byComponent)
}

// A ReachCache holds the last Reach that one goroutine looked up, which spares it
// the group's lock.
type ReachCache struct{ last *Reach }

// Reaches reports whether there is a route from one waypoint to an exit, which may be none.
// While the group Hopes, a yes may be wrong.
func (g *Group) Reaches(from, exit int32, cache *ReachCache) bool {
	if exit == none || !g.Profile.Usable(exit) {
		return false
	}
	if g.Hopes() {
		return !g.shutIn(from, exit, false) && !g.shutIn(exit, from, true)
	}
	all := g.Profile.Components()
	return all.Of(from) == all.Of(exit) || g.ReachFrom(from, cache).has(exit)
}

// ReachFrom returns what the group can get to from a waypoint.
func (g *Group) ReachFrom(node int32, cache *ReachCache) *Reach {
	all := g.Profile.Components()
	component := all.Of(node)
	if r := cache.last; r != nil && r.group == g && r.component == component && r.generation == g.reaches.generation {
		return r
	}
	g.reaches.mutex.Lock()
	defer g.reaches.mutex.Unlock()
	if cache.last = g.reaches.byComponent[component]; cache.last != nil {
		return cache.last
	}
	r := &Reach{group: g, generation: g.reaches.generation, component: component, layer: g.router.world.LayerOf(node), all: all}
	r.reachable = sync.OnceValue(func() []int32 { return slices.Sorted(slices.Values(all.Reach(nil, component))) })
	r.targets = sync.OnceValue(r.findTargets)
	r.nearestToAny = sync.OnceValue(r.findNearest)
	if g.reaches.byComponent == nil {
		g.reaches.byComponent = map[int32]*Reach{}
	}
	g.reaches.byComponent[component], cache.last = r, r
	return r
}

func (r *Reach) has(node int32) bool {
	if node == none {
		return false
	}
	if r.all.Of(node) == r.component {
		return true
	}
	_, found := slices.BinarySearch(r.reachable(), r.all.Of(node))
	return found
}

func (r *Reach) findTargets() (rows []int32) {
	for row, exit := range r.group.exits[r.layer] {
		if r.has(exit) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func (r *Reach) findNearest() NearMiss {
	best := noMiss
	for _, t := range r.group.Goal.Targets {
		if near := r.NearestTo(t.At); near.distance < best.distance {
			best, best.Target = near, t.Key
		}
	}
	return best
}

// smallReach is how many waypoints are quicker to try one by one than to look for
// through the grid, past all that cannot be reached.
const smallReach = 2048

// NearestTo returns the reachable waypoint that is nearest a position.
func (r *Reach) NearestTo(at spatial.Vec) NearMiss {
	w := r.group.router.world
	best, tried := noMiss, 0
	for _, component := range r.reachable() {
		nodes := r.all.Nodes(component)
		if tried += len(nodes); tried > smallReach {
			node := r.group.Profile.NearestWhere(r.layer, at, r.has)
			return NearMiss{Node: node, distance: w.Graph.Points[node].Dist(at)}
		}
		for _, node := range nodes {
			d := w.Graph.Points[node].Dist(at)
			if d < best.distance || d == best.distance && w.Row(node) < w.Row(best.Node) {
				best = NearMiss{Node: node, distance: d}
			}
		}
	}
	return best
}

// NearerGround reports whether the disturbed places may hold a waypoint that is nearer to one
// of the goal's targets than a partial route's exit is to the target that it missed.
func (g *Group) NearerGround(exit, missed int32) bool {
	const maxTried = 16 // with more targets, looking again costs less
	t := g.Goal.Target(missed)
	if t == nil || len(g.Goal.Targets) > maxTried {
		return true
	}
	distance := g.router.world.Graph.Points[exit].Dist(t.At)
	return slices.ContainsFunc(g.Goal.Targets, func(other Target) bool { return g.router.metric.Disturbed.Near(other.At, distance) })
}
