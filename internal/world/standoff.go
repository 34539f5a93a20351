package world

import (
	"slices"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/clearance"
)

// putBackWaypoints undoes standOff, and reports whether that moves any.
func (w *World) putBackWaypoints() bool {
	moved := w.Points.offWalls
	for _, node := range moved {
		w.Points.All[node].Point = w.Local(w.Graph.Points[node])
	}
	w.Points.offWalls = nil
	return len(moved) > 0
}

// standOff moves the path points of the waypoints that lie on a wall a radius off it, and
// corrects which of their arcs are walled. It reports whether there were any.
func (w *World) standOff(index *crowd.Walls, walled []bool, radius float32) bool {
	g, extent := w.Graph, float32(w.Extent)
	at := func(node int32) crowd.Point { return w.Up.Ground(w.Points.At(node)) }
	// A wall through a waypoint bars an arc into it, unless it hides the waypoint from no neighbour.
	var suspects []int32
	for arc, bars := range walled {
		if bars {
			suspects = append(suspects, g.Head[arc])
		}
	}
	slices.Sort(suspects)
	var neighbours []crowd.Point
	for _, node := range slices.Compact(suspects) {
		if !clearance.OnWall(index, at(node), extent) {
			continue
		}
		neighbours = neighbours[:0]
		for _, head := range g.Head[g.First[node]:g.First[node+1]] {
			neighbours = append(neighbours, at(head))
		}
		p := clearance.StandOff(index, at(node), neighbours, radius, extent)
		w.Points.All[node].Point, w.Points.offWalls = w.Up.Point(p.X, p.Y, p.Height), append(w.Points.offWalls, node)
		for i, neighbour := range neighbours {
			arc := g.First[node] + int32(i)
			walled[arc], walled[g.Twin[arc]] = !index.Clear(p, neighbour, 0), !index.Clear(neighbour, p, 0)
		}
	}
	return len(w.Points.offWalls) > 0
}

// Pinches reports whether any of some walls, which are about to be added and removed, makes a
// gap of less than a width, or has to do with a waypoint that lies on a wall.
func (w *World) Pinches(add, remove []Wall, width float32) bool {
	edited, added := slices.Concat(add, remove), w.groundWalls(add)
	for i, wall := range w.groundWalls(edited) {
		if clearance.Pinches(wall, w.wallIndex, added, width) {
			return true
		}
		for layer, l := range w.Layers {
			for _, node := range w.nodesNear(nil, l, edited[i]) {
				node += w.First[layer]
				_, moved := slices.BinarySearch(w.Points.offWalls, node)
				if moved || clearance.Touches(wall, w.Up.Ground(w.Points.At(node)), float32(w.Extent)) {
					return true
				}
			}
		}
	}
	return false
}
