package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets and sizes in bytes, which follow the Go types.
const (
	rowBytes = 2 * vectorBytes // a float64 for each query

	packetRotated = 3 * rowBytes
	packetMargin  = 6 * rowBytes
	packetSquare  = 7 * rowBytes
	packetTie     = 8 * rowBytes

	boxBytes         = 2 * pointBytes
	treeNodeFirst    = boxBytes
	treeNodeEnd      = boxBytes + 4
	treeNodeSecond   = boxBytes + 8
	treeNodeFirstRow = boxBytes + 12
	treeNodeShift    = 6

	// An entry of the stack is the distances to a subtree, and its number.
	entryBytes = rowBytes + vectorBytes
	maxEntries = 64
)

// A row is a 64-bit value for each of a packet's queries.
type row [2]reg.VecVirtual

func loadRow(base reg.Register, offset int) row {
	return row{load(at(base, offset)), load(at(base, offset+vectorBytes))}
}

func (r row) store(base reg.Register, offset int) {
	build.VMOVUPD(r[0], at(base, offset))
	build.VMOVUPD(r[1], at(base, offset+vectorBytes))
}

// signs returns a bit for each query.
func (r row) signs() reg.GPVirtual {
	low, high := build.GP32(), build.GP32()
	build.VMOVMSKPD(r[0], low)
	build.VMOVMSKPD(r[1], high)
	build.SHLL(operand.U8(4), high)
	build.ORL(high, low)
	return low
}

// A descent holds the kernel's arguments, and the answers so far.
type descent struct {
	packet, tree, oriented, points, rows reg.Register
	square, tie                          row
}

// descend enters a subtree if any query may gain by it. The first such query
// says which child goes first.
func descend() {
	function("descendAVX2", "func(packet *[9][8]float64, tree *[8]float64, oriented *[6]float64, points *[3]float64, rows *int32, stack *[64][12]float64) (done bool)")
	d := descent{packet: argument("packet"), tree: argument("tree"), oriented: argument("oriented"), points: argument("points"), rows: argument("rows")}
	d.square, d.tie = loadRow(d.packet, packetSquare), loadRow(d.packet, packetTie)
	bottom, top, limit := argument("stack"), argument("stack"), build.GP64()
	build.LEAQ(at(bottom, (maxEntries-1)*entryBytes), limit)
	zero := splat(0)
	row{zero, zero}.store(top, 0)
	build.MOVQ(operand.U32(0), at(top, rowBytes))

	build.Label("subtree")
	number, firstRow, second := build.GP64(), build.YMM(), build.GP64()
	build.MOVQ(at(top, rowBytes), number)
	subtree := d.subtree(number)
	build.VPBROADCASTD(at(subtree, treeNodeFirstRow), firstRow)
	least := loadRow(top, 0)
	mayGain := row{d.beats(0, least[0], firstRow), d.beats(1, least[1], firstRow)}.signs()
	build.JZ(operand.LabelRef("pop"))
	build.MOVL(at(subtree, treeNodeSecond), second.As32())
	build.TESTQ(second, second)
	build.JZ(operand.LabelRef("leaf"))
	build.CMPQ(top, limit)
	build.JEQ(operand.LabelRef("finish"))
	build.ADDQ(number, second)
	build.INCQ(number)
	d.push(top, mayGain, number, second)
	build.JMP(operand.LabelRef("subtree"))

	build.Label("leaf")
	d.scan(subtree)
	build.Label("pop")
	build.SUBQ(operand.I8(entryBytes), top)
	build.CMPQ(top, bottom)
	build.JCC(operand.LabelRef("subtree"))

	build.Label("finish")
	done := build.GP8()
	build.SETCS(done)
	build.Store(done, build.Return("done"))
	d.square.store(d.packet, packetSquare)
	d.tie.store(d.packet, packetTie)
	finish()
}

func (d *descent) subtree(number reg.Register) reg.Register {
	address := build.GP64()
	build.MOVQ(number, address)
	build.SHLQ(operand.U8(treeNodeShift), address)
	build.ADDQ(d.tree, address)
	return address
}

// beats marks the queries, in half of the packet, that would prefer this answer.
func (d *descent) beats(half int, square, tie reg.VecVirtual) reg.VecVirtual {
	v := build.YMM()
	build.VPCMPGTQ(tie, d.tie[half], v)
	build.VPSUBQ(v, d.square[half], v) // one more, where an equal square would win
	build.VPCMPGTQ(square, v, v)
	return v
}

