// Package floor describes walkable ground, from which an engine makes waypoints, edges and walls.
//
// Make a floor with [FromPolygons] for a plan, or [FromMesh] for ramps, stairs and storeys, and
// give it to throng.NewFloorGraph. Package scatter places particles on it.
//
// Pieces of ground that touch or overlap are one floor, whether or not they share vertices.
package floor

import (
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/spatial"
)

// A Vec is a position, in world units.
type Vec = spatial.Vec

// A Polygon is an outline and then its holes. A ring may run either way round,
// and need not repeat its first point.
type Polygon [][]Vec

// Options say how to read a floor's geometry. The zero value suits metres, with z up.
type Options struct {
	// YUp makes y the height, in place of z.
	YUp bool
	// Step is the tallest ledge that can be walked up or down. 0 means 0.15 of the headroom.
	Step float64
	// Headroom is the least height that can be walked under. 0 means 2.
	Headroom float64
}

// A Floor is ground that can be walked on. It never changes, so any number of goroutines
// may use it.
type Floor floorplan.Floor

// FromPolygons returns the floor that the polygons cover together. The rings of
// one polygon may touch, but not cross.
func FromPolygons(polygons []Polygon, o Options) (*Floor, error) {
	rings := make([]floorplan.Polygon, len(polygons))
	for i, p := range polygons {
		rings[i] = floorplan.Polygon(p)
	}
	f, err := floorplan.FromPolygons(rings, floorplan.Options(o))
	return (*Floor)(f), err
}

// FromMesh returns the floor of a mesh. Each face lists three or more rows of
// points, either way round. Faces steeper than 60 degrees, such as walls and the
// risers of stairs, are left out.
func FromMesh(points []Vec, faces [][]int32, o Options) (*Floor, error) {
	f, err := floorplan.FromMesh(points, faces, floorplan.Options(o))
	return (*Floor)(f), err
}

// Under returns the point of the floor that is under p, or at most a step above it. It
// returns false if there is none. It allocates nothing.
func (f *Floor) Under(p Vec) (Vec, bool) { return (*floorplan.Floor)(f).Under(p) }

// Rim returns the segments at which the floor ends. Seen from above, each has
// the floor on its left.
func (f *Floor) Rim() [][2]Vec { return (*floorplan.Floor)(f).Rim() }

// Triangles returns triangles that cover the floor. They overlap where the
// pieces that it was made of do.
func (f *Floor) Triangles() [][3]Vec { return (*floorplan.Floor)(f).Triangles() }
