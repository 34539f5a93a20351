// Package common has what several of the generators need.
package common

import (
	"sync"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// BitLists lists the set bits of each mask of eight lanes, a byte each. With it AVX2, which has no
// instruction to compress a vector, can pack the lanes that pass a test.
func BitLists() (lists [256]uint64) {
	for mask := range lists {
		for lane := 7; lane >= 0; lane-- {
			if mask>>lane&1 != 0 {
				lists[mask] = lists[mask]<<8 | uint64(lane)
			}
		}
	}
	return lists
}

// SetBits returns BitLists as a table in avo's default context.
var SetBits = sync.OnceValue(func() operand.Mem {
	table := build.GLOBL("setBits", build.RODATA|build.NOPTR)
	for mask, lanes := range BitLists() {
		build.DATA(8*mask, operand.U64(lanes))
	}
	return table
})

// Argument returns where an argument of the present function lies on the stack.
func Argument(name string) operand.Mem {
	basic, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}
