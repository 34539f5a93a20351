//go:build !purego

package motion

import (
	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

// onArcsSIMD sets a bit of found for each cursor that is on one of some arcs. It looks at as many
// cursors as fill whole vectors, and returns that number.
func onArcsSIMD(kernel soa.Kernel, found []uint64, arcs bitset.Set, cursors []particle.Cursor) int {
	if kernel == soa.Go || len(cursors) < 8 {
		return 0
	}
	onArcsAVX2(&found[0], &arcs[0], &cursors[0].To, len(cursors)/8)
	return len(cursors) &^ 7
}
