package soa

import (
	"fmt"
	"slices"
)

// A Kernel is a choice of instruction set. Every kernel gives the same bits.
type Kernel uint8

// The kernels, from slowest to fastest after Auto.
const (
	Auto   Kernel = iota // the fastest that the machine has
	Go                   // plain Go, for any machine
	AVX2                 // 8 lanes
	AVX512               // 16 lanes; needs AVX-512 F, DQ, BW and VL
)

var kernelNames = []string{"auto", "go", "avx2", "avx512"}

// Kernels returns the kernels that this machine and build can run, slowest first.
func Kernels() []Kernel { return []Kernel{Go, AVX2, AVX512}[:fastest()] }

// Resolve turns Auto into a real kernel, and refuses one that cannot run here.
func (k Kernel) Resolve() (Kernel, error) {
	switch {
	case k == Auto:
		return fastest(), nil
	case k > fastest():
		return Go, fmt.Errorf("kernel %v cannot run on this machine or in this build: use auto or one of %v", k, Kernels())
	}
	return k, nil
}

// String returns the kernel's name in lower case.
func (k Kernel) String() string {
	if int(k) >= len(kernelNames) {
		return fmt.Sprintf("Kernel(%d)", uint8(k))
	}
	return kernelNames[k]
}

// MarshalText returns the kernel's name.
func (k Kernel) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kernel's name.
func (k *Kernel) UnmarshalText(text []byte) error {
	i := slices.Index(kernelNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown kernel %q: use auto, avx512, avx2 or go", text)
	}
	*k = Kernel(i)
	return nil
}
