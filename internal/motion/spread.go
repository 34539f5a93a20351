package motion

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// The spread's reach, in multiples of itself.
const (
	spreadEase = 2 // a corner is rounded over about this distance
	spreadFade = 4 // it fades over this distance before the target
)

// easeSpread moves a particle's sideways shift on, after it has covered a distance.
func (mo *Motion) easeSpread(row int, covered float32) {
	b, c, spread := &mo.bodies.Rows[row], &mo.particles.Cursors.Rows[row], float32(mo.settings.Spread)
	if c.Phase == particle.AtEnd {
		b.side = soa.Point{}
		return
	}
	if covered == 0 {
		return
	}
	fade := float32(spreadFade * spread)
	remaining := fade
	if b.unfaded -= covered; b.unfaded <= 0 || b.epoch != mo.guides[c.Field].Epoch {
		remaining = float32(mo.Remaining(row, b.path))
		// It measures again after half the way, because the distances that it counts off are
		// chords, and shorter than the path.
		b.unfaded, b.epoch = (remaining-fade)/2, mo.guides[c.Field].Epoch
	}
	if remaining < fade {
		b.side = b.side.Scale(remaining / (remaining + covered))
	}
	share := covered / (covered + float32(spreadEase*spread))
	normal := mo.edgeNormal(row, b.path)
	b.side = b.side.Add(mo.fullSpread(row, remaining, normal).Sub(b.side).Scale(share))
	if normal != (soa.Point{}) {
		b.side = b.side.Sub(normal.Scale(b.side.Dot(normal))) // the surface has turned under it
	}
}

// fullSpread returns the shift that a particle would have on a long straight. It lies across
// the normal of a surface, and across the up axis if that is zero.
func (mo *Motion) fullSpread(row int, remaining float32, normal soa.Point) soa.Point {
	heading := mo.particles.Legs.Stride.At(row)
	across := soa.Point{X: -heading.Y, Y: heading.X}
	if mo.world.Up == geom.YUp {
		across = soa.Point{X: heading.Z, Z: -heading.X}
	}
	if normal != (soa.Point{}) {
		across = geom.Narrow(geom.Widen(normal).Cross(geom.Widen(heading)))
	}
	length := geom.Length(across)
	if length == 0 {
		return soa.Point{}
	}
	width := min(float32(mo.settings.Spread), remaining/spreadFade)
	return across.Scale(width * float32(mo.particles.SignedDraw(row, particle.ForSpread)) / length)
}

// beginSpread shifts a particle that was snapped to its path. One that walks eases out.
func (m *mover) beginSpread() {
	if m.settings.Spread == 0 || m.placement() != SnapToPath || m.steered {
		return
	}
	b := &m.bodies.Rows[m.row]
	b.side = m.fullSpread(m.row, float32(m.Remaining(m.row, b.path)), m.edgeNormal(m.row, b.path))
	b.shown = b.path.Add(b.side)
	m.particles.Legs.Position.Set(m.row, b.shown)
}
