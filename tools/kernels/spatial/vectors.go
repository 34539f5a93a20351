package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/throng-sim/throng/tools/kernels/internal/common"
)

// The tables that several kernels read.
var packings, counting operand.Mem

func declareTables() {
	packings = common.SetBits()
	counting = build.GLOBL("counting", build.RODATA|build.NOPTR)
	for lane := range 8 {
		build.DATA(4*lane, operand.U32(lane))
	}
}

// laneNumbers returns the numbers from 0 to 7.
func laneNumbers() reg.VecVirtual { return load(counting) }

// A packer moves chosen lanes to the front of a vector, which AVX2 has no instruction for.
type packer struct{ table reg.GPVirtual }

func newPacker() packer {
	p := packer{build.GP64()}
	build.LEAQ(packings, p.table)
	return p
}

// pack packs the marked lanes of each vector, and returns their number. It overwrites marks.
func (p packer) pack(marks reg.VecVirtual, vectors ...reg.VecVirtual) reg.GPVirtual {
	mask := build.GP64()
	build.VMOVMSKPS(marks, mask.As32())
	build.VPMOVZXBD(operand.Mem{Base: p.table, Index: mask, Scale: 8}, marks)
	for _, v := range vectors {
		build.VPERMD(v, marks, v)
	}
	build.POPCNTQ(mask, mask)
	return mask
}

// The two 32-bit words of a 64-bit value, as selectors for VSHUFPS.
const low, high operand.U8 = 0x88, 0xdd

// words returns one word of each of a row's values.
func (r row) words(which operand.U8) reg.VecVirtual {
	v := build.YMM()
	build.VSHUFPS(which, r[1], r[0], v)
	build.VPERMQ(operand.U8(0xd8), v, v)
	return v
}

// loadPoints returns x, y and z of 4 points, given a way to load each one's index into a
// 32-bit register. Plain loads are quicker than gathers here.
func loadPoints(points reg.Register, index func(lane int, dst reg.Register)) [3]reg.VecVirtual {
	var xy, yz [2]reg.VecVirtual
	for lane := range xy {
		near, far := build.GP64(), build.GP64()
		for i, words := range []reg.GPVirtual{near, far} {
			index(lane+2*i, words.As32())
			build.LEAQ(operand.Mem{Base: words, Index: words, Scale: 2}, words)
		}
		xy[lane], yz[lane] = build.YMM(), build.YMM()
		for axis, v := range []reg.VecVirtual{xy[lane], yz[lane]} {
			build.VBROADCASTF128(operand.Mem{Base: points, Index: near, Scale: 8, Disp: 8 * axis}, v)
			build.VINSERTF128(operand.U8(1), operand.Mem{Base: points, Index: far, Scale: 8, Disp: 8 * axis}, v, v)
		}
	}
	x := build.YMM()
	build.VUNPCKLPD(xy[1], xy[0], x)
	build.VUNPCKHPD(xy[1], xy[0], xy[0])
	build.VUNPCKHPD(yz[1], yz[0], yz[0])
	return [3]reg.VecVirtual{x, xy[0], yz[0]}
}

// exactSquare returns the squared distances from p to q in float64, overwriting p.
func exactSquare(p, q [3]reg.VecVirtual) reg.VecVirtual {
	for axis, v := range p {
		build.VSUBPD(q[axis], v, v)
		build.VMULPD(v, v, v)
	}
	build.VADDPD(p[1], p[0], p[0])
	build.VADDPD(p[2], p[0], p[0])
	return p[0]
}
