package world

import (
	"slices"

	"github.com/throng-sim/throng/internal/clearance"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/soa"
	"github.com/throng-sim/throng/spatial"
)

// HasFloor reports whether any graph lies on a floor.
func (g *Graphs) HasFloor() bool {
	return slices.ContainsFunc(g.Layers, func(l *Layer) bool { return l.Floor != nil })
}

// HasSlopes reports whether any graph lies on a floor that is not level.
func (g *Graphs) HasSlopes() bool {
	return slices.ContainsFunc(g.Layers, func(l *Layer) bool { return l.Floor != nil && !l.Floor.Level() })
}

// SameFloors reports whether other graphs lie on the same floors.
func (g *Graphs) SameFloors(other *Graphs) bool {
	return slices.EqualFunc(g.Layers, other.Layers, func(a, b *Layer) bool { return a.Floor == b.Floor })
}

// AppendRims appends the walls round the floors.
func (g *Graphs) AppendRims(walls []Wall) []Wall {
	for _, l := range g.Layers {
		if l.Floor != nil {
			walls = append(walls, l.Floor.Rim()...)
		}
	}
	return walls
}

// Headroom returns how tall walls are where no avoidance says so: the least headroom of
// any floor, or a usual one.
func (g *Graphs) Headroom() (least float64) {
	for _, l := range g.Layers {
		if l.Floor != nil && (least == 0 || l.Floor.Options().Headroom < least) {
			least = l.Floor.Options().Headroom
		}
	}
	if least == 0 {
		return floorplan.DefaultHeadroom
	}
	return least
}

// FloorOf returns the floor that a waypoint is on, or nil.
func (g *Graphs) FloorOf(node int32) *floorplan.Floor { return g.Layers[g.LayerOf(node)].Floor }

// onSameFloor reports whether the floor that a waypoint is on, if any, leads straight to it
// from under a position. Walls alone do not tell, since they do not part two storeys.
func (g *Graphs) onSameFloor(at spatial.Vec, node int32) bool {
	f := g.FloorOf(node)
	return f == nil || f.Level() || f.Joins(at, g.Graph.Points[node])
}

// OnWall reports whether a point lies on a wall, to within rounding.
func (w *World) OnWall(p soa.Point) bool {
	return clearance.OnWall(w.wallIndex, w.Up.Ground(p), float32(w.Extent))
}

// NearestOnLine returns the point of a line that is nearest to a position.
func NearestOnLine(line [2]spatial.Vec, from spatial.Vec) spatial.Vec {
	way := line[1].Sub(line[0])
	return line[0].Add(way.Scale(min(max(from.Sub(line[0]).Dot(way)/way.Dot(way), 0), 1)))
}

// Landing is NearestOnLine for one who walks there. If that is on a wall,
// as a door in an outer wall is, it is moved a hair to the position's side, to be in sight.
func (w *World) Landing(line [2]spatial.Vec, from spatial.Vec) spatial.Vec {
	nearest := NearestOnLine(line, from)
	if !w.OnWall(w.Local(nearest)) {
		return nearest
	}
	across := line[1].Sub(line[0]).Cross(w.Up.Vec()).Unit()
	if across.Dot(from.Sub(nearest)) < 0 {
		across = across.Scale(-1)
	}
	// It moves off the line's ends too, where another wall may meet that one.
	inward := line[0].Lerp(line[1], 0.5).Sub(nearest).Unit()
	return nearest.Add(across.Add(inward).Scale(w.Hair()))
}

// Hair returns a distance that is too small to see, and well above the rounding of positions.
func (g *Graphs) Hair() float64 { return g.Scale() * 0x1p-18 }
