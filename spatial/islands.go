package spatial

import (
	"context"
	"errors"
	"math"
)

// Islands numbers the connected parts of the graph from 0, ignoring direction,
// and returns each node's.
func (g *Graph) Islands() (island []int32, count int) {
	sets := g.connectedSets()
	island = make([]int32, len(sets))
	for node := range sets {
		if sets[node] < 0 {
			island[node] = int32(count)
			count++
		}
	}
	for node := range island {
		island[node] = island[sets.find(int32(node))]
	}
	return island, count
}

func (g *Graph) connectedSets() unionFind {
	s := make(unionFind, len(g.Points))
	s.reset()
	for u := range int32(len(s)) {
		for _, v := range g.Head[g.First[u]:g.First[u+1]] {
			if v < u {
				s.join(u, v)
			}
		}
	}
	return s
}

// JoiningRadius returns the smallest radius that would join all the islands of
// a graph of this grid, given enough neighbours. It is 0 if there is only one.
func (g *Grid) JoiningRadius(ctx context.Context, graph *Graph) (float64, error) {
	if len(graph.Points) != len(g.points) {
		return 0, errors.New("the graph is of other points: pass one that this grid connected")
	}
	islands := graph.connectedSets()
	if len(islands) == 0 || islands.size(islands.find(0)) == len(islands) {
		return 0, nil
	}
	// The shortest links between islands are all in the minimum spanning tree.
	e := newEdgeBuilder(g, math.Inf(1), 0)
	if err := e.joinIslands(ctx); err != nil {
		return 0, err
	}
	var gaps []pair
	for l := range e.links {
		if islands.find(l.a) != islands.find(l.b) {
			gaps = append(gaps, g.pair(l))
		}
	}
	new(sorter).sort(gaps)
	var widest sqDist
	for _, gap := range gaps {
		if l := gap.link(); islands.join(l.a, l.b) {
			widest = gap.square
		}
	}
	return widest.root(), nil
}

// unionFind is a union-find forest. Each node holds its parent, and each root holds
// minus the size of its set.
type unionFind []int32

func (s unionFind) reset() {
	for i := range s {
		s[i] = -1
	}
}

func (s unionFind) size(root int32) int { return int(-s[root]) }

// root is find without writes, for workers that share the sets.
func (s unionFind) root(node int32) int32 {
	for s[node] >= 0 {
		node = s[node]
	}
	return node
}

func (s unionFind) find(node int32) int32 {
	root := s.root(node)
	if node != root {
		s[node] = root
	}
	return root
}

// shallowRoot is root without a branch, for a node that is at most two steps from it.
func (s unionFind) shallowRoot(node int32) int32 { return s.step(s.step(node)) }

// outside copies to dst the nodes whose shallowRoot is not the given one. It takes no branch,
// since which those are cannot be predicted. Inlined, it would run out of registers.
//
//go:noinline
func (s unionFind) outside(root int32, dst, nodes []int32) []int32 {
	kept := 0
	for _, node := range nodes {
		dst[kept] = node
		kept += oneIf(s.shallowRoot(node) != root)
	}
	return dst[:kept]
}

// step returns a node's parent, or the node if it is a root.
func (s unionFind) step(node int32) int32 {
	parent := s[node]
	return parent ^ (parent^node)&(parent>>31)
}

// unite merges the sets of two different roots, and returns the one that is a root no more.
func (s unionFind) unite(a, b int32) int32 {
	if s[b] < s[a] {
		a, b = b, a
	}
	s[a] += s[b]
	s[b] = a
	return b
}

// join merges the sets of two nodes, and reports whether they were apart.
func (s unionFind) join(u, v int32) bool {
	a, b := s.find(u), s.find(v)
	if a != b {
		s.unite(a, b)
	}
	return a != b
}
