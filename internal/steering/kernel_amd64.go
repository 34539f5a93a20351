//go:build !purego

package steering

import (
	"unsafe"

	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

//go:generate go run -C ../../tools/kernels ./crowd -steering -out ../../internal/steering/kernel_amd64.s

func kernelFor(k soa.Kernel) kernel {
	switch k {
	case soa.AVX512:
		return kernel{preferAVX512, walkAVX512}
	case soa.AVX2:
		return kernel{preferAVX2, walkAVX2}
	}
	return kernel{preferGo, walkGo}
}

func preferAVX2(v *view, lo, hi int, s *shard)
func walkAVX2(v *view, lo, hi int, s *shard)

func preferAVX512(v *view, lo, hi int, s *shard)
func walkAVX512(v *view, lo, hi int, s *shard)

// The assembly takes these sizes and orders for granted. An index here is out of range,
// and stops the build, unless it is 0.
func _() {
	var mustBeZero [1]struct{}
	var a agent
	var c particle.Cursor
	_ = mustBeZero[shardSize-1024]
	_ = mustBeZero[unsafe.Sizeof(a)-76]
	_ = mustBeZero[unsafe.Offsetof(a.epoch)-unsafe.Offsetof(a.aim)-12]
	_ = mustBeZero[unsafe.Offsetof(a.gate)-unsafe.Offsetof(a.bisector)-12]
	_ = mustBeZero[unsafe.Offsetof(a.reach)-unsafe.Offsetof(a.destination)-12]
	_ = mustBeZero[unsafe.Offsetof(a.from)-52]
	_ = mustBeZero[unsafe.Sizeof(c)-16]
	_ = mustBeZero[unsafe.Offsetof(c.Rate)-8]
	_ = mustBeZero[unsafe.Offsetof(c.Field)-12]
	_ = mustBeZero[unsafe.Sizeof(c.Field)-2]
}
