package metric

import (
	"slices"

	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/spatial"
)

// A Region is a rough outline of where some things are: a few spheres that hold them all.
// The zero Region is empty.
type Region struct {
	spheres    []sphere
	everywhere bool
}

type sphere struct {
	centre spatial.Vec
	radius float64
}

// maxSpheres keeps the test of a region cheap. One that needs more counts as everywhere.
const maxSpheres = 32

// Add adds a sphere. It widens one that is there already, if that need not grow beyond a
// radius of grain.
func (r *Region) Add(centre spatial.Vec, radius, grain float64) {
	for i := range r.spheres {
		s := &r.spheres[i]
		if reach := s.centre.Dist(centre) + radius; reach <= max(grain, s.radius) {
			s.radius = max(s.radius, reach)
			return
		}
	}
	if r.everywhere = r.everywhere || len(r.spheres) == maxSpheres; !r.everywhere {
		r.spheres = append(r.spheres, sphere{centre, radius})
	}
}

// Clear empties the region.
func (r *Region) Clear() { r.spheres, r.everywhere = r.spheres[:0], false }

// Empty reports whether nothing has been added.
func (r *Region) Empty() bool { return len(r.spheres) == 0 && !r.everywhere }

// Near reports whether the region may come within a distance of a point.
func (r *Region) Near(at spatial.Vec, distance float64) bool { return r.OnTheWay(at, at, 2*distance) }

// OnTheWay reports whether a path of some length between two points may touch the region.
func (r *Region) OnTheWay(from, to spatial.Vec, length float64) bool {
	const slack = 1.001 // for lengths that were added up in float32
	return r.everywhere || slices.ContainsFunc(r.spheres, func(s sphere) bool {
		return from.Dist(s.centre)+to.Dist(s.centre) <= slack*(length+2*s.radius)
	})
}

// RegionGrain returns the radius up to which things are worth keeping in one sphere.
func (m *Metric) RegionGrain() float64 { return 8 * m.world.MeanEdge() }

// NoteWall records that a wall has come or gone, so that other waypoints may be in sight.
func (m *Metric) NoteWall(wall world.Wall, height float64) Change {
	m.blind.spots = nil
	m.Disturbed.Add(wall[0].Lerp(wall[1], 0.5), wall[0].Dist(wall[1])/2+height, m.RegionGrain())
	return Usable
}
