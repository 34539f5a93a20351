package throng

import (
	"cmp"

	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/metric"
)

// SetEdgesOpen closes or opens, in both directions, all edges between each pair
// of waypoint ids in a graph.
func (e *Engine) SetEdgesOpen(graph int, open bool, pairs ...[2]int64) error {
	if err := cmp.Or(e.checkOpen(), checkIndexes("graph", len(e.world.Layers), graph)); err != nil {
		return err
	}
	list := make([]metric.Door, len(pairs))
	for i, pair := range pairs {
		list[i] = metric.Door{Graph: e.world.Layers[graph].Name, A: min(pair[0], pair[1]), B: max(pair[0], pair[1])}
		if err := e.checkEdge(graph, pair, e.metric.IsShut(list[i])); err != nil {
			return err
		}
	}
	e.invalidate(change{metric: e.metric.SetDoors(list, open)})
	return nil
}

// SetWaypointsOpen closes or opens waypoints of a graph, given by id. No route
// begins at, ends at or enters a closed one.
func (e *Engine) SetWaypointsOpen(graph int, open bool, ids ...int64) error {
	if err := cmp.Or(e.checkOpen(), checkIndexes("graph", len(e.world.Layers), graph)); err != nil {
		return err
	}
	list := make([]metric.Door, len(ids))
	for i, id := range ids {
		list[i] = metric.Door{Graph: e.world.Layers[graph].Name, A: id, B: id}
		if err := e.checkWaypoint(graph, id, e.metric.IsShut(list[i])); err != nil {
			return err
		}
	}
	e.invalidate(change{metric: e.metric.SetDoors(list, open)})
	return nil
}

// checkEdge refuses a pair of ids that no edge joins. If the engine remembers the edge from an
// earlier graph, the host may still undo what it set there.
func (e *Engine) checkEdge(graph int, pair [2]int64, remembered bool) error {
	if pair[0] == pair[1] || !remembered && len(e.world.ArcsBetween(graph, pair[0], pair[1])) == 0 {
		return fault.NotFound.Errorf("no edge joins waypoints %d and %d in graph %d: give the ids of an edge's ends", pair[0], pair[1], graph)
	}
	return nil
}

// checkWaypoint is checkEdge for one id.
func (e *Engine) checkWaypoint(graph int, id int64, remembered bool) error {
	if !remembered && e.world.Node(graph, id) == none {
		return fault.NotFound.Errorf("graph %d has no waypoint with id %d: give the id of one that it has", graph, id)
	}
	return nil
}
