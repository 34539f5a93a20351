package viewer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/sketch"
)

// edits returns what the controls have changed, as tables of a scene file, or "".
func (v *Viewer) edits() string {
	var text strings.Builder
	// add writes a table of the keys that differ from the scene as it was loaded.
	add := func(header, comment string, keys ...editedKey) {
		if keys = slices.DeleteFunc(keys, func(k editedKey) bool { return !k.changed }); len(keys) == 0 {
			return
		}
		fmt.Fprintf(&text, "\n%s\n", strings.TrimSuffix(header+" # "+comment, " # "))
		for _, k := range keys {
			_ = toml.NewEncoder(&text).SetTablesInline(true).Encode(map[string]any{k.name: k.value}) // plain values cannot fail
		}
	}
	was, now := &v.loaded, v.scene
	for i, g := range now.Graphs {
		old := was.Graphs[i]
		radius := editedKey{"connect_radius", g.ConnectRadius, g.ConnectRadius != old.ConnectRadius || isAuto(g) != isAuto(old)}
		comment := fmt.Sprintf("%q", g.Name)
		switch {
		case !radius.changed:
		case isAuto(g):
			radius.value = "auto"
		case g.Edges != nil && g.ConnectRadius > 0:
			comment += "; to keep a mesh's or a map's own edges beside a radius, name its file in edges too"
		}
		add("[[graph]]", comment, radius, editedKey{"max_neighbours", g.MaxNeighbours, g.MaxNeighbours != old.MaxNeighbours})
	}
	for i, g := range now.Goals {
		if !slices.Equal(g.Targets, was.Goals[i].Targets) {
			add("[[target]]", fmt.Sprintf("%q, in place of its file, points or position", nameOrIndex(now.GoalNames[i], i)), v.targetKeys(g)...)
		}
	}
	s, old := now.Settings, was.Settings
	add("[path]", "", editedKey{"smooth", s.Path.Smooth, s.Path.Smooth != old.Path.Smooth})
	add("[travel]", "", editedKey{"speed", s.Travel.Speed, s.Travel.Speed != old.Travel.Speed || len(s.Travel.SpeedKeys) != len(old.Travel.SpeedKeys)})
	add("[cost.turn]", "", editedKey{"weight", turnWeight(s), turnWeight(s) != turnWeight(old) && s.Cost.Turn != nil},
		editedKey{"enabled", s.Cost.Turn != nil, (s.Cost.Turn == nil) != (old.Cost.Turn == nil)})
	add("[display]", "", editedKey{"show_paths", v.showPaths, v.showPaths != was.Display.ShowPaths},
		editedKey{"path_color", v.pathColor, v.pathColor != sketch.Flatten(was.Display.PathColor)})
	if text.Len() == 0 {
		return ""
	}
	return "# Put these keys in the scene's own tables.\n" + text.String()
}

type editedKey struct {
	name    string
	value   any
	changed bool
}

func isAuto(g throng.Graph) bool { return g.AutoRadius || g.ConnectRadius == 0 && g.Edges == nil }

func turnWeight(s throng.Settings) float64 {
	if s.Cost.Turn == nil {
		return 0
	}
	return s.Cost.Turn.Weight
}

// targetKeys gives a goal's targets, with the channels that its file may have held.
func (v *Viewer) targetKeys(g throng.Goal) []editedKey {
	points, channels := make([][3]float64, len(g.Targets)), map[string]any{}
	for i, at := range g.Targets {
		if v.scene.Projection != nil {
			at = v.scene.Projection.Degrees(at)
		}
		points[i] = triple(at)
	}
	if g.Radii != nil {
		channels["radius"] = g.Radii
	}
	if g.IDs != nil {
		ids := make([]any, len(g.IDs))
		for i, id := range g.IDs {
			if label, ok := v.scene.Labels.Of(id); ok {
				ids[i] = label
			} else {
				ids[i] = id
			}
		}
		channels["id"] = ids
	}
	return []editedKey{{"points", points, true}, {"channels", channels, len(channels) > 0}}
}
