// Package pages makes large tables cheaper to read. It puts them on huge pages,
// where the system has them, and brings their parts into the cache ahead of need.
package pages

import "unsafe"

const (
	small = 4 << 10
	huge  = 2 << 20
)

// Advise asks for huge pages for those that lie wholly within a slice's capacity.
func Advise[T any](values []T) {
	var one T
	start, size := unsafe.Pointer(unsafe.SliceData(values)), cap(values)*int(unsafe.Sizeof(one))
	if skip := int(-uintptr(start) % small); size >= huge+skip {
		advise(unsafe.Add(start, skip), size-skip)
	}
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
	Advise(values)
	skip := (int(-uintptr(unsafe.Pointer(&values[0]))%huge) + size - 1) / size
	return values[skip : skip+n]
}
