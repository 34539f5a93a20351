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
}

// A trail holds one step's constants for trailing.
type trail struct {
	keep    float32 // the share of a gap that is left after the step
	landing float32 // a gap that counts as closed, squared
}

// The spread's reach, in multiples of itself.
const (
	spreadEase = 2 // a corner is rounded over about this distance
	spreadFade = 4 // it fades over this distance before the target
)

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
	return e.settings.Travel.VelocityBlend < 100 && e.settings.Path.MoveToPath != Off && !e.avoiding()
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
	off, spreads := e.settings.Path.MoveToPath == Off, e.settings.Path.Spread > 0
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
			if e.goalOf(row).mode == Course {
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
			e.easeSpread(row, math.Sqrt(float64(advance.Dot(advance))))
		}
		shown := path.Add(b.gap).Add(b.side)
		b.shown, b.moved = shown, shown.Sub(b.shown)
		e.legs.Position.Set(row, shown)
	}
}

// easeSpread moves a particle's sideways shift on, after it has covered a distance.
func (e *Engine) easeSpread(row int, covered float64) {
	b, spread := &e.body.Rows[row], e.settings.Path.Spread
	if e.cursor.Rows[row].phase == atEnd {
		b.side = soa.Point{}
		return
	}
	if covered == 0 {
		return
	}
	remaining := e.remaining(row, b.path)
	if remaining < spreadFade*spread {
		b.side = b.side.Scale(float32(remaining / (remaining + covered)))
	}
	share := covered / (covered + float64(spreadEase*spread))
	b.side = along(b.side, e.fullSpread(row, remaining), share)
}

// fullSpread returns the shift that a particle would have on a long straight.
func (e *Engine) fullSpread(row int, remaining float64) soa.Point {
	spread := e.settings.Path.Spread
	across := e.settings.Up.Vec().Cross(widen(e.legs.Stride.At(row))).Unit()
	return narrow(across.Scale(min(spread, remaining/spreadFade) * e.signedDraw(row, forSpread)))
}

// beginSpread shifts a particle that was snapped to its path. One that walks eases out.
func (m *mover) beginSpread() {
	e := m.e
	if e.settings.Path.Spread == 0 || e.settings.Path.MoveToPath != Snap || e.avoiding() {
		return
	}
	b := &e.body.Rows[m.row]
	b.side = e.fullSpread(m.row, e.remaining(m.row, b.path))
	b.shown = b.path.Add(b.side)
	e.legs.Position.Set(m.row, b.shown)
}
