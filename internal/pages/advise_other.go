//go:build !linux

package pages

const available = false

func advise(_, _ uintptr) {}
