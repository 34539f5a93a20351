package spatial

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync/atomic"
)

const (
	maxEdges      = 250_000_000
	maxNeighbours = 64
)

// An Edge joins two rows.
type Edge struct {
	From, To int32
	// OneWay forbids travel from To to From.
	OneWay bool
}

// Links say which edges a graph has: the explicit ones, the radius edges, or both.
//
// Radius edges join pairs at Radius or less. With a cap of k, call a pair near
// if one end is among the other's k nearest. Pairs are taken shortest first,
// while both ends have room, in two passes: first those that join two islands,
// then the remaining near ones. Explicit edges play no part in that.
type Links struct {
	// Radius forgives rounding: points typed 0.1 apart are within 0.1.
	Radius float64
	// ByRadius asks for radius edges.
	ByRadius bool
	// Auto asks for radius edges, and replaces Radius by the longest edge that
	// the first pass takes without one.
	Auto bool
	// MaxNeighbours caps a node's radius edges, at 64 or fewer. 0 is no cap.
	MaxNeighbours int
	// Edges are the explicit edges. One from a row to itself is dropped.
	Edges []Edge
}

func (l Links) check(rows int) error {
	switch {
	case l.ByRadius && !l.Auto && !(l.Radius >= 0):
		return fmt.Errorf("the connect radius is %v: it must be 0 or more", l.Radius)
	case l.MaxNeighbours < 0 || l.MaxNeighbours > maxNeighbours:
		return fmt.Errorf("max neighbours is %d: it must be from 1 to %d, or 0 for no cap", l.MaxNeighbours, maxNeighbours)
	case len(l.Edges) > maxEdges:
		return fmt.Errorf("%d edges are over the limit of %d: use fewer", len(l.Edges), maxEdges)
	}
	for i, e := range l.Edges {
		if uint(e.From) >= uint(rows) || uint(e.To) >= uint(rows) {
			return fmt.Errorf("edge %d joins rows %d and %d, but there are %d points, counted from 0", i, e.From, e.To, rows)
		}
	}
	return nil
}

// Connect builds a graph on the grid's nodes, of up to 250 million edges. It
// also returns the radius used, which is 0 without radius edges.
func (g *Grid) Connect(ctx context.Context, links Links) (graph *Graph, radius float64, err error) {
	if g.hasMoved() {
		return nil, 0, errMoved
	}
	if err := links.check(len(g.points)); err != nil {
		return nil, 0, err
	}
	e, err := g.chooseEdges(ctx, links)
	if err != nil {
		return nil, 0, err
	}
	if graph, err = e.assemble(ctx, links.Edges); err != nil {
		return nil, 0, err
	}
	return graph, e.radius, nil
}

// chooseEdges chooses the radius edges.
func (g *Grid) chooseEdges(ctx context.Context, links Links) (*edgeBuilder, error) {
	radius, k, room := links.Radius, links.MaxNeighbours, maxEdges-len(links.Edges)
	if k >= len(g.points) {
		k = 0
	}
	if !links.ByRadius || links.Auto {
		radius = 0
	}
	if !links.ByRadius && !links.Auto || len(g.points) < 2 {
		return newEdgeBuilder(g, radius, 0), nil
	}
	if links.Auto {
		// At most 12 spheres can touch a sphere (the kissing number), so no node of a minimum
		// spanning tree has more edges, and a larger cap cannot bind in pass 1. The radius is
		// then found without the cap, before any long neighbour lists are made.
		const bindingCap = 16
		e := newEdgeBuilder(g, math.Inf(1), k*oneIf(k <= bindingCap))
		if err := e.joinIslands(ctx); err != nil {
			return nil, err
		}
		if radius = e.longest(); k > 0 && k <= bindingCap {
			e.radius = radius
			if err := g.checkSize(ctx, radius, k, room); err != nil {
				return nil, err
			}
			return e, e.fill(ctx)
		}
	}
	if err := g.checkSize(ctx, radius, k, room); err != nil {
		return nil, err
	}
	e := newEdgeBuilder(g, radius, k)
	if k == 0 {
		return e, e.joinAll(ctx)
	}
	if err := e.joinIslands(ctx); err != nil {
		return nil, err
	}
	return e, e.fill(ctx)
}

// checkSize refuses a radius and cap that allow more edges than there is room
// for. It takes no memory, and stops counting at the limit.
func (g *Grid) checkSize(ctx context.Context, radius float64, k, room int) error {
	most, limit := int64(cmp.Or(k, len(g.points)-1)), 2*int64(room)
	if most*int64(len(g.points)) <= limit {
		return nil
	}
	var arcs atomic.Int64
	err := g.spans(ctx, len(g.tree), func(lo, hi int) {
		for at := lo; at < hi && arcs.Load() <= limit; at++ {
			if leaf := &g.tree[at]; leaf.second == 0 {
				arcs.Add(g.countArcs(leaf, radius, most))
			}
		}
	})
	if err == nil && arcs.Load() > limit {
		return fmt.Errorf("a connect radius of %v makes over %d edges, the limit: lower it, or max neighbours", radius, maxEdges)
	}
	return err
}

// countArcs counts the neighbours of a leaf's nodes, up to most for each.
func (g *Grid) countArcs(leaf *treeNode, radius float64, most int64) (arcs int64) {
	for _, p := range g.points[leaf.first:leaf.end] {
		others := int64(-1)
		g.visitWithin(0, p, squared(tolerantRadius(radius, p)), func(first, end int32) bool {
			others += int64(end - first)
			return others < most
		})
		arcs += min(others, most)
	}
	return arcs
}
