//go:build (!amd64 && !arm64) || purego

package hub

import "github.com/throng-sim/throng/soa"

func relax(_ soa.Kernel, dst, from *row, rows []row, index []int32, weights []uint32) {
	relaxGo(dst, from, rows, index, weights)
}

func meet(_ soa.Kernel, out, in, mask *row) (cost uint32, lanes uint64) {
	return meetGo(out, in, mask)
}

func tighten(_ soa.Kernel, hops *hopRow, tail, head *row, weight uint32, choice uint8) {
	tightenGo(hops, tail, head, weight, choice)
}
