package throng

import (
	"github.com/throng-sim/throng/floor"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/floorplan"
	"github.com/throng-sim/throng/internal/world"
)

// NewFloorGraph returns the graph of a floor, with waypoints about spacing apart; 0
// picks a spacing. The radius is that of the smallest particle, or 0 without
// avoidance. Set [Path.Straighten] for paths at any angle.
func NewFloorGraph(f *floor.Floor, spacing, radius float64) (Graph, error) {
	if f == nil {
		return Graph{}, fault.Invalid.Errorf("the floor is nil: make one with floor.FromPolygons or floor.FromMesh")
	}
	points, pairs, err := (*floorplan.Floor)(f).Waypoints(spacing, radius)
	if err != nil {
		return Graph{}, fault.Invalid.Wrap(err)
	}
	g := NewGraph(points)
	g.Floor, g.Edges = f, make([]Edge, len(pairs))
	for i, pair := range pairs {
		g.Edges[i] = Edge{From: int64(pair[0]), To: int64(pair[1])}
	}
	return g, nil
}

// Floor returns the floor that the graph lies on, or nil.
func (g BuiltGraph) Floor() *floor.Floor { return (*floor.Floor)(g.layer.Floor) }

// checkFloors refuses floors that were made for another up axis.
func checkFloors(graphs *world.Graphs, up Axis) error {
	for _, l := range graphs.Layers {
		if l.Floor != nil && l.Floor.Options().YUp != (up == YUp) {
			return fault.Invalid.Errorf("the floor of graph %q has another axis up than the settings: make its YUp agree with Up", l.Name)
		}
	}
	return nil
}

var errStraightCourse = fault.Invalid.Errorf(`straighten cannot go with mode "course", whose gates lie on edges: turn one of them off`)

// checkStraighten refuses what needs a path to keep to its edges.
func (s Settings) checkStraighten() error {
	switch {
	case !s.Path.Straighten:
		return nil
	case s.Path.Smooth:
		return fault.Invalid.Errorf("straighten cannot go with smooth, whose curves follow edges: turn one of them off")
	case s.Path.Invert:
		return fault.Invalid.Errorf("straighten cannot go with invert: turn one of them off, or swap the starts and the targets")
	case s.KeepRoutes > 0:
		return fault.Invalid.Errorf("straighten cannot go with keep_routes, which checks routes edge by edge: turn one of them off")
	case s.Cost.Turn != nil:
		return fault.Invalid.Errorf("straighten cannot go with cost.turn, which prices the turns between edges: turn one of them off")
	}
	return nil
}
