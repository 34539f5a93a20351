package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A warpKernel carries particles along with their edges. internal/motion/warp.go has its
// twin, and explains the arithmetic.
type warpKernel struct {
	sweep
	warps, points reg.Register
}

func warpAVX2() {
	build.TEXT("warpAVX2", build.NOSPLIT,
		"func(columns *[10]*float32, cursors, ahead, warps, points *int32, rows int, waypoints int32, unusual uint32, odometer float32, carried *byte)")
	build.Pragma("noescape")
	k, carried := warpKernel{beginSweep(), load("warps"), load("points")}, load("carried")
	build.Label("loop")
	for lane := range lanes {
		build.PREFETCHT0(item(k.warps, operand.Mem{Base: k.ahead, Disp: lane*itemSize + arcOffset}, nil))
		build.PREFETCHT0(item(k.points, operand.Mem{Base: k.ahead, Disp: lane*itemSize + toOffset}, nil))
	}
	report(carried, k.warp())
	k.finish()
}

// warp carries a vector of rows, and returns the mask of those that it could.
func (k *warpKernel) warp() vector {
	cursor := loadCursors(k.cursors)
	to, arc, rate, zero := cursor[0], cursor[1], cursor[2], build.YMM()
	build.VPXOR(zero, zero, zero)
	ok := apply(build.VPCMPEQD, apply(build.VPAND, cursor[3], broadcast("unusual")), zero)
	ok = apply(build.VPAND, ok, apply(build.VPCMPGTD, broadcast("waypoints"), to))
	ok = apply(build.VPANDN, apply(build.VPOR, to, arc), ok) // only the sign bits count

	warp := gather(k.warps, k.cursors, arcOffset)
	left := apply(build.VSUBPS, k.load(due), broadcast("odometer"))
	ok = where(where(ok, zero, lessThan, left), apply(build.VMULPS, left, rate), lessThan, warp[3])
	var warped, squares [3]vector
	for axis := range warped {
		warped[axis] = apply(build.VADDPS, k.load(stride+axis), apply(build.VMULPS, warp[axis], rate))
		squares[axis] = apply(build.VMULPS, warped[axis], warped[axis])
	}
	length := apply(build.VADDPS, apply(build.VADDPS, squares[0], squares[1]), squares[2])
	build.VSQRTPS(length, length)
	ok = where(ok, zero, lessThan, length)
	k.store(due, ok, apply(build.VADDPS, broadcast("odometer"), apply(build.VMULPS, left, apply(build.VDIVPS, length, rate))))
	shrink := apply(build.VDIVPS, rate, length)
	for axis := range warped {
		k.store(stride+axis, ok, apply(build.VMULPS, warped[axis], shrink))
		warped[axis] = apply(build.VMULPS, warped[axis], left)
	}
	point := gather(k.points, k.cursors, toOffset)
	for axis := range warped {
		k.store(end+axis, ok, point[axis])
		k.store(position+axis, ok, apply(build.VSUBPS, point[axis], warped[axis]))
	}
	return ok
}
