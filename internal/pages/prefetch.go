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

// PrefetchAt is Prefetch for the values at some indexes, which it does not check. A key is
// an int32 index, or a struct that begins with one.
func PrefetchAt[T, Key any](values []T, keys []Key) {
	var value T
	var key Key
	if len(values) > 0 && len(keys) > 0 {
		prefetchAt(unsafe.Pointer(&values[0]), int(unsafe.Sizeof(value)), unsafe.Pointer(&keys[0]), int(unsafe.Sizeof(key)), len(keys))
	}
}
