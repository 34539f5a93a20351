package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const tightenSignature = "func(hops *[64]uint8, tail, head *[64]uint32, weight, choice uint32)"

func tightenAVX512() {
	s := avx512
	a := s.begin("tighten", tightenSignature, 3)
	hops, tail, head := operand.Mem{Base: a[0]}, a[1], a[2]
	weight, choice := s.splat("weight"), s.splat("choice")
	build.VPBROADCASTB(choice.AsX(), choice)
	var tight [4]reg.OpmaskVirtual
	for i := range tight {
		sum := s.vector()
		tight[i] = build.K()
		build.VPADDD(s.part(head, i), weight, sum)
		build.VPCMPEQD(s.part(tail, i), sum, tight[i])
	}
	build.KUNPCKWD(tight[0], tight[1], tight[0])
	build.KUNPCKWD(tight[2], tight[3], tight[2])
	build.KUNPCKDQ(tight[0], tight[2], tight[0])
	old := s.vector()
	build.VMOVUPS(hops, old)
	build.VPMINUB(choice, old, tight[0], old)
	build.VMOVUPS(old, hops)
	end()
}

func tightenAVX2() {
	// Packing works within each half of a vector. This order undoes that.
	order := build.GLOBL("packOrder", build.RODATA|build.NOPTR)
	for i, lane := range []operand.U32{0, 4, 1, 5, 2, 6, 3, 7} {
		build.DATA(4*i, lane)
	}

	s := avx2
	a := s.begin("tighten", tightenSignature, 3)
	hops, tail, head := a[0], a[1], a[2]
	weight, choice, unpack := s.splat("weight"), s.splat("choice"), s.vector()
	build.VPBROADCASTB(choice.AsX(), choice)
	build.VMOVUPS(order, unpack)
	for half := range 2 {
		var tight [4]reg.VecVirtual
		for i := range tight {
			tight[i] = s.vector()
			build.VPADDD(s.part(head, 4*half+i), weight, tight[i])
			build.VPCMPEQD(s.part(tail, 4*half+i), tight[i], tight[i])
		}
		build.VPACKSSDW(tight[1], tight[0], tight[0])
		build.VPACKSSDW(tight[3], tight[2], tight[2])
		build.VPACKSSWB(tight[2], tight[0], tight[0])
		build.VPERMD(tight[0], unpack, tight[0])
		old, lower := s.vector(), s.vector()
		build.VMOVUPS(s.part(hops, half), old)
		build.VPMINUB(choice, old, lower)
		build.VPBLENDVB(tight[0], lower, old, old)
		build.VMOVUPS(old, s.part(hops, half))
	}
	end()
}
