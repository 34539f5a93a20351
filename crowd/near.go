package crowd

import "slices"

// AppendNear appends the walls that are less than reach from a point along the
// ground, and on its floor. Each comes once, in an order that depends only on the walls.
func (w *Walls) AppendNear(walls []Wall, p Point, reach float32) []Wall {
	if w == nil {
		return walls
	}
	var room [32]*piece
	first, centre, bounds := len(walls), p.wide(), emptyRect.with(p.ground()).grown(reach)
	for _, found := range w.root.within(&bounds, room[:0]) {
		part, ok := segment{found.wall.A.wide(), found.wall.B.wide()}.onFloor(centre.Z, float64(w.height))
		if ok && groundSquare(centre, part.nearest(centre)) < float64(reach)*float64(reach) {
			walls = append(walls, found.wall)
		}
	}
	slices.SortFunc(walls[first:], compareWalls)
	return walls[:first+len(slices.Compact(walls[first:]))]
}

func compareWalls(a, b Wall) int {
	if order := comparePoints(a.A, b.A); order != 0 {
		return order
	}
	return comparePoints(a.B, b.B)
}
