package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/throng-sim/throng/tools/kernels/internal/common"
)

const (
	maxRows = 32 // in a call, since the result has a bit for each

	notEqual   = operand.U8(0x04) // the comparisons that NaN passes quietly
	notAtMost  = operand.U8(0x16)
	phaseShift = operand.U8(16) // where a cursor's phase and flags begin, in its last four bytes
)

var one = build.ConstData("one", operand.F32(1))

// A turnKernel lays the next leg of some scattered rows. soa.Legs.Turn is its twin.
//
// It works out the legs a vector at a time, on the stack, and then copies to the columns those
// that are to be laid. So no branch depends on one row.
type turnKernel struct {
	rows, next reg.Register // at the present vector
	done       reg.GPVirtual
	results    operand.Mem // maxRows values for each column
}

func turnAVX2() {
	build.TEXT("turnAVX2", 0, "func(columns *[10]*float32, rows, next, points *int32, count int, odometer, limit float32) (laid uint32)")
	build.Pragma("noescape")
	k := turnKernel{load("rows"), load("next"), build.GP64(), build.AllocLocal(4 * maxRows * (due + 1))}
	laid, mask := build.GP32(), build.GP32()
	build.XORQ(k.done, k.done)
	build.XORL(laid, laid)

	build.Label("vector")
	build.VMOVMSKPS(k.turn(), mask)
	build.MOVL(k.done.As32(), reg.ECX)
	build.SHLL(reg.CL, mask)
	build.ORL(mask, laid)
	build.ADDQ(operand.U8(4*lanes), k.rows)
	build.ADDQ(operand.U32(lanes*itemSize), k.next)
	build.ADDQ(operand.U8(lanes), k.done)
	build.CMPQ(k.done, common.Argument("count"))
	build.JL(operand.LabelRef("vector"))

	build.Store(laid, build.ReturnIndex(0))
	k.scatter(laid)
	build.VZEROUPPER()
	build.RET()
}

// turn works out a vector of legs, and returns the mask of those that are to be laid.
func (k *turnKernel) turn() vector {
	cursor := loadCursors(k.next)
	ok := apply(build.VPANDN, cursor[0], plain(cursor)) // only the sign bits count
	point, old := gather(load("points"), k.next, toOffset), k.gatherColumns(end, end+1, end+2, due)
	leg := nextLeg([3]vector(old), [3]vector(point[:]), old[3], cursor[2])
	for column, value := range leg {
		build.VMOVUPS(value, k.result(column, k.done))
	}
	return where(ok, leg[due], notAtMost, broadcast("limit"))
}

// plain returns the mask of the cursors that are moving, and have no phase or flag.
func plain(cursor [4]vector) vector {
	state, zero := build.YMM(), build.YMM()
	build.VPXOR(zero, zero, zero)
	build.VPSRLD(phaseShift, cursor[3], state)
	return where(apply(build.VPCMPEQD, state, zero), cursor[2], notEqual, zero)
}

// nextLeg returns the columns' values for a leg that begins when the last was due.
func nextLeg(from, to [3]vector, lastDue, rate vector) (leg [due + 1]vector) {
	var way, squares [3]vector
	for axis := range way {
		way[axis] = apply(build.VSUBPS, to[axis], from[axis])
		squares[axis] = apply(build.VMULPS, way[axis], way[axis])
	}
	length := apply(build.VADDPS, apply(build.VADDPS, squares[0], squares[1]), squares[2])
	build.VSQRTPS(length, length)
	lasts, ones := apply(build.VDIVPS, length, rate), build.YMM()
	build.VBROADCASTSS(one, ones)
	leg[due] = apply(build.VADDPS, lastDue, lasts)
	inverse, left := apply(build.VDIVPS, ones, lasts), apply(build.VSUBPS, leg[due], broadcast("odometer"))
	for axis := range way {
		leg[end+axis], leg[stride+axis] = to[axis], apply(build.VMULPS, way[axis], inverse)
		leg[position+axis] = apply(build.VSUBPS, to[axis], apply(build.VMULPS, leg[stride+axis], left))
	}
	return leg
}

// gatherColumns returns a vector of the rows' values for each of some columns.
func (k *turnKernel) gatherColumns(columns ...int) (vectors []vector) {
	var rows [lanes]reg.GPVirtual
	for lane := range rows {
		rows[lane] = build.GP64()
		build.MOVL(operand.Mem{Base: k.rows, Disp: 4 * lane}, rows[lane].As32())
	}
	for _, column := range columns {
		base := columnOf(load("columns"), column)
		vectors = append(vectors, loadEach(func(lane int) operand.Mem { return operand.Mem{Base: base, Index: rows[lane], Scale: 4} }))
	}
	return vectors
}

func (k *turnKernel) result(column int, index reg.Register) operand.Mem {
	return k.results.Offset(4*maxRows*column).Idx(index, 4)
}

// scatter copies the results to the columns, for the rows that have a bit in a mask.
func (k *turnKernel) scatter(mask reg.GPVirtual) {
	var columns [due + 1]reg.Register
	table := load("columns")
	for column := range columns {
		columns[column] = columnOf(table, column)
	}
	rows, index, row, value := load("rows"), build.GP64(), build.GP64(), build.XMM()
	build.TESTL(mask, mask)
	build.JZ(operand.LabelRef("scattered"))
	build.Label("row")
	build.TZCNTL(mask, index.As32()) // older processors run this as BSF, which gives the same here
	build.MOVL(operand.Mem{Base: rows, Index: index, Scale: 4}, row.As32())
	for column, base := range columns {
		build.VMOVSS(k.result(column, index), value)
		build.VMOVSS(value, operand.Mem{Base: base, Index: row, Scale: 4})
	}
	build.LEAL(operand.Mem{Base: mask.As64(), Disp: -1}, index.As32())
	build.ANDL(index.As32(), mask)
	build.JNZ(operand.LabelRef("row"))
	build.Label("scattered")
}
