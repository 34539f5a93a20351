//go:build unix

// Package guard gives tests slices that end at an unreadable page, so that a
// kernel which runs past the end crashes instead of passing by luck.
package guard

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Clone returns a guarded copy of values, which must hold no pointers. It is
// freed when the test ends.
func Clone[T any](t testing.TB, values []T) []T {
	t.Helper()
	var zero T
	page, size := os.Getpagesize(), len(values)*int(unsafe.Sizeof(zero))
	end := (size + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, end+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	if err := unix.Mprotect(memory[end:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	guarded := unsafe.Slice((*T)(unsafe.Pointer(&memory[end-size])), len(values))
	copy(guarded, values)
	return guarded
}
