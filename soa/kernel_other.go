//go:build !amd64 || purego

package soa

func fastest() Kernel { return Go }
