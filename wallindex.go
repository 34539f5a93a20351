package throng

import (
	"cmp"
	"context"
	"slices"

	"github.com/throng-sim/throng/internal/metric"
	"github.com/throng-sim/throng/internal/world"
)

// A wallRule is all that the walls' index takes from the settings. The height is 0
// without avoidance.
type wallRule struct {
	up             Axis
	height, radius float64
	straighten     bool
}

func (s Settings) wallRule() wallRule {
	if avoidance := s.avoidance(); avoidance != nil {
		return wallRule{s.Up, avoidance.Height, avoidance.Radius, s.Path.Straighten}
	}
	return wallRule{up: s.Up, straighten: s.Path.Straighten}
}

func (e *Engine) wallsCount() bool {
	return e.settings.avoidance() != nil || e.settings.Path.Straighten || e.world.HasFloor()
}

// fitWalls indexes the walls, and bars the edges that run through one. As for a door, that
// is done at once, so that whatever is read before the next update knows of them.
func (e *Engine) fitWalls() {
	var walls []world.Wall
	rule, hadWalls := e.settings.wallRule(), e.world.WallIndex() != nil
	if e.wallsCount() {
		walls = e.world.AppendRims(worldWalls(e.walls))
	}
	// This cannot fail: the walls and their height have been checked, and the context never ends.
	walled, moved, _ := e.world.IndexWalls(context.Background(), e.pool, walls, cmp.Or(rule.height, e.world.Headroom()), rule.radius)
	e.metric.Straightens = rule.straighten
	if hadWalls || len(walls) > 0 {
		e.invalidate(change{metric: e.metric.SetWalled(walled, e.ownRadii.with(rule.radius)), pathPoints: moved})
	}
}

// A wallEdit is the walls that one call has added and removed.
type wallEdit struct{ add, remove []Wall }

// arcsPerWall is about how many arcs are tested for each wall of an edit. It decides when
// testing them all afresh, on all workers, is quicker.
const arcsPerWall = 256

// statesPerArc is how many states a search settles in the time that testing one arc takes.
const statesPerArc = 2

// editWalls follows an edit in time proportional to it, and charges that to the budget.
func (e *Engine) editWalls(edit *wallEdit) {
	rule := e.settings.wallRule()
	if !e.wallsCount() {
		return
	}
	add, remove := worldWalls(edit.add), worldWalls(edit.remove)
	large := (len(add)+len(remove))*arcsPerWall > max(len(e.world.Graph.Head), 16*arcsPerWall)
	// A straightened path may pass anywhere, so nothing about it is local.
	if large || rule.straighten || e.world.WallIndex() == nil || len(e.walls) == 0 || e.metric.Resizes(add, remove) {
		e.fitWalls()
		return
	}
	// This cannot fail: the added walls have been checked, and the removed ones were in the list.
	arcs, walled, _ := e.world.EditWalls(add, remove)
	c := change{metric: e.metric.SetSomeWalled(arcs, walled)}
	for _, wall := range slices.Concat(add, remove) {
		c.metric |= e.metric.NoteWall(wall, cmp.Or(rule.height, e.world.Headroom()))
	}
	e.backlog.charged += statesPerArc * len(arcs)
	e.invalidate(c)
}

func worldWalls(walls []Wall) []world.Wall {
	converted := make([]world.Wall, len(walls))
	for i, wall := range walls {
		converted[i] = wall
	}
	return converted
}

// A radiusRange holds the least and the greatest radius that particles have been given.
// It is zero while none has one of its own.
type radiusRange struct{ least, most float32 }

// widen takes in more radii, and reports whether the range has grown.
func (r *radiusRange) widen(radii []float64) bool {
	old := *r
	for _, radius := range radii {
		if own := float32(radius); own > 0 {
			r.least, r.most = min(cmp.Or(r.least, own), own), max(r.most, own)
		}
	}
	return *r != old
}

// with adds the common radius, which is 0 without avoidance: particles then have no size.
func (r radiusRange) with(common float64) metric.Radii {
	if radius := float32(common); radius > 0 {
		return metric.Radii{Common: radius, Least: min(cmp.Or(r.least, radius), radius), Most: max(r.most, radius)}
	}
	return metric.Radii{}
}
