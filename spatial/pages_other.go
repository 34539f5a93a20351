//go:build !linux

package spatial

func makeLarge[T any](n int) []T { return make([]T, n) }
