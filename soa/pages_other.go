//go:build !linux

package soa

import "unsafe"

func wantHugePages(unsafe.Pointer, int) {}
