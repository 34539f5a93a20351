package throng

import (
	"cmp"

	"github.com/throng-sim/throng/internal/metric"
)

// SetEdgePenalties replaces the penalty for going from the first to the second waypoint of
// each pair of ids in a graph. Give a pair both ways round to slow both directions.
//
// A penalty is a cost of 0 or more that every kind pays on top of its own. It stays until it
// is set to 0, even when the graph is rebuilt. The time that the call and the next step take
// is in proportion to what changes.
func (e *Engine) SetEdgePenalties(graph int, pairs [][2]int64, costs []float64) error {
	if err := e.checkPenalties(graph, len(pairs), "edges", costs); err != nil {
		return err
	}
	list := make([]metric.Penalty, len(pairs))
	for i, pair := range pairs {
		list[i] = metric.Penalty{Graph: e.world.Layers[graph].Name, From: pair[0], To: pair[1]}
		if err := e.checkEdge(graph, pair, e.metric.HasPenalty(list[i])); err != nil {
			return err
		}
	}
	e.invalidate(change{metric: e.metric.SetPenalties(list, costs)})
	return nil
}

// SetWaypointPenalties is [Engine.SetEdgePenalties] for entering waypoints, given by id.
func (e *Engine) SetWaypointPenalties(graph int, ids []int64, costs []float64) error {
	if err := e.checkPenalties(graph, len(ids), "waypoints", costs); err != nil {
		return err
	}
	list := make([]metric.Penalty, len(ids))
	for i, id := range ids {
		list[i] = metric.Penalty{Graph: e.world.Layers[graph].Name, From: id, To: id}
		if err := e.checkWaypoint(graph, id, e.metric.HasPenalty(list[i])); err != nil {
			return err
		}
	}
	e.invalidate(change{metric: e.metric.SetPenalties(list, costs)})
	return nil
}

func (e *Engine) checkPenalties(graph, count int, things string, costs []float64) error {
	return cmp.Or(e.checkOpen(), checkIndexes("graph", len(e.world.Layers), graph),
		checkExactLength("penalty", costs, count, things), allInRange("penalty", costs, 0, maxCoordinate))
}
