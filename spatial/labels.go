package spatial

import (
	"context"
	"math"
)

// Each tree node has a label, which lets a search skip subtrees that hold nothing to
// join. If all of the subtree's nodes that have room for an edge are in one component,
// the label is a node of that component. Otherwise it is one of these two values.
// Components only merge and nodes only fill, so a label stays true, though a mixed one
// may become needless.
const (
	allFull = -1
	mixed   = -2
)

func (j *componentJoiner) label(node int32) int32 {
	if j.degree[node] >= j.cap {
		return allFull
	}
	return j.components.root(node)
}

// isClosed reports whether nothing with this label can be joined to the island.
func (j *componentJoiner) isClosed(label, island int32) bool {
	return label == allFull || label != mixed && j.components.root(label) == island
}

func (j *componentJoiner) merge(a, b int32) int32 {
	switch {
	case a == allFull:
		return b
	case a == b || a != mixed && j.isClosed(b, j.components.root(a)):
		return a
	}
	return mixed
}

// relabel labels a leaf from its nodes, or an inner tree node from its children.
func (j *componentJoiner) relabel(at int32) {
	b := &j.tree[at]
	if b.second != 0 {
		j.labels[at] = j.merge(j.labels[at+1], j.labels[at+b.second])
		return
	}
	label, known := int32(allFull), int32(math.MinInt32)
	for i, parent := range j.components[b.first:b.end] {
		if node := b.first + int32(i); parent != known && j.degree[node] < j.cap {
			if label = j.merge(label, j.components.root(node)); label == mixed {
				break
			}
			if parent >= 0 {
				known = parent
			}
		}
	}
	j.labels[at] = label
}

func (j *componentJoiner) relabelAll(ctx context.Context) error {
	pass := func(leaves bool, lo, hi int) {
		for at := hi - 1; at >= lo; at-- {
			if isLeaf := j.tree[at].second == 0; isLeaf == leaves {
				j.relabel(int32(at))
			}
		}
	}
	err := j.spans(ctx, len(j.tree), func(lo, hi int) { pass(true, lo, hi) })
	pass(false, 0, len(j.tree))
	return err
}
