//go:build !amd64 || purego

package motion

import (
	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

func onArcsSIMD(soa.Kernel, []uint64, bitset.Set, []particle.Cursor) int { return 0 }
