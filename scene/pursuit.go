package scene

import (
	"slices"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/document"
)

// loadPursuit reads the keys of a goal that follows particles or flees.
func (l *loader) loadPursuit(g *throng.Goal, t document.Value) {
	follow, safe := t.Key("follow"), t.Key("safe_distance")
	switch g.SafeDistance = safe.Number(0); {
	case g.Mode == throng.ModeFlee && !safe.Given():
		t.Key("mode").Fail(`mode "flee" needs a safe_distance; add one, such as safe_distance = 20`)
	case g.Mode == throng.ModeFlee && g.SafeDistance <= 0:
		safe.Want("a distance above 0")
	case g.Mode != throng.ModeFlee && safe.Given():
		l.warn(safe, `safe_distance is not used, since the mode is not "flee"`)
	}
	if !follow.Given() {
		return
	}
	for _, key := range []string{"file", "points", "position", "lines", "change"} {
		if t.Key(key).Given() {
			t.Key(key).Fail("%s cannot go with follow, whose particles are the targets; remove one of them", key)
		}
	}
	if follow.IsList() {
		g.Follow = ids(l.Labels.particles, follow)
	} else {
		g.Follow = []int64{idIn(l.Labels.particles, follow)}
	}
}

// checkFollowed warns of a followed particle that the scene does not have at its start.
func (l *loader) checkFollowed() {
	count := max(len(l.Particles.Positions), l.Scatter.Count)
	for i, t := range l.root.Tables("target") {
		for _, id := range l.Goals[i].Follow {
			if len(l.Particles.IDs) > 0 && !slices.Contains(l.Particles.IDs, id) || len(l.Particles.IDs) == 0 && id >= int64(count) {
				l.warn(t.Key("follow"), "there is no particle %s to follow; give the id of one", l.Labels.Text(id))
			}
		}
	}
}
