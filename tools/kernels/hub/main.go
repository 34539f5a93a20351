// Command hub generates the AVX2 and AVX-512 kernels of package hub. Each is
// explained at its Go twin, in that package's kernels.go.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	rowShift = 8 // a row is 64 lanes of 4 bytes
	rowBytes = 1 << rowShift
	// readAhead is in bytes. A sweep's weights lie in order, and come from main memory.
	readAhead = 1024
)

// An isa is an instruction set, and the size of its vectors.
type isa struct {
	name   string
	bytes  int
	vector func() reg.VecVirtual
}

var (
	avx2   = isa{"AVX2", 32, build.YMM}
	avx512 = isa{"AVX512", 64, build.ZMM}
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	for _, set := range []isa{avx2, avx512} {
		set.relax()
		set.meet()
	}
	tightenAVX2()
	tightenAVX512()
	build.Generate()
}

// begin starts a function, and returns its first arguments in registers.
func (s isa) begin(name, signature string, count int) []reg.Register {
	build.TEXT(name+s.name, build.NOSPLIT, signature)
	build.Pragma("noescape")
	arguments := make([]reg.Register, count)
	for i := range arguments {
		arguments[i] = build.Load(build.ParamIndex(i), build.GP64())
	}
	return arguments
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

// part returns the address of one of a row's vectors.
func (s isa) part(row reg.Register, i int) operand.Mem {
	return operand.Mem{Base: row, Disp: i * s.bytes}
}

func (s isa) load(row reg.Register) []reg.VecVirtual {
	parts := make([]reg.VecVirtual, rowBytes/s.bytes)
	for i := range parts {
		parts[i] = s.vector()
		build.VMOVUPS(s.part(row, i), parts[i])
	}
	return parts
}

// splat returns a vector with a 32-bit argument in every lane.
func (s isa) splat(name string) reg.VecVirtual {
	v := s.vector()
	build.VMOVD(build.Load(build.Param(name), build.GP32()), v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

func (s isa) relax() {
	a := s.begin("relax", "func(dst, from, rows *[64]uint32, index *int32, weights *uint32, count int)", 6)
	dst, from, rows, index, weights, count := a[0], a[1], a[2], a[3], a[4], a[5]
	least, weight, row := s.load(from), s.vector(), build.GP64()
	// The count runs from minus the length up to 0, so that the weights are read forwards.
	build.LEAQ(operand.Mem{Base: index, Index: count, Scale: 4}, index)
	build.LEAQ(operand.Mem{Base: weights, Index: count, Scale: 4}, weights)
	build.NEGQ(count)
	build.Label("next")
	build.MOVLQSX(operand.Mem{Base: index, Index: count, Scale: 4}, row)
	build.SHLQ(operand.U8(rowShift), row)
	build.ADDQ(rows, row)
	build.VPBROADCASTD(operand.Mem{Base: weights, Index: count, Scale: 4}, weight)
	build.PREFETCHT0(operand.Mem{Base: weights, Index: count, Scale: 4, Disp: readAhead})
	for i, part := range least {
		sum := s.vector()
		build.VPADDD(s.part(row, i), weight, sum)
		build.VPMINUD(sum, part, part)
	}
	build.INCQ(count)
	build.JNZ(operand.LabelRef("next"))
	for i, part := range least {
		build.VMOVUPS(part, s.part(dst, i))
	}
	end()
}

func (s isa) meet() {
	a := s.begin("meet", "func(out, in, mask *[64]uint32) (cost uint32, lanes uint64)", 3)
	sums := s.load(a[0])
	for i, sum := range sums {
		build.VPADDD(s.part(a[1], i), sum, sum)
		build.VORPS(s.part(a[2], i), sum, sum)
	}
	least, cost, lanes := s.least(sums), build.GP32(), build.GP64()
	build.VMOVD(least.AsX(), cost)
	build.XORQ(lanes, lanes)
	for i, sum := range sums {
		equal := s.equal(sum, least)
		build.SHLQ(operand.U8(i*s.bytes/4), equal)
		build.ORQ(equal, lanes)
	}
	build.Store(cost, build.ReturnIndex(0))
	build.Store(lanes, build.ReturnIndex(1))
	end()
}

// least returns a vector with the least of all the parts' lanes in every lane.
func (s isa) least(parts []reg.VecVirtual) reg.VecVirtual {
	least, other := s.vector(), s.vector()
	build.VPMINUD(parts[0], parts[1], least)
	for _, part := range parts[2:] {
		build.VPMINUD(part, least, least)
	}
	swaps := []operand.U8{0b01_00_11_10, 0b10_11_00_01}
	if s.bytes == avx2.bytes {
		build.VPERMQ(swaps[0], least, other)
		build.VPMINUD(other, least, least)
	} else {
		for _, swap := range swaps {
			build.VSHUFI32X4(swap, least, least, other)
			build.VPMINUD(other, least, least)
		}
	}
	for _, swap := range swaps {
		build.VPSHUFD(swap, least, other)
		build.VPMINUD(other, least, least)
	}
	return least
}

// equal returns a bit for each lane in which two vectors agree. It may overwrite a.
func (s isa) equal(a, b reg.VecVirtual) reg.GPVirtual {
	bits := build.GP64()
	if s.bytes == avx2.bytes {
		build.VPCMPEQD(a, b, a)
		build.VMOVMSKPS(a, bits.As32())
	} else {
		mask := build.K()
		build.VPCMPEQD(a, b, mask)
		build.KMOVW(mask, bits.As32())
	}
	return bits
}
