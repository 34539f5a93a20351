// Package pages makes large tables cheaper to read. It puts them on huge pages,
// where the system has them, and brings their parts into the cache ahead of need.
package pages

import (
	"strings"
	"unsafe"
)

const huge = 2 << 20 // bytes in a huge page

// Advise asks for huge pages for a slice's capacity, if it fills half of one. That includes the pages
// that it shares with its neighbours: new memory costs several times more in small pages.
func Advise[T any](values []T) {
	var one T
	if cap(values)*int(unsafe.Sizeof(one)) >= huge/2 {
		adviseAround(values[:cap(values)])
	}
}

// adviseAround asks for every huge page that some values touch.
func adviseAround[T any](values []T) {
	start := uintptr(unsafe.Pointer(&values[0]))
	end := start + uintptr(len(values))*unsafe.Sizeof(values[0])
	advise(start&^(huge-1), (end+huge-1)&^(huge-1))
}

// Unwritten returns n values on huge pages, which hold anything at all until they are written. It
// spares make's clearing, which one core does before any worker can begin. T must hold no pointer.
func Unwritten[T any](n int) []T {
	var one T
	size := n * int(unsafe.Sizeof(one))
	if size < huge/2 {
		return make([]T, n)
	}
	var memory strings.Builder // the standard library's only way to memory that is not cleared
	memory.Grow(size)
	memory.WriteByte(0)
	values := unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(memory.String()))), n)
	Advise(values)
	return values
}

// Make is make([]T, n), wholly on huge pages if it fills a third of one. It may
// take 4 MB more, so it suits the few tables that every frame reads.
func Make[T any](n int) []T {
	var one T
	size := int(unsafe.Sizeof(one))
	if !available || n*size < huge/3 {
		return make([]T, n)
	}
	values := make([]T, ((n*size+huge-1)/huge+1)*huge/size+1)
	skip := (int(-uintptr(unsafe.Pointer(&values[0]))%huge) + size - 1) / size
	adviseAround(values[skip : skip+n])
	return values[skip : skip+n]
}
