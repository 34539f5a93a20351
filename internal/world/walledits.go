package world

import (
	"math"
	"slices"
)

// EditWalls adds and removes walls among those in force, of which there must be some. It returns
// the arcs near them, and whether each now runs through a wall.
func (w *World) EditWalls(add, remove []Wall) (arcs []int32, walled []bool, err error) {
	index, err := w.wallIndex.Edit(w.groundWalls(add), w.groundWalls(remove))
	if err != nil {
		return nil, nil, err
	}
	w.wallIndex = index
	for i, l := range w.Layers {
		var nodes []int32
		for _, wall := range slices.Concat(add, remove) {
			nodes = w.nodesNear(nodes, l, wall)
		}
		slices.Sort(nodes)
		for _, node := range slices.Compact(nodes) {
			node += w.First[i]
			for arc := w.Graph.First[node]; arc < w.Graph.First[node+1]; arc++ {
				arcs, walled = append(arcs, arc), append(walled, w.runsThroughWall(index, arc))
			}
		}
	}
	return arcs, walled, nil
}

// nodesNear appends the nodes of a layer that an edge through a wall could end at. It covers
// the wall with a chain of spheres, so that a long diagonal costs only its length.
func (w *World) nodesNear(nodes []int32, l *Layer, wall Wall) []int32 {
	const maxSpheres = 1 << 12
	length := wall[0].Dist(wall[1])
	reach := l.LongestEdge() + w.wallHeight + float64(1e-5*(w.Extent+length)) // the last covers rounding
	spheres := min(math.Floor(length/reach)+1, maxSpheres)
	for i := range int(spheres) {
		nodes = l.Grid.Within(nodes, wall[0].Lerp(wall[1], (float64(i)+0.5)/spheres), reach+length/spheres/2)
	}
	return nodes
}
