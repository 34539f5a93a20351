package soa

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// wantHugePages asks for huge pages, which make scattered rows cheaper to reach
// and a new column quicker to fill. A refusal only costs that speed.
func wantHugePages(start unsafe.Pointer, size int) {
	memory := unsafe.Slice((*byte)(start), size)
	skip := int(-uintptr(start) % uintptr(os.Getpagesize()))
	_ = unix.Madvise(memory[min(skip, size):], unix.MADV_HUGEPAGE)
}
