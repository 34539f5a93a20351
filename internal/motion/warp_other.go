//go:build !amd64 || purego

package motion

import "github.com/throng-sim/throng/soa"

func (*warping) runSIMD(_ soa.Kernel, _, _ int, others []int32) (done int, _ []int32) {
	return 0, others
}
