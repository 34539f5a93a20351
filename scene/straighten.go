package scene

import (
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
)

// loadStraighten reads whether paths are straightened. On floors they are, unless the scene
// uses something that needs paths to keep to their edges.
func (l *loader) loadStraighten() {
	v, path := l.root.Table("path").Key("straighten"), &l.Settings.Path
	races := slices.ContainsFunc(l.root.Tables("target"), func(t document.Value) bool {
		return t.On() && strings.EqualFold(t.Key("mode").Text(""), "course")
	})
	path.Straighten = true
	path.Straighten = v.Bool(l.hasFloor() && !races && l.Settings.Validate() == nil)
	if l.check(v); path.Straighten && races {
		v.Fail(`straighten cannot go with mode "course", whose gates lie on edges; turn one of them off`)
	}
}

// checkStraighten warns if there is nothing to say where the ground ends.
func (l *loader) checkStraighten() {
	if hasFaces := slices.ContainsFunc(l.Graphs, func(g throng.Graph) bool { return len(g.Faces) > 0 }); l.Settings.Path.Straighten && !l.hasFloor() && len(l.Walls) == 0 && !hasFaces {
		l.warn(l.root.Table("path").Key("straighten"), "straighten has no effect without walls or faces; use a floor, a grid map or a mesh with surface = true, or give walls in [path] or [avoidance]")
	}
}
