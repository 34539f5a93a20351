//go:build !amd64 || purego

package spatial

import "github.com/throng-sim/throng/soa"

func bound(_ soa.Kernel, points []Vec) box { return boundGo(points) }

func locate(_ soa.Kernel, dst []slot, points []Vec, f *frame) { locateGo(dst, points, f) }

func scanBlock(_ soa.Kernel, dst []roughNearest, queries []slot, c *cells) {
	scanBlockGo(dst, queries, c)
}

func rank(_ soa.Kernel, keys *[lanes][lanes]uint32, from *[lanes]uint32, queries *[3][lanes]float32, c *candidates, count int) {
	rankGo(keys, from, queries, c, count)
}

func descend(_ soa.Kernel, p *packet, g *Grid, _ *descentStack) { descendGo(p, g) }

func pick(_ soa.Kernel, h *neighbourhood, r *ranking, k int, c *candidates) uint8 {
	return pickGo(h, r, k, c)
}

func measure(_ soa.Kernel, h *neighbourhood, points []Vec) { measureGo(h, points) }

func listPairs(_ soa.Kernel, dst []tilePair, h *neighbourhood, t *tile, unlisted *[maxTile]sqDist) (int, uint8) {
	return listPairsGo(dst, h, t, unlisted)
}

func expand(_ soa.Kernel, g *Graph, arcs []tileArc, first int32) { expandGo(g, arcs, first) }

func sift(_ soa.Kernel, dst *candidates, slots []slot, runs []run, s *shell) int {
	return siftGo(dst, slots, runs, s)
}
