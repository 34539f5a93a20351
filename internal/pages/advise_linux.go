package pages

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const available = true

func advise(start unsafe.Pointer, size int) {
	_ = unix.Madvise(unsafe.Slice((*byte)(start), size), unix.MADV_HUGEPAGE) // a refusal only costs speed
}
