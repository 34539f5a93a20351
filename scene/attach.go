package scene

import (
	"slices"

	"github.com/throng-sim/throng"
)

// loadAttach has routes attach to edges if the key says so or, without it, if the scene has a
// street file and nothing that rules that out. The graphs and the goals must be loaded.
func (l *loader) loadAttach() {
	v, s := l.root.Table("path").Key("attach"), &l.Settings
	if v.Given() {
		s.Path.Attach = throng.Attachment(v.Choice("waypoint", "edge"))
		l.check(v)
		return
	}
	streets := slices.ContainsFunc(l.graphs, func(g *graphSource) bool { return g.edges.streets != nil })
	ruledOut := slices.ContainsFunc(l.Goals, func(g throng.Goal) bool {
		return g.Mode == throng.ModeCourse || g.Mode == throng.ModeFlee || len(g.Lines) > 0
	})
	if !streets || ruledOut || l.hasFloor() || slices.ContainsFunc(l.Graphs, func(g throng.Graph) bool { return g.Carry || g.Surface }) {
		return
	}
	if s.Path.Attach = throng.AttachToEdge; s.Validate() != nil {
		s.Path.Attach = throng.AttachToWaypoint
	}
}
