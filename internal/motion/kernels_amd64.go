//go:build !purego

package motion

import (
	"math/bits"
	"unsafe"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

const (
	warpBatch = 512 // rows in one call of the warp kernel
	rowsAhead = 48  // how many rows ahead a kernel prefetches for
	// unusual has the bits of a cursor's last four bytes that rule out a warp: any of its phase, and Split.
	unusual = 0xff<<16 | uint32(particle.Split)<<24
)

// columnsFrom returns where the legs' columns have a row, in the order that the kernels expect.
func columnsFrom(l *soa.Legs, row int) [10]*float32 {
	return [...]*float32{
		&l.Position.X.Rows[row], &l.Position.Y.Rows[row], &l.Position.Z.Rows[row],
		&l.End.X.Rows[row], &l.End.Y.Rows[row], &l.End.Z.Rows[row],
		&l.Stride.X.Rows[row], &l.Stride.Y.Rows[row], &l.Stride.Z.Rows[row],
		&l.Due.Rows[row],
	}
}

// turnSIMD is turnGo for as many rows as fill whole vectors, and returns that number too.
func (t *turning) turnSIMD(kernel soa.Kernel, rows []int32, next []particle.Cursor) (done int, laid uint32) {
	if done = len(rows) &^ 7; kernel == soa.Go || done == 0 || len(t.points) == 0 {
		return 0, 0
	}
	columns := columnsFrom(t.legs, 0)
	return done, turnAVX2(&columns, &rows[0], &next[0].To, (*int32)(unsafe.Pointer(&t.points[0])), done, t.odometer, t.limit)
}

// glideSIMD sweeps a batch of rows from the first on, or reports that it has no kernel for that.
func (t *turning) glideSIMD(kernel soa.Kernel, cursors []particle.Cursor, waypoints int32, first int, undone *glided) bool {
	if kernel == soa.Go {
		return false
	}
	columns, ahead := columnsFrom(t.legs, first), min(first+rowsAhead, len(cursors)-glideBatch)
	glideAVX2(&columns, &cursors[first].To, &cursors[ahead].To, (*int32)(unsafe.Pointer(&t.points[0])),
		glideBatch, waypoints, t.odometer, t.limit, &undone.others[0], &undone.sprinters[0])
	return true
}

// runSIMD is run for as many rows as fill whole vectors, and returns that number too.
func (j *warping) runSIMD(kernel soa.Kernel, lo, hi int, others []int32) (done int, _ []int32) {
	var carried [warpBatch / 8]byte
	for kernel != soa.Go && hi-lo-done >= 8 {
		first := lo + done
		rows, ahead := min((hi-first)&^7, warpBatch), first
		if first+rows+rowsAhead <= len(j.cursors) {
			ahead += rowsAhead
		}
		columns := columnsFrom(j.legs, first)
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
