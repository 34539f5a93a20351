//go:build !linux

package memory

func limits() []Limit { return nil }
