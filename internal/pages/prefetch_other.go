//go:build !(amd64 || arm64) || purego

package pages

import "unsafe"

func prefetch(unsafe.Pointer, int) {}

func prefetchEach(*Address, int) {}

func prefetchAt(unsafe.Pointer, int, unsafe.Pointer, int, int) {}
