//go:build !purego

package hub

import "github.com/throng-sim/throng/soa"

// Every arm64 processor has NEON, so it needs no soa.Kernel of its own. In plain Go the
// index would be slower than A* for many of the batches that it is chosen for.

func relax(_ soa.Kernel, dst, from *row, rows []row, index []int32, weights []uint32) {
	if len(weights) == 0 {
		*dst = *from
		return
	}
	relaxNEON(dst, from, &rows[0], &index[0], &weights[0], len(weights))
}

func meet(_ soa.Kernel, out, in, mask *row) (cost uint32, lanes uint64) {
	return meetGo(out, in, mask)
}

func tighten(_ soa.Kernel, hops *hopRow, tail, head *row, weight uint32, choice uint8) {
	tightenNEON(hops, tail, head, weight, uint32(choice))
}

//go:noescape
func relaxNEON(dst, from, rows *row, index *int32, weights *uint32, count int)

//go:noescape
func tightenNEON(hops *hopRow, tail, head *row, weight, choice uint32)
