//go:build !amd64 || purego

package spatial

import "github.com/throng-sim/throng/soa"

func bound(_ soa.Kernel, points []Vec) box { return boundGo(points) }

func locate(_ soa.Kernel, dst []slot, points []Vec, f *frame) { locateGo(dst, points, f) }

func scanBlock(_ soa.Kernel, dst []roughNearest, queries []slot, c *cells) {
	scanBlockGo(dst, queries, c)
}

func rank(_ soa.Kernel, keys *[lanes][lanes]uint32, from *[lanes]uint32, queries *[3][lanes]float32, slots []slot) {
	rankGo(keys, from, queries, slots)
}

func descend(_ soa.Kernel, p *packet, g *Grid, _ *descentStack) { descendGo(p, g) }

func filterBox(_ soa.Kernel, dst, slots []slot, corners *[2]slot) int {
	return filterBoxGo(dst, slots, corners)
}

func measure(_ soa.Kernel, dst []sqDist, links []link, points []Vec) { measureGo(dst, links, points) }

func measureLengths(_ soa.Kernel, dst []float32, links []link, points []Vec) {
	measureLengthsGo(dst, links, points)
}

func sift(_ soa.Kernel, dst []int32, slots []slot, runs []run, s *shell) int {
	return siftGo(dst, slots, runs, s)
}
