package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat constants of package crowd.
const (
	lanes          = 16
	maxCandidates  = 512
	neighbourLimit = 64
	maxNearLeaves  = 128
	outOfReach     = 1e6
	tiny           = 1e-30
	epsilon        = 1e-5
	heaped         = 0.9
	sameWay        = 4
	heapOverlap    = 0.02
	squeeze        = 0.99

	rowSize    = 4 * lanes // bytes in a float or word for each lane
	otherRows  = 12
	pairsSize  = (7 + otherRows) * rowSize
	planesSize = 3 * rowSize
	bodyShift  = 6 // a body has 64 bytes
	boxShift   = 5
	twigShift  = 4 // a twig has 16 leaves
)

// A gen writes the kernels for one vector width.
type gen struct {
	suffix string
	width  int
	labels int

	batch reg.Register // the batch
	part  reg.Register // the batch, moved on to the lanes in hand
}

// routine writes a function.
func (g *gen) routine(name, signature string, body func()) {
	asm.Function(name + g.suffix)
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr(signature)
	g.labels = 0
	body()
	asm.VZEROUPPER()
	asm.RET()
}

func parameter(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// function writes a function whose first parameter is a batch.
func (g *gen) function(name, signature string, body func()) {
	g.routine(name, signature, func() {
		g.batch = parameter("b")
		body()
	})
}

// kernel writes a function that runs body on each vector's worth of a batch.
func (g *gen) kernel(name, signature string, body func()) {
	g.function(name, signature, func() { g.eachPart(body) })
}

func (g *gen) eachPart(body func()) {
	g.part = g.batch
	if g.width == lanes {
		body()
		return
	}
	g.part = clone(g.batch)
	half := g.label("half")
	place(half)
	body()
	asm.CMPQ(g.part, g.batch)
	asm.LEAQ(operand.Mem{Base: g.part, Disp: rowSize / 2}, g.part)
	asm.JE(half)
}

// treeWord returns a count of the tree, or the start of one of its slices.
func treeWord(tree reg.Register, name string) reg.Register {
	return loadPointer(field(tree, "tree_"+name))
}

// loadLeaf gives the lanes in hand their bodies' numbers and fields.
func (g *gen) loadLeaf(tree, leaf reg.Register) {
	first := g.firstLane()
	asm.ADDQ(times(leaf, lanes), first)
	g.set(g.row("self"), g.numbersFrom(g.spread(first), 0))
	bodies := shifted(first, bodyShift)
	asm.ADDQ(field(tree, "tree_bodies"), bodies)
	for four := range 4 {
		g.setRows(g.row("x").Offset(4*four*rowSize), g.fields(1, func(lane int) operand.Mem {
			return operand.Mem{Base: bodies, Disp: lane<<bodyShift + 16*four}
		}))
	}
}

// firstLane returns the number of the first lane in hand.
func (g *gen) firstLane() reg.Register {
	first := clone(g.part)
	asm.SUBQ(g.batch, first)
	asm.SHRQ(operand.U8(2), first)
	return first
}

// laneSet writes a kernel that returns a bit for each lane that body chooses.
func (g *gen) laneSet(name string, body func() mask) {
	g.function(name, "func(b *byte, bodies []byte) (lanes uint32)", func() {
		all := zero()
		g.eachPart(func() {
			bits := g.bits(body())
			asm.SHLXQ(g.firstLane(), bits, bits)
			asm.ORQ(bits, all)
		})
		asm.Store(all.As32(), asm.Return("lanes"))
	})
}

// field addresses a field of a Go struct by its name in go_asm.h.
func field(base reg.Register, name string) operand.Mem {
	return operand.Mem{Base: base, Symbol: operand.Symbol{Name: name}}
}

// row addresses the lanes in hand of a field of the batch.
func (g *gen) row(name string) operand.Mem { return field(g.part, "batch_"+name) }

func (g *gen) rows(x, y string) vec { return vec{g.row(x), g.row(y)} }

// shared addresses a field that all lanes share.
func (g *gen) shared(name string) operand.Mem { return field(g.batch, "batch_"+name) }

// skip returns the address that is as many items past from as a shared field counts.
func (g *gen) skip(from operand.Mem, count string, size int) reg.Register {
	to := asm.GP64()
	asm.IMUL3Q(operand.U32(size), g.shared(count), to)
	asm.ADDQ(address(from), to)
	return to
}

// fetch stores the first twelve fields of one body for each lane as rows.
func (g *gen) fetch(bodies reg.Register, numbers, to operand.Mem) {
	g.setRows(to, g.fields(otherRows/4, func(lane int) operand.Mem {
		offset := loadWord(numbers.Offset(4 * lane))
		asm.SHLQ(operand.U8(bodyShift), offset)
		return operand.Mem{Base: bodies, Index: offset, Scale: 1}
	}))
}

func (g *gen) setRows(to operand.Mem, rows []op) {
	for i, row := range rows {
		g.set(to.Offset(i*rowSize), row)
	}
}

func (g *gen) label(name string) operand.LabelRef {
	g.labels++
	return operand.LabelRef(fmt.Sprint(name, g.labels))
}

func place(label operand.LabelRef) { asm.Label(string(label)) }

// each runs body while at is below end, adding step. Body may jump to next.
func (g *gen) each(at, end reg.Register, step int, body func(next operand.LabelRef)) {
	loop, next, done := g.label("loop"), g.label("next"), g.label("done")
	asm.CMPQ(at, end)
	asm.JAE(done)
	place(loop)
	body(next)
	place(next)
	asm.ADDQ(operand.U32(step), at)
	asm.CMPQ(at, end)
	asm.JB(loop)
	place(done)
}

func address(of operand.Mem) reg.Register {
	r := asm.GP64()
	asm.LEAQ(of, r)
	return r
}

func times(from reg.Register, factor uint32) reg.GPVirtual {
	r := asm.GP64()
	asm.IMUL3Q(operand.U32(factor), from, r)
	return r
}

func shifted(from reg.Register, bits uint8) reg.Register {
	r := clone(from)
	asm.SHLQ(operand.U8(bits), r)
	return r
}

func clone(from reg.Register) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

func counter(from uint32) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVL(operand.U32(from), r.As32())
	return r
}

func zero() reg.GPVirtual { return counter(0) }

func loadWord(from operand.Mem) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVL(from, r.As32())
	return r
}

func loadPointer(from operand.Mem) reg.Register {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}
