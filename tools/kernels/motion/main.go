// Command motion generates the kernel of package motion, which carries particles along
// with their edges. internal/motion/warp.go has its twin, and explains the arithmetic.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes    = 8
	itemSize = 16               // bytes in a cursor, a warp and a path point
	lessThan = operand.U8(0x11) // the comparison that NaN fails quietly

	prefetchAhead = 384 // bytes
)

// The order of the columns in the table that the kernel is given.
const (
	position = 0
	end      = 3
	stride   = 6
	due      = 9
)

// The offsets of a cursor's indexes.
const (
	toOffset  = 0
	arcOffset = 4
)

type vector = reg.VecVirtual

type kernel struct {
	columns, cursors, warps, points, row reg.Register
}

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("warpAVX2", build.NOSPLIT,
		"func(columns *[10]*float32, cursors, ahead, warps, points *int32, rows int, waypoints int32, unusual uint32, odometer float32, carried *byte)")
	build.Pragma("noescape")
	load := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	k := kernel{load("columns"), load("cursors"), load("warps"), load("points"), build.GP64()}
	ahead, carried, mask := load("ahead"), load("carried"), build.GP32()
	build.XORQ(k.row, k.row)

	build.Label("loop")
	k.prefetch(ahead)
	build.VMOVMSKPS(k.warp(), mask)
	build.MOVB(mask.As8(), operand.Mem{Base: carried})
	build.INCQ(carried)
	build.ADDQ(operand.U32(lanes*itemSize), k.cursors)
	build.ADDQ(operand.U32(lanes*itemSize), ahead)
	build.ADDQ(operand.U8(lanes), k.row)
	build.CMPQ(k.row, argument("rows"))
	build.JL(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

// prefetch asks for the warps and the points of later cursors.
func (k *kernel) prefetch(ahead reg.Register) {
	build.PREFETCHT0(operand.Mem{Base: ahead, Disp: 1024})
	build.PREFETCHT0(operand.Mem{Base: ahead, Disp: 1024 + 64})
	for lane := range lanes {
		build.PREFETCHT0(item(k.warps, operand.Mem{Base: ahead, Disp: lane*itemSize + arcOffset}, nil))
		build.PREFETCHT0(item(k.points, operand.Mem{Base: ahead, Disp: lane*itemSize + toOffset}, nil))
	}
}

// warp carries a vector of rows, and returns the mask of those that it could.
func (k *kernel) warp() vector {
	cursor := transpose(func(lane int) operand.Mem { return operand.Mem{Base: k.cursors, Disp: lane * itemSize} })
	to, arc, rate, zero := cursor[0], cursor[1], cursor[2], build.YMM()
	build.VPXOR(zero, zero, zero)
	ok := apply(build.VPCMPEQD, apply(build.VPAND, cursor[3], broadcast("unusual")), zero)
	ok = apply(build.VPAND, ok, apply(build.VPCMPGTD, broadcast("waypoints"), to))
	ok = apply(build.VPANDN, apply(build.VPOR, to, arc), ok) // only the sign bits count

	warp := k.gather(k.warps, arcOffset)
	left := apply(build.VSUBPS, k.load(due), broadcast("odometer"))
	ok = whereLess(whereLess(ok, zero, left), apply(build.VMULPS, left, rate), warp[3])
	var warped, squares [3]vector
	for axis := range warped {
		warped[axis] = apply(build.VADDPS, k.load(stride+axis), apply(build.VMULPS, warp[axis], rate))
		squares[axis] = apply(build.VMULPS, warped[axis], warped[axis])
	}
	length := apply(build.VADDPS, apply(build.VADDPS, squares[0], squares[1]), squares[2])
	build.VSQRTPS(length, length)
	ok = whereLess(ok, zero, length)
	k.store(due, ok, apply(build.VADDPS, broadcast("odometer"), apply(build.VMULPS, left, apply(build.VDIVPS, length, rate))))
	shrink := apply(build.VDIVPS, rate, length)
	for axis := range warped {
		k.store(stride+axis, ok, apply(build.VMULPS, warped[axis], shrink))
		warped[axis] = apply(build.VMULPS, warped[axis], left)
	}
	point := k.gather(k.points, toOffset)
	for axis := range warped {
		k.store(end+axis, ok, point[axis])
		k.store(position+axis, ok, apply(build.VSUBPS, point[axis], warped[axis]))
	}
	return ok
}

// gather returns the four parts of the items that the cursors name. A negative index reads item 0.
func (k *kernel) gather(table reg.Register, offset int) [4]vector {
	zero := build.GP64()
	build.XORQ(zero, zero)
	return transpose(func(lane int) operand.Mem {
		return item(table, operand.Mem{Base: k.cursors, Disp: lane*itemSize + offset}, zero)
	})
}

// item returns the address of a table's item, given where its index is. If least is not nil, it replaces a negative index.
func item(table reg.Register, index operand.Mem, least reg.Register) operand.Mem {
	twice := build.GP64()
	build.MOVLQSX(index, twice)
	if build.ADDQ(twice, twice); least != nil {
		build.CMOVQMI(least, twice)
	}
	return operand.Mem{Base: table, Index: twice, Scale: itemSize / 2}
}

// transpose loads an item for each lane, and returns a vector for each of their four parts.
func transpose(itemOf func(lane int) operand.Mem) [4]vector {
	var pairs [4]vector
	for i := range pairs {
		pairs[i] = build.YMM()
		build.VBROADCASTF128(itemOf(i), pairs[i])
		build.VINSERTF128(operand.U8(1), itemOf(i+4), pairs[i], pairs[i])
	}
	low := [2]vector{apply(build.VUNPCKLPS, pairs[0], pairs[1]), apply(build.VUNPCKLPS, pairs[2], pairs[3])}
	high := [2]vector{apply(build.VUNPCKHPS, pairs[0], pairs[1]), apply(build.VUNPCKHPS, pairs[2], pairs[3])}
	return [4]vector{
		apply(build.VUNPCKLPD, low[0], low[1]), apply(build.VUNPCKHPD, low[0], low[1]),
		apply(build.VUNPCKLPD, high[0], high[1]), apply(build.VUNPCKHPD, high[0], high[1]),
	}
}

func (k *kernel) at(column int) operand.Mem {
	base := build.GP64()
	build.MOVQ(operand.Mem{Base: k.columns, Disp: 8 * column}, base)
	return operand.Mem{Base: base, Index: k.row, Scale: 4}
}

func (k *kernel) load(column int) vector {
	v := build.YMM()
	build.VMOVUPS(k.at(column), v)
	return v
}

// store writes the lanes that a mask has, and keeps the others.
func (k *kernel) store(column int, mask, value vector) {
	at, blended := k.at(column), build.YMM()
	build.PREFETCHT0(at.Offset(prefetchAhead))
	build.VMOVUPS(at, blended)
	build.VBLENDVPS(mask, value, blended, blended)
	build.VMOVUPS(blended, at)
}

// apply returns a op b. The instructions take their operands the other way round.
func apply[Op func(...operand.Op) | func(_, _, _ operand.Op)](op Op, a, b vector) vector {
	result := build.YMM()
	switch op := any(op).(type) {
	case func(...operand.Op):
		op(b, a, result)
	case func(_, _, _ operand.Op):
		op(b, a, result)
	}
	return result
}

// whereLess narrows a mask to the lanes in which a is less than b.
func whereLess(mask, a, b vector) vector {
	less := build.YMM()
	build.VCMPPS(lessThan, b, a, less)
	return apply(build.VPAND, mask, less)
}

func argument(name string) operand.Mem {
	basic, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

func broadcast(name string) vector {
	v := build.YMM()
	build.VBROADCASTSS(argument(name), v)
	return v
}
