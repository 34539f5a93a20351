//go:build !amd64 || purego

package motion

import (
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

func (*turning) turnSIMD(soa.Kernel, []int32, []particle.Cursor) (done int, laid uint32) { return 0, 0 }

func (*warping) runSIMD(_ soa.Kernel, _, _ int, others []int32) (done int, _ []int32) {
	return 0, others
}

func (*turning) glideSIMD(soa.Kernel, []particle.Cursor, int32, int, *glided) bool { return false }
