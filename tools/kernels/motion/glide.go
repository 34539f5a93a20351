package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	atMost     = operand.U8(0x12) // the comparison that NaN fails quietly
	nextOffset = 12               // in a path point
)

// A glideKernel takes each row of a run that is due at a sample on to the next point.
// internal/motion/glide.go explains why.
type glideKernel struct {
	sweep
	points reg.Register
	spill  operand.Mem // a vector's room on the stack
}

func glideAVX2() {
	build.TEXT("glideAVX2", build.NOSPLIT,
		"func(columns *[10]*float32, cursors, ahead, points *int32, rows int, waypoints int32, odometer, limit float32, others, sprinters *uint32)")
	build.Pragma("noescape")
	k := glideKernel{beginSweep(), load("points"), build.AllocLocal(4 * lanes)}
	others, sprinters := load("others"), load("sprinters")
	build.Label("loop")
	for lane := range lanes {
		sample := item(k.points, operand.Mem{Base: k.ahead, Disp: lane*itemSize + toOffset}, nil)
		build.PREFETCHT0(sample)
		build.PREFETCHT0(sample.Offset(2 * itemSize)) // the samples of a curve lie together
	}
	k.glide(others, sprinters)
	k.finish()
}

// glide lays a vector of legs. It reports the rows that are due anywhere but at a sample, and
// then those whose new leg would be due too.
func (k *glideKernel) glide(others, sprinters reg.Register) {
	cursor, lastDue := loadCursors(k.cursors), k.load(due)
	isDue := build.YMM()
	build.VCMPPS(atMost, broadcast("limit"), lastDue, isDue)
	atSample := apply(build.VPANDN, apply(build.VPCMPGTD, broadcast("waypoints"), cursor[0]), apply(build.VPAND, isDue, plain(cursor)))
	report(others, apply(build.VPANDN, atSample, isDue))

	sample := k.pointsAt(apply(build.VPAND, cursor[0], atSample))
	next := apply(build.VPAND, loadEach(func(lane int) operand.Mem { return sample(lane).Offset(nextOffset) }), atSample)
	point := transpose(k.pointsAt(next))
	leg := nextLeg([3]vector{k.load(end), k.load(end + 1), k.load(end + 2)}, [3]vector(point[:]), lastDue, cursor[2])
	ok := where(atSample, leg[due], notAtMost, broadcast("limit"))
	report(sprinters, apply(build.VPANDN, ok, atSample))
	for column, value := range leg {
		k.store(column, ok, value)
	}

	build.VBLENDVPS(ok, next, cursor[0], next)
	build.VMOVUPS(next, k.spill)
	for lane := range lanes {
		to := build.GP32()
		build.MOVL(k.spill.Offset(4*lane), to)
		build.MOVL(to, operand.Mem{Base: k.cursors, Disp: lane*itemSize + toOffset})
	}
}

// pointsAt returns the address of each lane's path point, until its next call.
func (k *glideKernel) pointsAt(indexes vector) func(lane int) operand.Mem {
	build.VMOVUPS(apply(build.VPADDD, indexes, indexes), k.spill)
	return func(lane int) operand.Mem {
		twice := build.GP64()
		build.MOVL(k.spill.Offset(4*lane), twice.As32())
		return operand.Mem{Base: k.points, Index: twice, Scale: itemSize / 2}
	}
}