// push replaces the top entry by two children, with the nearer on top.
func (d *descent) push(top, mayGain, first, second reg.Register) {
	toFirst, toSecond := d.toBox(d.subtree(first), 0), d.toBox(d.subtree(second), 0)
	build.TESTQ(d.oriented, d.oriented)
	build.JZ(operand.LabelRef("order"))
	d.tighten(toFirst, first)
	d.tighten(toSecond, second)
	build.Label("order")
	swapped, leader := row{build.YMM(), build.YMM()}, build.GP32()
	for half, v := range swapped {
		build.VPSUBQ(toFirst[half], toSecond[half], v)
	}
	build.BSFL(mayGain, leader)
	firstEntry, secondEntry := build.GP64(), build.GP64()
	build.MOVQ(top, secondEntry)
	build.ADDQ(operand.I8(entryBytes), top)
	build.MOVQ(top, firstEntry)
	build.BTL(leader, swapped.signs())
	build.CMOVQCS(secondEntry, firstEntry)
	build.CMOVQCS(top, secondEntry)
	toFirst.store(firstEntry, 0)
	toSecond.store(secondEntry, 0)
	build.MOVQ(first, at(firstEntry, rowBytes))
	build.MOVQ(second, at(secondEntry, rowBytes))
}

func (d *descent) tighten(least row, number reg.Register) {
	box := build.GP64()
	build.IMUL3Q(operand.U32(boxBytes), number, box)
	build.ADDQ(d.oriented, box)
	for half, v := range d.toBox(box, packetRotated) {
		build.VSUBPD(at(d.packet, packetMargin+half*vectorBytes), v, v)
		build.VMAXPD(least[half], v, least[half]) // NaN changes nothing
	}
}

// toBox measures from the positions at an offset in the packet.
func (d *descent) toBox(box reg.Register, offset int) row {
	return sumSquares(func(axis int) row {
		lo, hi := broadcast64(at(box, 8*axis)), broadcast64(at(box, pointBytes+8*axis))
		gaps := loadRow(d.packet, offset+axis*rowBytes)
		for _, v := range gaps {
			clamped := build.YMM()
			build.VMAXPD(lo, v, clamped)
			build.VMINPD(hi, clamped, clamped)
			build.VSUBPD(clamped, v, v)
		}
		return gaps
	})
}

// scan offers every query each of a leaf's points.
func (d *descent) scan(leaf reg.Register) {
	node, point := build.GP64(), build.GP64()
	build.MOVL(at(leaf, treeNodeFirst), node.As32())
	build.IMUL3Q(operand.U32(pointBytes), node, point)
	build.ADDQ(d.points, point)
	build.Label("point")
	squares := sumSquares(func(axis int) row {
		x, gaps := broadcast64(at(point, 8*axis)), row{build.YMM(), build.YMM()}
		for half, v := range gaps {
			build.VSUBPD(at(d.packet, axis*rowBytes+half*vectorBytes), x, v)
		}
		return gaps
	})
	bits, tie := build.GP64(), build.YMM()
	build.MOVL(element(d.rows, node, 0), bits.As32())
	build.SHLQ(operand.U8(32), bits)
	build.ORQ(node, bits)
	build.VMOVQ(bits, tie.AsX())
	build.VPBROADCASTQ(tie.AsX(), tie)
	for half, square := range squares {
		build.VBLENDVPD(d.beats(half, square, tie), tie, d.tie[half], d.tie[half])
		build.VMINPD(square, d.square[half], d.square[half])
	}
	build.ADDQ(operand.I8(pointBytes), point)
	build.INCQ(node)
	build.CMPL(node.As32(), at(leaf, treeNodeEnd))
	build.JLT(operand.LabelRef("point"))
}

func sumSquares(along func(axis int) row) (sum row) {
	for axis := range 3 {
		for half, v := range along(axis) {
			build.VMULPD(v, v, v)
			if axis == 0 {
				sum[half] = v
			} else {
				build.VADDPD(v, sum[half], sum[half])
			}
		}
	}
	return sum
}

func broadcast64(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSD(from, v)
	return v
}
