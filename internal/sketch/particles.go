package sketch

import (
	"math"

	"github.com/throng-sim/throng"
)

// A Particle is a dot, or with avoidance a disc.
type Particle struct {
	At     Point
	Radius float32
	Status throng.Status
	Row    int32
	ID     int64
}

// AppendParticles appends all particles to dst, or a sample of about most.
func AppendParticles(dst []Particle, e *throng.Engine, space Space, most int) []Particle {
	positions, cutoff := e.Positions(), lotCutoff(most, e.Len())
	discs := e.Settings().Avoidance != nil
	for row, id := range e.IDs() {
		if lot(id) > cutoff {
			continue
		}
		// A handle that was just taken from a row is not stale, so neither call fails.
		handle := e.Handle(row)
		p := Particle{At: space.Point(positions.At(row)), Row: int32(row), ID: id}
		p.Status, _ = e.Status(handle)
		if discs {
			radius, _ := e.Radius(handle)
			p.Radius = float32(radius)
		}
		dst = append(dst, p)
	}
	return dst
}

// lot is a particle's place in the draw for a sample. It depends on the id
// alone, so a sample does not flicker when rows change.
func lot(id int64) uint32 {
	const golden = 0x9e3779b97f4a7c15
	mixed := uint64(id) * golden
	return uint32((mixed ^ mixed>>32) * golden >> 32)
}

// lotCutoff returns the highest lot in a sample of about want from count.
func lotCutoff(want, count int) uint32 {
	if want >= count {
		return math.MaxUint32
	}
	return uint32(uint64(want) << 32 / uint64(count))
}
