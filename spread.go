package throng

import "github.com/throng-sim/throng/soa"

// The spread's reach, in multiples of itself.
const (
	spreadEase = 2 // a corner is rounded over about this distance
	spreadFade = 4 // it fades over this distance before the target
)

// easeSpread moves a particle's sideways shift on, after it has covered a distance.
func (e *Engine) easeSpread(row int, covered float32) {
	b, c, spread := &e.body.Rows[row], &e.cursor.Rows[row], float32(e.settings.Path.Spread)
	if c.phase == atEnd {
		b.side = soa.Point{}
		return
	}
	if covered == 0 {
		return
	}
	fade := float32(spreadFade * spread)
	remaining := fade
	if b.unfaded -= covered; b.unfaded <= 0 || b.epoch != e.plans[c.plan].epoch {
		remaining = float32(e.remaining(row, b.path))
		// Half, since a step's chord is shorter than its path.
		b.unfaded, b.epoch = (remaining-fade)/2, e.plans[c.plan].epoch
	}
	if remaining < fade {
		b.side = b.side.Scale(remaining / (remaining + covered))
	}
	share := covered / (covered + float32(spreadEase*spread))
	b.side = b.side.Add(e.fullSpread(row, remaining).Sub(b.side).Scale(share))
}

// fullSpread returns the shift that a particle would have on a long straight.
func (e *Engine) fullSpread(row int, remaining float32) soa.Point {
	heading := e.legs.Stride.At(row)
	across := soa.Point{X: -heading.Y, Y: heading.X}
	if e.settings.Up == YUp {
		across = soa.Point{X: heading.Z, Z: -heading.X}
	}
	length := lengthOf(across)
	if length == 0 {
		return soa.Point{}
	}
	width := min(float32(e.settings.Path.Spread), remaining/spreadFade)
	return across.Scale(width * float32(e.signedDraw(row, forSpread)) / length)
}

// beginSpread shifts a particle that was snapped to its path. One that walks eases out.
func (m *mover) beginSpread() {
	e := m.e
	if e.settings.Path.Spread == 0 || m.placement() != SnapToPath || e.avoiding() {
		return
	}
	b := &e.body.Rows[m.row]
	b.side = e.fullSpread(m.row, float32(e.remaining(m.row, b.path)))
	b.shown = b.path.Add(b.side)
	e.legs.Position.Set(m.row, b.shown)
}
