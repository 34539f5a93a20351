package pages

import "unsafe"

// Prefetch starts to bring a slice into the cache, and does not wait for it. It is
// only a hint: it reads nothing, so it cannot race with a write.
func Prefetch[T any](values []T) {
	var one T
	prefetch(unsafe.Pointer(unsafe.SliceData(values)), len(values)*int(unsafe.Sizeof(one)))
}

// An Address is a place to prefetch. A wrong one does no harm.
type Address uintptr

// AddressOf returns the address of a slice's element, without checking the index.
func AddressOf[T any](values []T, index int32) Address {
	var one T
	return Address(unsafe.Pointer(unsafe.SliceData(values))) + Address(index)*Address(unsafe.Sizeof(one))
}

// PrefetchEach is Prefetch for the cache line at each address.
func PrefetchEach(addresses []Address) {
	if len(addresses) > 0 {
		prefetchEach(&addresses[0], len(addresses))
	}
}
