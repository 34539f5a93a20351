//go:build !purego

package motion

import (
	"math/bits"
	"unsafe"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

const (
	warpBatch = 512 // rows in one call of the kernel
	warpAhead = 48  // how many rows ahead it prefetches for
	// unusual has the bits of a cursor's last four bytes that rule out a warp: any of its phase, and Split.
	unusual = 0xff<<16 | uint32(particle.Split)<<24
)

// runSIMD is run for as many rows as fill whole vectors, and returns that number too.
func (j *warping) runSIMD(kernel soa.Kernel, lo, hi int, others []int32) (done int, _ []int32) {
	var carried [warpBatch / 8]byte
	for kernel != soa.Go && hi-lo-done >= 8 {
		first := lo + done
		rows, ahead := min((hi-first)&^7, warpBatch), first
		if first+rows+warpAhead <= len(j.cursors) {
			ahead += warpAhead
		}
		var columns [10]*float32
		for i, p := range [...]*soa.Points{&j.legs.Position, &j.legs.End, &j.legs.Stride} {
			columns[3*i], columns[3*i+1], columns[3*i+2] = &p.X.Rows[first], &p.Y.Rows[first], &p.Z.Rows[first]
		}
		columns[9] = &j.legs.Due.Rows[first]
		warpAVX2(&columns, &j.cursors[first].To, &j.cursors[ahead].To, (*int32)(unsafe.Pointer(&j.warps[0])), (*int32)(unsafe.Pointer(&j.points[0])),
			rows, j.waypoints, unusual, j.odometer, &carried[0])
		for i, mask := range carried[:rows/8] {
			for left := ^mask; left != 0; left &= left - 1 {
				others = append(others, int32(first+8*i+bits.TrailingZeros8(left)))
			}
		}
		done += rows
	}
	return done, others
}
