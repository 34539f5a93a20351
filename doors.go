package throng

import (
	"fmt"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// doors are the closed edges and waypoints. They are kept by name and id, so
// that they stay closed when the graph is rebuilt.
type doors struct {
	shut                map[door]struct{}
	shutArcs, shutNodes []bool // nil until one is closed
	walled              []bool // the arcs that run through a wall; nil without walls
}

// A door is the edges between two waypoints, lower id first, or, where both ids
// are equal, one waypoint.
type door struct {
	graph string
	a, b  int64
}

// SetEdgesOpen closes or opens, in both directions, all edges between each pair
// of waypoint ids in a graph.
func (e *Engine) SetEdgesOpen(graph int, open bool, pairs ...[2]int64) error {
	if err := firstError(e.checkOpen(), checkIndexes("graph", len(e.world.layers), graph)); err != nil {
		return err
	}
	list := make([]door, len(pairs))
	for i, pair := range pairs {
		list[i] = door{e.world.layers[graph].name, min(pair[0], pair[1]), max(pair[0], pair[1])}
		if len(e.world.arcsBetween(graph, pair[0], pair[1])) == 0 && !e.doors.isShut(list[i]) || pair[0] == pair[1] {
			return fmt.Errorf("no edge joins waypoints %d and %d in graph %d: give the ids of an edge's ends", pair[0], pair[1], graph)
		}
	}
	e.setDoors(list, open)
	return nil
}

// SetWaypointsOpen closes or opens waypoints of a graph, given by id. No route
// begins at, ends at or enters a closed one.
func (e *Engine) SetWaypointsOpen(graph int, open bool, ids ...int64) error {
	if err := firstError(e.checkOpen(), checkIndexes("graph", len(e.world.layers), graph)); err != nil {
		return err
	}
	list := make([]door, len(ids))
	for i, id := range ids {
		list[i] = door{e.world.layers[graph].name, id, id}
		if e.world.node(graph, id) == none && !e.doors.isShut(list[i]) {
			return fmt.Errorf("graph %d has no waypoint with id %d: give the id of one that it has", graph, id)
		}
	}
	e.setDoors(list, open)
	return nil
}

func (e *Engine) setDoors(list []door, open bool) {
	if e.doors.shut == nil {
		e.doors.shut = map[door]struct{}{}
	}
	var arcs []int32
	for _, d := range list {
		if e.doors.isShut(d) != open {
			continue
		}
		if delete(e.doors.shut, d); !open {
			e.doors.shut[d] = struct{}{}
		}
		arcs = append(arcs, e.doors.mark(e.world, d, !open)...)
		if d.a == d.b {
			e.outdateSquads()
		}
	}
	for _, p := range e.profiles {
		p.reweigh(slices.Values(arcs))
	}
}

func (d *doors) isShut(one door) bool {
	_, shut := d.shut[one]
	return shut
}

func (d *doors) inUse() bool { return len(d.shut) > 0 || d.walled != nil }

// fit finds the closed doors in a new world.
func (d *doors) fit(w *world) {
	d.shutArcs, d.shutNodes, d.walled = nil, nil, nil
	for one := range d.shut {
		d.mark(w, one, true)
	}
}

// mark records a door's state, and returns the arcs that it bears on.
func (d *doors) mark(w *world, one door, shut bool) (arcs []int32) {
	g, layer := w.graph, w.layerIndex(one.graph)
	if one.a != one.b {
		if d.shutArcs == nil {
			d.shutArcs = make([]bool, len(g.Head))
		}
		arcs = w.arcsBetween(layer, one.a, one.b)
		for _, arc := range arcs {
			d.shutArcs[arc] = shut
		}
		return arcs
	}
	node := w.node(layer, one.a)
	if node == none {
		return nil
	}
	if d.shutNodes == nil {
		d.shutNodes = make([]bool, len(g.Points))
	}
	d.shutNodes[node] = shut
	return g.Twin[g.First[node]:g.First[node+1]]
}

// bar reports whether a door bars an arc. The arcs out of a closed waypoint stay
// open, for whoever is already on them.
func (d *doors) bar(g *spatial.Graph, arc int32) bool {
	return valueOr(d.shutArcs, int(arc), false) || valueOr(d.walled, int(arc), false) ||
		valueOr(d.shutNodes, int(g.Head[arc]), false)
}

// arcsBetween returns the arcs between two waypoint ids, both ways.
func (w *world) arcsBetween(layer int, a, b int64) (arcs []int32) {
	from, to := w.node(layer, a), w.node(layer, b)
	if from == none {
		return nil
	}
	for arc := w.graph.First[from]; arc < w.graph.First[from+1]; arc++ {
		if w.graph.Head[arc] == to {
			arcs = append(arcs, arc, w.graph.Twin[arc])
		}
	}
	return arcs
}
