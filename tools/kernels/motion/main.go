// Command motion generates the kernels of package motion.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/throng-sim/throng/tools/kernels/internal/common"
)

const (
	lanes    = 8
	itemSize = 16               // bytes in a cursor, a warp and a path point
	lessThan = operand.U8(0x11) // the comparison that NaN fails quietly
)

// The order of the columns in the table that a kernel is given.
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

func main() {
	build.ConstraintExpr("!purego")
	turnAVX2()
	glideAVX2()
	warpAVX2()
	build.Generate()
}

// load returns a register that holds an argument.
func load(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// columnOf returns a register that holds the address of a column.
func columnOf(table reg.Register, column int) reg.Register {
	base := build.GP64()
	build.MOVQ(operand.Mem{Base: table, Disp: 8 * column}, base)
	return base
}

// loadCursors returns the four parts of a vector of cursors: To, Arc, Rate and the rest.
func loadCursors(cursors reg.Register) [4]vector {
	return transpose(func(lane int) operand.Mem { return operand.Mem{Base: cursors, Disp: lane * itemSize} })
}

// gather returns the four parts of the items that the cursors name. A negative index reads item 0.
func gather(table, cursors reg.Register, offset int) [4]vector {
	zero := build.GP64()
	build.XORQ(zero, zero)
	return transpose(func(lane int) operand.Mem {
		return item(table, operand.Mem{Base: cursors, Disp: lane*itemSize + offset}, zero)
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

// loadEach loads four bytes for each lane. The gather instructions are slower on many processors.
func loadEach(at func(lane int) operand.Mem) vector {
	halves := [2]vector{build.YMM(), build.YMM()}
	for lane := range lanes {
		if half := halves[lane/4].AsX(); lane%4 == 0 {
			build.VMOVSS(at(lane), half)
		} else {
			build.VINSERTPS(operand.U8(lane%4<<4), at(lane), half, half)
		}
	}
	build.VINSERTF128(operand.U8(1), halves[1].AsX(), halves[0], halves[0])
	return halves[0]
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

// where narrows a mask to the lanes in which a comparison of a with b holds.
func where(mask, a vector, comparison operand.U8, b vector) vector {
	holds := build.YMM()
	build.VCMPPS(comparison, b, a, holds)
	return apply(build.VPAND, mask, holds)
}

func broadcast(name string) vector {
	v := build.YMM()
	build.VBROADCASTSS(common.Argument(name), v)
	return v
}
