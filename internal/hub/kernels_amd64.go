//go:build !purego

package hub

import "github.com/throng-sim/throng/soa"

func relax(k soa.Kernel, dst, from *row, rows []row, index []int32, weights []uint32) {
	switch {
	case k == soa.Go || len(weights) == 0:
		relaxGo(dst, from, rows, index, weights)
	case k == soa.AVX2:
		relaxAVX2(dst, from, &rows[0], &index[0], &weights[0], len(weights))
	default:
		relaxAVX512(dst, from, &rows[0], &index[0], &weights[0], len(weights))
	}
}

func meet(k soa.Kernel, out, in, mask *row) (cost uint32, lanes uint64) {
	switch k {
	case soa.Go:
		return meetGo(out, in, mask)
	case soa.AVX2:
		return meetAVX2(out, in, mask)
	}
	return meetAVX512(out, in, mask)
}

func tighten(k soa.Kernel, hops *hopRow, tail, head *row, weight uint32, choice uint8) {
	switch k {
	case soa.Go:
		tightenGo(hops, tail, head, weight, choice)
	case soa.AVX2:
		tightenAVX2(hops, tail, head, weight, uint32(choice))
	default:
		tightenAVX512(hops, tail, head, weight, uint32(choice))
	}
}
