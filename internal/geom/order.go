package geom

// Lesser is min as the SIMD instruction has it: b if either is NaN, and between zeros of
// either sign. So a kernel's Go twin gets the kernel's bits.
func Lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Greater is max as the SIMD instruction has it.
func Greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}
