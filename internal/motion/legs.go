package motion

import (
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/internal/world"
	"github.com/throng-sim/throng/soa"
)

//go:generate go run -C ../../tools/kernels ./motion -out ../../internal/motion/kernels_amd64.s -stubs ../../internal/motion/kernels_stubs_amd64.go -pkg motion

// A turning lays new legs from the ends of the present ones, and writes the positions at a
// reading of the odometer.
type turning struct {
	legs            *soa.Legs
	points          []world.PathPoint
	odometer, limit float32
}

// turning returns the turning for the step under way.
func (mo *Motion) turning() turning {
	p := mo.particles
	return turning{&p.Legs, mo.world.Points.All, float32(p.Clock.To), p.Clock.Limit}
}

// turn takes at most cornerBatch rows, and their cursors as they are after the corner. It
// returns a bit for each leg that it laid. It leaves alone a row whose cursor is not plain
// or leads nowhere, and one whose new leg would be due by the limit.
func (t *turning) turn(kernel soa.Kernel, rows []int32, next []particle.Cursor) (laid uint32) {
	done, laid := t.turnSIMD(kernel, rows, next)
	if done < len(rows) {
		laid |= t.turnGo(rows[done:], next[done:]) << done
	}
	return laid
}

// turnGo is the twin of the SIMD kernel, and takes the rows that do not fill its lanes.
func (t *turning) turnGo(rows []int32, next []particle.Cursor) (laid uint32) {
	var turns [cornerBatch]soa.Turn
	for i := range next {
		if c := &next[i]; c.To != none && c.Plain() {
			turns[i] = soa.Turn{End: t.points[c.To].Point, Rate: c.Rate}
		}
	}
	t.legs.Turn(rows, turns[:len(rows)], t.odometer, t.limit)
	for i := range rows {
		laid |= uint32(one(turns[i].Rate != 0)) << i
	}
	return laid
}
