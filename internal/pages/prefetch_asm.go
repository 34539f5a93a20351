//go:build (amd64 || arm64) && !purego

package pages

import "unsafe"

//go:noescape
func prefetch(start unsafe.Pointer, size int)

//go:noescape
func prefetchEach(first *Address, count int)

//go:noescape
func prefetchAt(values unsafe.Pointer, valueSize int, keys unsafe.Pointer, keySize, count int)
