package hub

import (
	"context"
	"fmt"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

const (
	// leafSize is the most nodes in a piece that is not cut further.
	leafSize = 12
	// maxDepth is the most ancestors that a node may have. A graph that needs more
	// has separators so wide that A* is quicker.
	maxDepth = 1 << 14
	// maxLevels stops a dissection whose cuts only peel off a few nodes at a time.
	maxLevels = 256
	// dissectBytes is the memory for each node while a topology is made.
	dissectBytes = 128
)

// A piece is a part of the graph during nested dissection. Its nodes have the ranks
// from lo up to hi: first its separator, then its left half, then its right half.
type piece struct {
	lo, left, right, hi int32
	depth               int32 // the number of nodes in the separators above it
	halves              [2]*piece
}

// A dissection orders a graph's nodes, a level of pieces at a time.
type dissection struct {
	graph   *spatial.Graph
	order   []int32 // the node of each rank
	extents []extent
	// beyond holds the last level at which a node was put in a right half. A piece's
	// nodes have neighbours only in it and in finished separators, so pieces of one
	// level can share this.
	beyond []int32
}

// dissect returns the whole graph's piece, and the node of each rank.
func dissect(ctx context.Context, g *spatial.Graph, o Options) (*piece, []int32, error) {
	n := len(g.Points)
	d := dissection{g, count(n), make([]extent, n), make([]int32, n)}
	err := o.spans(ctx, n, func(lo, hi int) { measure(d.extents, g, lo, hi) })
	cutters := make([]cutter, o.Pool.Workers())
	whole := &piece{hi: int32(n)}
	for level, pieces := int32(1), []*piece{whole}; len(pieces) > 0 && err == nil; level++ {
		err = o.Pool.Run(ctx, len(pieces), func(worker, i int) { d.split(&cutters[worker], pieces[i], level) })
		var halves []*piece
		for _, p := range pieces {
			if p.depth+p.left-p.lo > maxDepth || level > maxLevels {
				return nil, nil, fmt.Errorf("%w: straight cuts cross too many of the graph's edges", ErrDeclined)
			}
			for _, half := range p.halves {
				if half != nil {
					halves = append(halves, half)
				}
			}
		}
		pieces = halves
	}
	return whole, d.order, err
}

// split finds a piece's separator and halves. A small piece is all separator.
func (d *dissection) split(c *cutter, p *piece, level int32) {
	g, nodes := d.graph, d.order[p.lo:p.hi]
	if len(nodes) <= leafSize {
		p.left, p.right = p.hi, p.hi
		return
	}
	right := c.halve(d.extents, nodes)
	for _, node := range nodes[right:] {
		d.beyond[node] = level
	}
	left := partition(nodes[:right], func(node int32) bool {
		return slices.ContainsFunc(g.Head[g.First[node]:g.First[node+1]], func(head int32) bool { return d.beyond[head] == level })
	})
	slices.Sort(nodes[:left])
	p.left, p.right = p.lo+int32(left), p.lo+int32(right)
	if left < right {
		p.halves[0] = &piece{lo: p.left, hi: p.right, depth: p.depth + int32(left)}
	}
	p.halves[1] = &piece{lo: p.right, hi: p.hi, depth: p.depth + int32(left)}
}

// count returns the numbers from 0 up to n.
func count(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
