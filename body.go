package throng

import (
	"math"

	"github.com/throng-sim/throng/soa"
)

// A body is a particle that is not always on its path point: it trails, is
// spread sideways, or is never moved.
type body struct {
	path  soa.Point
	gap   soa.Point // from the path point, by trailing or a push
	side  soa.Point // from there, by the spread
	shown soa.Point
	moved soa.Point // in the last step

	unfaded float32 // the distance that is known to come before the spread fades
	epoch   uint32  // of its plan, when that was measured
}

// A trail holds one step's constants for trailing.
type trail struct {
	keep    float32 // the share of a gap that is left after the step
	landing float32 // a gap that counts as closed, squared
}

func (e *Engine) attachBodies() {
	if e.body.Attached() {
		return
	}
	bodies := make([]body, e.store.Len())
	for row := range bodies {
		path, shown := e.pathPoint(row), e.legs.Position.At(row)
		bodies[row] = body{path: path, gap: shown.Sub(path), shown: shown}
	}
	e.body.Attach(&e.store)
	copy(e.body.Rows, bodies)
}

func (e *Engine) trails() bool {
	return e.settings.Travel.VelocityBlend < 100 && e.settings.Path.MoveToPath != StayOffPath && !e.avoiding()
}

func (e *Engine) trailing() trail {
	if !e.trails() {
		return trail{landing: math.MaxFloat32}
	}
	landing := 1e-3
	if len(e.world.layers) > 0 {
		landing *= e.world.meanEdge()
	}
	keep := math.Pow(1-e.settings.Travel.VelocityBlend/100, 30*(e.clock.end-e.clock.start))
	return trail{keep: float32(keep), landing: float32(landing * landing)}
}

// carryBodies turns the path points that the step has written into positions.
func (e *Engine) carryBodies(w *worker, lo, hi int) {
	off, spreads := e.settings.Path.MoveToPath == StayOffPath, e.settings.Path.Spread > 0
	tracks := e.race != nil && e.trails()
	for row := lo; row < hi; row++ {
		b, c, path := &e.body.Rows[row], &e.cursor.Rows[row], e.legs.Position.At(row)
		if off {
			b.path, b.gap = path, b.shown.Sub(path)
			e.legs.Position.Set(row, b.shown)
			continue
		}
		was, advance := b.path.Add(b.gap), path.Sub(b.path)
		b.path, b.gap = path, b.gap.Sub(advance).Scale(e.trail.keep)
		landed := c.rate == 0 && b.gap.Dot(b.gap) < e.trail.landing
		if landed {
			b.gap = soa.Point{}
		}
		if tracks && c.phase != unplaced && c.flags&early == 0 {
			e.trackTrailer(w, row, was, path.Add(b.gap))
			if e.goalOf(row).mode == ModeCourse {
				e.catchUp(w, row, was, path.Add(b.gap), landed && c.phase == atEnd)
			}
		}
		if landed && c.phase == atEnd && c.flags&^stored == 0 {
			c.flags |= arrived
			e.arrive(w, row, e.target.Rows[row], e.clock.end)
		}
		if !spreads {
			b.side = soa.Point{}
		} else if c.phase != unplaced && c.flags&noPath == 0 {
			e.easeSpread(row, lengthOf(advance))
		}
		shown := path.Add(b.gap).Add(b.side)
		b.shown, b.moved = shown, shown.Sub(b.shown)
		e.legs.Position.Set(row, shown)
	}
}
