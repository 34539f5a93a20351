package scene

import (
	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
)

// A door is the waypoints and edges that a change closes, or that it opens.
type door struct {
	table     document.Value
	open      bool
	waypoints []int64
	edges     [][2]int64
}

func (s *graphSource) loadDoors() {
	s.doors = map[int][]door{}
	for _, c := range s.changes {
		for _, verb := range []string{"close", "open"} {
			d := door{c.table, verb == "open", ids(s.options.Labels, c.table.Key(verb)), idPairs(s.options.Labels, c.table.Key(verb+"_edges"))}
			if len(d.waypoints)+len(d.edges) > 0 {
				s.doors[c.frame] = append(s.doors[c.frame], d)
			}
		}
	}
}

func (d door) swing(e *throng.Engine, graph int) error {
	err := e.SetWaypointsOpen(graph, d.open, d.waypoints...)
	if err == nil {
		err = e.SetEdgesOpen(graph, d.open, d.edges...)
	}
	if err != nil {
		return d.table.Errorf("%w", err)
	}
	return nil
}

// checkChange checks the waypoints that a change leaves.
func (s *graphSource) checkChange(c change, waypoints group) error {
	if len(waypoints.Points) == 0 {
		return c.table.Errorf("there are no waypoints after this change; keep at least one")
	}
	_, err := s.waypointChannels(waypoints)
	return err
}

// OpenDoors opens every waypoint and edge that the scene's changes have closed,
// and reports whether there were any.
func (r *Run) OpenDoors() (opened bool) {
	for graph, source := range r.scene.graphs {
		for frame, doors := range source.doors {
			for _, d := range doors {
				if frame < r.changed && !d.open {
					d.open = true
					opened = d.swing(r.Engine, graph) == nil || opened // it may have gone since
				}
			}
		}
	}
	return opened
}
