package motion

import (
	"math/bits"

	"github.com/throng-sim/throng/internal/bitset"
	"github.com/throng-sim/throng/internal/particle"
	"github.com/throng-sim/throng/soa"
)

//go:generate go run -C ../../tools/kernels ./arcs -out ../../internal/motion/onarcs_amd64.s -stubs ../../internal/motion/onarcs_stubs_amd64.go -pkg motion

// appendRowsOn appends the rows, from lo on, whose cursors are on one of some arcs.
func appendRowsOn(kernel soa.Kernel, rows []int32, arcs bitset.Set, cursors []particle.Cursor, lo int) []int32 {
	var found [64]uint64
	for ; lo < len(cursors); lo += 64 * len(found) {
		clear(found[:])
		some := cursors[lo:min(lo+64*len(found), len(cursors))]
		for i := onArcsSIMD(kernel, found[:], arcs, some); i < len(some); i++ {
			if arc := some[i].Arc; arc != none && arcs.Has(arc) {
				found[i/64] |= 1 << (i % 64)
			}
		}
		for i, word := range found[:] {
			for ; word != 0; word &= word - 1 {
				rows = append(rows, int32(lo+64*i+bits.TrailingZeros64(word)))
			}
		}
	}
	return rows
}
