package viewer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// A pick describes the particle that a page has clicked.
type pick struct {
	Label string `json:"label"`
	// At is nil if the particle does not exist now.
	At *sketch.Point `json:"at"`
	// Facts are pairs of a name and a value.
	Facts [][2]string `json:"facts"`
}

// describe returns a particle's facts, and its path as strokes.
func (v *Viewer) describe(id int64) (p *pick, path []sketch.Stroke) {
	e := v.run.Engine
	p = &pick{Label: v.scene.Labels.Text(id)}
	fact := func(name, format string, args ...any) {
		p.Facts = append(p.Facts, [2]string{name, fmt.Sprintf(format, args...)})
	}
	h := e.Handle(slices.Index(e.IDs(), id)) // Find would make the engine keep an index of ids
	s, err := e.State(h)
	if err != nil {
		fact("status", "not here")
		return p, nil
	}
	p.At = new(v.space.Point(s.Position))
	fact("kind", "%s", v.kindName(s.Kind))
	fact("status", "%s", strings.ReplaceAll(s.Status.String(), "_", " "))
	fact("speed", "%.3g", s.Velocity.Len())
	if len(v.scene.GoalNames) > 1 && s.Goal < len(v.scene.GoalNames) {
		fact("goal", "%s", nameOrIndex(v.scene.GoalNames[s.Goal], s.Goal))
	}
	route, _ := e.Route(h)
	if !route.Found {
		fact("route", "none")
		return p, nil
	}
	if route.Target >= 0 {
		fact("target", "%s", v.scene.Labels.Text(route.Target))
	}
	fact("distance left", "%.4g", route.Length)
	fact("cost left", "%.4g", route.Cost)
	fact("route", "%s", v.listWaypoints(route))
	line, _ := e.AppendPath(nil, h)
	for i := 1; i < min(len(line), mostCorners); i++ {
		path = append(path, sketch.Stroke{From: v.space.Point(line[i-1]), To: v.space.Point(line[i]), Color: pickColor, Opacity: 1, Width: 3})
	}
	return p, path
}

var pickColor = sketch.Color{0xf4, 0xff, 0x7a}

// listWaypoints shortens a long route to its first few waypoints and its last.
func (v *Viewer) listWaypoints(route throng.Route) string {
	const first = 6
	var names []string
	for i, id := range route.Waypoints {
		if i < first || i == len(route.Waypoints)-1 {
			names = append(names, v.scene.Labels.Text(id))
		} else if i == first {
			names = append(names, "…")
		}
	}
	if names == nil {
		return "no more waypoints"
	}
	return strings.Join(names, " ")
}

func (v *Viewer) kindName(kind int) string {
	if kinds := v.scene.Settings.Kinds; kind < len(kinds) {
		return nameOrIndex(kinds[kind].Name, kind)
	}
	return "default"
}

func nameOrIndex(name string, index int) string {
	if name == "" {
		return fmt.Sprint(index)
	}
	return name
}
