//go:build !amd64 || purego

package soa

func (l *Legs) advanceSIMD(Kernel, int, int, float32, float32, []int32) (done, found int) {
	return 0, 0
}
