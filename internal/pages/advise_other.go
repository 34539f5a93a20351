//go:build !linux

package pages

import "unsafe"

const available = false

func advise(unsafe.Pointer, int) {}
