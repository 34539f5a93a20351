package hub

import (
	"math"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A cut is straight, and lies across one of nine directions: an axis (0 to 2), or the
// sum (3 to 5) or difference (6 to 8) of the two axes other than that one.
const directions = 9

// maxBins is the most offsets that are tried along a direction.
const maxBins = 1024

// An extent says where a node lies along each direction, and how far on its
// neighbours reach. A cut between the two puts the node in the separator.
type extent [directions]struct{ at, reach float32 }

// measure works out the extents of the nodes from lo up to hi.
func measure(extents []extent, g *spatial.Graph, lo, hi int) {
	for node := lo; node < hi; node++ {
		at := project(g.Points[node].Sub(g.Points[0]))
		reach := at
		for _, head := range g.Head[g.First[node]:g.First[node+1]] {
			for d, there := range project(g.Points[head].Sub(g.Points[0])) {
				reach[d] = max(reach[d], there)
			}
		}
		for d := range directions {
			extents[node][d].at, extents[node][d].reach = at[d], reach[d]
		}
	}
}

func project(v spatial.Vec) [directions]float32 {
	narrow := func(x float64) float32 { return float32(max(-1e37, min(x, 1e37))) }
	x, y, z := narrow(v.X), narrow(v.Y), narrow(v.Z)
	return [directions]float32{x, y, z, y + z, z + x, x + y, y - z, z - x, x - y}
}

// A ruler divides a direction into bins of equal size.
type ruler struct {
	direction  int
	from, rate float64
	last       float64 // the number of the last bin
}

func (r *ruler) bin(at float32) int {
	place := float64((float64(at) - r.from) * r.rate)
	if place >= r.last {
		return int(r.last)
	}
	return int(place)
}

// rulers appends the rulers that are worth trying on some nodes: along each axis, and
// along the diagonals of the two axes in which they spread the most.
func rulers(dst []ruler, extents []extent, nodes []int32) []ruler {
	var lo, hi [3]float32
	for axis := range lo {
		lo[axis], hi[axis] = math.MaxFloat32, -math.MaxFloat32
	}
	for _, node := range nodes {
		for axis, e := range extents[node][:3] {
			if e.at < lo[axis] {
				lo[axis] = e.at
			}
			if e.at > hi[axis] {
				hi[axis] = e.at
			}
		}
	}
	bins := float64(min(len(nodes), maxBins))
	add := func(direction int, from, to float32) {
		if from < to {
			dst = append(dst, ruler{direction, float64(from), bins / (float64(to) - float64(from)), bins - 1})
		}
	}
	thin := 0
	for axis := range lo {
		add(axis, lo[axis], hi[axis])
		if hi[axis]-lo[axis] < hi[thin]-lo[thin] {
			thin = axis
		}
	}
	a, b := (thin+1)%3, (thin+2)%3
	add(3+thin, lo[a]+lo[b], hi[a]+hi[b])
	add(6+thin, lo[a]-hi[b], hi[a]-lo[b])
	return dst
}

// A cutter is one worker's scratch memory for choosing cuts.
type cutter struct {
	rulers []ruler
	// For each ruler and bin: how many nodes lie in it, and how many reach no further.
	counts [5][maxBins]struct{ at, reach int32 }
}

// halve moves the nodes beyond the best cut to the end, and returns where they begin.
// Each side has a node at least. The best cut has the least separator/(left × right).
func (c *cutter) halve(extents []extent, nodes []int32) int {
	c.rulers = rulers(c.rulers[:0], extents, nodes)
	bins := min(len(nodes), maxBins)
	for i := range c.rulers {
		clear(c.counts[i][:bins])
	}
	for _, node := range nodes {
		for i := range c.rulers {
			r := &c.rulers[i]
			e := extents[node][r.direction]
			c.counts[i][r.bin(e.at)].at++
			c.counts[i][r.bin(e.reach)].reach++
		}
	}
	var best *ruler
	lastBin, least := 0, math.Inf(1)
	for i := range c.rulers {
		var before, left int32
		for bin, count := range c.counts[i][:bins-1] {
			before, left = before+count.at, left+count.reach
			right := int32(len(nodes)) - before
			if before == 0 || right == 0 {
				continue
			}
			// The ones keep a small island, or an empty side, from deciding alone.
			if score := float64(before-left+1) / float64(int64(left+1)*int64(right)); score < least {
				best, lastBin, least = &c.rulers[i], bin, score
			}
		}
	}
	if best == nil { // all the nodes are in one place
		slices.Sort(nodes)
		return len(nodes) / 2
	}
	return partition(nodes, func(node int32) bool { return best.bin(extents[node][best.direction].at) <= lastBin })
}

// partition moves the nodes that pass a test to the front, and returns their number.
func partition(nodes []int32, first func(node int32) bool) (count int) {
	for i, node := range nodes {
		if first(node) {
			nodes[i], nodes[count] = nodes[count], node
			count++
		}
	}
	return count
}
