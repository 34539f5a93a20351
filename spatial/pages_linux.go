package spatial

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// makeLarge is make, on huge pages where it can get them. They are quicker to
// touch for the first time, and to reach at random. T must hold no pointers.
func makeLarge[T any](n int) []T {
	const page = 2 << 20
	s := make([]T, n)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), n*int(unsafe.Sizeof(s[0])))
	if skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(s))) % page); len(bytes) >= skip+page {
		_ = unix.Madvise(bytes[skip:][:(len(bytes)-skip)&^(page-1)], unix.MADV_HUGEPAGE) // a refusal only costs speed
	}
	return s
}
