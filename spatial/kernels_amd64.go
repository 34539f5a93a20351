//go:build !purego

package spatial

import (
	"unsafe"

	"github.com/throng-sim/throng/soa"
)

// The AVX-512 kernel uses these too: a line of cells seldom fills 8 lanes.

func bound(k soa.Kernel, points []Vec) box {
	if k == soa.Go {
		return boundGo(points)
	}
	var c [2][4]float64
	boundAVX2(&c, (*[3]float64)(unsafe.Pointer(&points[0])), len(points))
	return box{Vec{c[0][0], c[0][1], c[0][2]}, Vec{c[1][0], c[1][1], c[1][2]}}
}

func locate(k soa.Kernel, dst []slot, points []Vec, f *frame) {
	if k == soa.Go || len(points) == 0 {
		locateGo(dst, points, f)
		return
	}
	locateAVX2(words(dst[:len(points)]), (*[3]float64)(unsafe.Pointer(&points[0])), len(points), (*[5][4]float64)(unsafe.Pointer(f)))
}

func scanBlock(k soa.Kernel, dst []roughNearest, queries []slot, c *cells) {
	if k == soa.Go || len(dst) == 0 {
		scanBlockGo(dst, queries, c)
		return
	}
	scanBlockAVX2(words(dst), words(queries[:len(dst)+lookAhead]), len(dst), &c.start[0], words(c.slots), &c.block[0], len(c.block))
}

func rank(k soa.Kernel, keys *[lanes][lanes]uint32, from *[lanes]uint32, queries *[3][lanes]float32, c *candidates, count int) {
	if k == soa.Go || count == 0 {
		rankGo(keys, from, queries, c, count)
		return
	}
	rankAVX2(keys, from, queries, &c.at[0][0], count)
}

func sift(k soa.Kernel, dst *candidates, slots []slot, runs []run, s *shell) int {
	if k == soa.Go || len(runs) == 0 {
		return siftGo(dst, slots, runs, s)
	}
	return siftAVX2(&dst.at[0][0], words(slots), (*[2]int32)(unsafe.Pointer(&runs[0])), len(runs), (*[8]float32)(unsafe.Pointer(s)))
}

func pick(kernel soa.Kernel, h *neighbourhood, r *ranking, k int, c *candidates) uint8 {
	if kernel == soa.Go {
		return pickGo(h, r, k, c)
	}
	return pickAVX2((*byte)(unsafe.Pointer(h)), (*byte)(unsafe.Pointer(r)), k, &c.nodes[0])
}

func measure(k soa.Kernel, h *neighbourhood, points []Vec) {
	if k == soa.Go {
		measureGo(h, points)
		return
	}
	measureAVX2((*byte)(unsafe.Pointer(h)), (*[3]float64)(unsafe.Pointer(&points[0])))
}

func listPairs(k soa.Kernel, dst []tilePair, h *neighbourhood, t *tile, unlisted *[maxTile]sqDist) (int, uint8) {
	if k == soa.Go {
		return listPairsGo(dst, h, t, unlisted)
	}
	return listPairsAVX2((*uint64)(&dst[0]), (*byte)(unsafe.Pointer(h)), t.first, t.end-t.first, (*uint64)(&unlisted[0]))
}

func expand(k soa.Kernel, g *Graph, arcs []tileArc, first int32) {
	if k == soa.Go || len(arcs) < 4 {
		expandGo(g, arcs, first)
		return
	}
	base := g.First[first]
	expandAVX2(&g.Head[base], &g.Twin[base], &g.Length[base], (*[2]int32)(unsafe.Pointer(&arcs[0])), len(arcs), (*[3]float64)(unsafe.Pointer(&g.Points[first])), first)
}

func descend(k soa.Kernel, p *packet, g *Grid, stack *descentStack) {
	var oriented *[6]float64
	if g.oriented != nil {
		oriented = (*[6]float64)(unsafe.Pointer(&g.oriented.boxes[0]))
	}
	tree, points := (*[8]float64)(unsafe.Pointer(&g.tree[0])), (*[3]float64)(unsafe.Pointer(&g.points[0]))
	// The kernel gives up in a tree that is deeper than its stack.
	if k == soa.Go || !descendAVX2((*[9][8]float64)(unsafe.Pointer(p)), tree, oriented, points, &g.rows[0], (*[64][12]float64)(stack)) {
		descendGo(p, g)
	}
}

func words[T slot | roughNearest](s []T) *[4]float32 { return (*[4]float32)(unsafe.Pointer(&s[0])) }
