// Command spatial generates the AVX2 kernels of package spatial. Each is
// explained at its Go twin, in that package.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	pointBytes  = 24
	slotBytes   = 16
	vectorBytes = 32
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	declareTables()
	bound()
	locate()
	scanBlock()
	sift()
	rank()
	pick()
	measure()
	listPairs()
	expand()
	descend()
	build.Generate()
}

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func element(base, index reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: 4, Disp: offset}
}

// repeat runs body count times, at least once, and leaves count at 0.
func repeat(label string, count reg.Register, body func()) {
	build.Label(label)
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
}

// splat returns a vector with the same bits in every 32-bit lane.
func splat(bits uint32) reg.VecVirtual {
	scalar, v := build.GP32(), build.YMM()
	build.MOVL(operand.U32(bits), scalar)
	build.VMOVD(scalar, v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(from, v)
	return v
}

func load(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVUPS(from, v)
	return v
}

// squareDistance returns the squared distances from p to q, overwriting p.
func squareDistance(p [3]reg.VecVirtual, q [3]operand.Op) reg.VecVirtual {
	for axis, v := range p {
		build.VSUBPS(q[axis], v, v)
		build.VMULPS(v, v, v)
	}
	build.VADDPS(p[1], p[0], p[0])
	build.VADDPS(p[2], p[0], p[0])
	return p[0]
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}
