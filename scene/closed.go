package scene

import (
	"maps"
	"slices"
)

// Closed returns the waypoints and the edges of a graph that the scene's changes
// have left closed so far, by id and in order. An edge has its lower id first.
func (r *Run) Closed(graph int) (waypoints []int64, edges [][2]int64) {
	if graph < 0 || graph >= len(r.scene.graphs) {
		return nil, nil
	}
	doors := r.scene.graphs[graph].doors
	shut := map[[2]int64]bool{} // a waypoint is the pair of its id with itself
	for _, frame := range slices.Sorted(maps.Keys(doors)) {
		if frame >= r.changed {
			break
		}
		for _, d := range doors[frame] {
			for _, id := range d.waypoints {
				shut[[2]int64{id, id}] = !d.open
			}
			for _, ends := range d.edges {
				shut[[2]int64{min(ends[0], ends[1]), max(ends[0], ends[1])}] = !d.open
			}
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(shut), func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) }) {
		switch {
		case !shut[pair]:
		case pair[0] == pair[1]:
			waypoints = append(waypoints, pair[0])
		default:
			edges = append(edges, pair)
		}
	}
	return waypoints, edges
}
