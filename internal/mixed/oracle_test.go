package mixed

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
)

// An oracle knows by brute force what may be used in a scene, and what it costs.
// It takes from the engine only which waypoints the radius joins.
type oracle struct {
	scene
	nodes  []node
	arcs   []arc
	out    [][]int // the arcs that leave each node
	tables map[tableKey][]float64
}

type node struct {
	graph   int
	id      int64
	at      vec
	tag     int
	penalty float64
	closed  bool
	allowed [kinds]bool
}

// An arc is an edge in one direction, and arc a^1 is the other, even on a one-way edge.
type arc struct {
	from, to          int
	wrongWay, blocked bool // blocked by a closed edge or a wall
}

const none = -1

var unreachable = math.Inf(1)

// truth returns the oracle of the scene as it is now.
func (t *trial) truth() *oracle {
	if t.oracle != nil {
		return t.oracle
	}
	o := &oracle{scene: t.scene, tables: map[tableKey][]float64{}}
	for index, built := range t.engine.Graphs() {
		g, first := t.graphs[index], len(o.nodes)
		for row, at := range g.Points {
			n := node{graph: index, id: g.IDs[row], at: at, tag: int(g.Channels["tag"][row]), penalty: g.Channels["penalty"][row]}
			n.closed = slices.Contains(t.closed, door{index, n.id, n.id})
			for k, kind := range t.settings.Kinds {
				n.allowed[k] = kind.Graphs.Has(index) && kind.TraversableTags>>n.tag&1 != 0 &&
					(kind.Provider == nil || !t.toll.forbidden || t.toll.id != n.id)
			}
			o.nodes, o.out = append(o.nodes, n), append(o.out, nil)
		}
		for link := range built.Links() {
			a, b := first+link.From, first+link.To
			blocked := slices.Contains(t.closed, o.door(a, b)) || !o.sees(o.nodes[a].at, o.nodes[b].at)
			o.out[a], o.out[b] = append(o.out[a], len(o.arcs)), append(o.out[b], len(o.arcs)+1)
			o.arcs = append(o.arcs, arc{a, b, false, blocked}, arc{b, a, link.OneWay, blocked})
		}
	}
	t.oracle = o
	return o
}

func (o *oracle) door(a, b int) door {
	return door{o.nodes[a].graph, min(o.nodes[a].id, o.nodes[b].id), max(o.nodes[a].id, o.nodes[b].id)}
}

// node returns the node of a waypoint, or none.
func (o *oracle) node(graph int, id int64) int {
	for i := range o.nodes {
		if n := &o.nodes[i]; n.id == id && n.graph == graph {
			return i
		}
	}
	return none
}

// arc returns the arc between two nodes, or none.
func (o *oracle) arc(from, to int) int {
	if from != none {
		for _, a := range o.out[from] {
			if o.arcs[a].to == to {
				return a
			}
		}
	}
	return none
}

func (o *oracle) usable(kind, node int) bool {
	return node != none && o.nodes[node].allowed[kind] && !o.nodes[node].closed
}

// open reports whether a kind may travel an arc to its end. A closed waypoint may be left.
func (o *oracle) open(kind, a int) bool {
	return a != none && !o.arcs[a].wrongWay && !o.arcs[a].blocked && o.nodes[o.arcs[a].from].allowed[kind] && o.usable(kind, o.arcs[a].to)
}

// sees reports whether no wall that counts stands between two points.
func (o *oracle) sees(a, b vec) bool {
	return !o.avoiding() && !o.settings.Path.Straighten || !slices.ContainsFunc(o.walls, func(w throng.Wall) bool { return crosses(w, throng.Wall{a, b}) })
}

// nearest returns the nearest usable node of a graph, or of any if graph is none.
func (o *oracle) nearest(kind, graph int, at vec, inSight bool) int {
	best, least := none, unreachable
	for i := range o.nodes {
		n := &o.nodes[i]
		if d := n.at.Sub(at).Dot(n.at.Sub(at)); d < least && o.usable(kind, i) && (graph == none || n.graph == graph) && (!inSight || o.sees(at, n.at)) {
			best, least = i, d
		}
	}
	return best
}

// exit returns the node of a graph from which a bridge leads to a target, or none.
func (o *oracle) exit(kind, graph int, target vec, radius float64) int {
	if exit := o.nearest(kind, graph, target, true); exit != none {
		return exit
	}
	if exit := o.nearest(kind, graph, target, false); exit != none {
		at := o.nodes[exit].at
		if o.sees(target.Lerp(at, min(radius/target.Dist(at), 1)), at) {
			return exit
		}
	}
	return none
}

// weight returns the cost of an arc after another, which may be none.
func (o *oracle) weight(kind, before, a int) float64 {
	from, to, k := &o.nodes[o.arcs[a].from], &o.nodes[o.arcs[a].to], &o.settings.Kinds[kind]
	length := from.at.Dist(to.at)
	weight := length * o.multiplier(kind, a)
	if o.settings.Cost.PenaltyChannel != "" {
		weight += to.penalty
	}
	weight += o.penalties[door{to.graph, to.id, to.id}]
	if k.Provider != nil && to.id == o.toll.id {
		weight += o.toll.cost
	}
	if turn := o.settings.Cost.Turn; turn != nil && before != none {
		weight += turn.Weight * degrees(o.nodes[o.arcs[before].from].at, from.at, to.at) / 180 * length
	}
	return weight
}

// multiplier returns what a kind pays for each unit of an arc's length.
func (o *oracle) multiplier(kind, a int) float64 {
	byTag := o.settings.Kinds[kind].TagCostMultipliers
	if byTag == nil {
		return 1
	}
	return (byTag[o.nodes[o.arcs[a].from].tag] + byTag[o.nodes[o.arcs[a].to].tag]) / 2
}

type tableKey struct{ kind, exit int }

// cost returns the least cost to an exit from a node that was reached by an arc, which may be none.
func (o *oracle) cost(kind, from, by, exit int) float64 {
	if exit == none || from == none {
		return unreachable
	}
	after, known := o.tables[tableKey{kind, exit}]
	onward := func(from, by int) float64 {
		if from == exit {
			return 0
		}
		least := unreachable
		for _, a := range o.out[from] {
			if after[a] < least && o.open(kind, a) {
				least = min(least, o.weight(kind, by, a)+after[a])
			}
		}
		return least
	}
	if !known {
		// This is the Bellman-Ford algorithm, with the cost after each arc as a state.
		after = slices.Repeat([]float64{unreachable}, len(o.arcs))
		for changed := true; changed; {
			changed = false
			for a := range o.arcs {
				if cost := onward(o.arcs[a].to, a); cost < after[a] {
					after[a], changed = cost, true
				}
			}
		}
		o.tables[tableKey{kind, exit}] = after
	}
	return onward(from, by)
}

// within reports whether a walk of some length along edges that are not blocked,
// in either direction, leads from one node to any of some others.
func (o *oracle) within(kind, from int, others []int, length float64) bool {
	left := slices.Repeat([]float64{-1}, len(o.nodes))
	left[from] = length
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if slices.Contains(others, at) {
			return true
		}
		for _, a := range o.out[at] {
			to := o.arcs[a].to
			if rest := left[at] - o.nodes[at].at.Dist(o.nodes[to].at); rest >= 0 && rest > left[to] && !o.arcs[a].blocked && o.usable(kind, to) {
				left[to], queue = rest, append(queue, to)
			}
		}
	}
	return false
}
