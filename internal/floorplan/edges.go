package floorplan

import (
	"cmp"
	"math"
	"slices"
)

const (
	// reach is the longest edge, in spacings: a knight's move, and a little more.
	reach = 2.3
	// chainEdges is how many of the nearest points in sight are joined to one of the
	// chain, from the lattice and again from the chain. Without a limit, a finely
	// drawn curve would join all its points to each other.
	chainEdges = 12
	// edgeSlack is the share of the clearance that an edge must keep from corners.
	edgeSlack = 0.95
)

// join returns the edges, each once and with its lower row first.
func (l *layout) join() (edges [][2]int32) {
	index := newBuckets(l.bounds, len(l.points), func(i int) box { return emptyBox.with(l.points[i]) })
	lattice := int32(len(l.cells))
	var near []int32
	for i, p := range l.points {
		from := int32(i)
		near = near[:0]
		for to := range index.near(emptyBox.with(p).grown(reach * l.spacing)) {
			way := l.points[to].Sub(p)
			if run := flat(way).Len(); run > 0 && run <= reach*l.spacing && math.Abs(way.Z) <= float64(steepest*run)+l.options.Step {
				near = append(near, to)
			}
		}
		if from >= lattice {
			edges = l.joinChain(edges, from, near)
			continue
		}
		for _, to := range near {
			if to > from && to < lattice && adjacent(l.cells[from], l.cells[to]) && l.passable(from, to) {
				edges = append(edges, [2]int32{from, to})
			}
		}
	}
	slices.SortFunc(edges, func(a, b [2]int32) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	return slices.Compact(edges)
}

// adjacent reports whether two cells that are within reach have no other on the line between them.
func adjacent(a, b [2]int) bool { return (a[0]-b[0])%2 != 0 || (a[1]-b[1])%2 != 0 }

func (l *layout) joinChain(edges [][2]int32, from int32, near []int32) [][2]int32 {
	p := l.points[from]
	slices.SortStableFunc(near, func(a, b int32) int { return cmp.Compare(l.points[a].Dist(p), l.points[b].Dist(p)) })
	toLattice, toChain := 0, 0
	for _, to := range near {
		count := &toChain
		if int(to) < len(l.cells) {
			count = &toLattice
		}
		if *count < chainEdges && l.passable(from, to) {
			edges = append(edges, [2]int32{min(from, to), max(from, to)})
			*count++
		}
	}
	return edges
}

func (l *layout) passable(from, to int32) bool {
	line := segment{l.points[from], l.points[to]}
	if l.grazes(line, edgeSlack*l.clearance) {
		return false
	}
	if l.Level() {
		return true
	}
	sag, ledge, ok := l.walk(line.a, line.b)
	return ok && sag <= max(l.options.Step/2, l.spacing/3)+ledge
}
