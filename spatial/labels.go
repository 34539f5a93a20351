package spatial

import (
	"context"
	"math"
)

// A label is a node on the island of all of a branch's nodes that have room,
// or else one of these. Islands only merge and nodes only fill, so a label
// stays true, though a mixed one may become needless.
const (
	allFull = -1
	mixed   = -2
)

func (j *joiner) label(node int32) int32 {
	if j.degree[node] >= j.cap {
		return allFull
	}
	return j.islands.root(node)
}

// isClosed reports whether nothing with this label can be joined to the island.
func (j *joiner) isClosed(label, island int32) bool {
	return label == allFull || label != mixed && j.islands.root(label) == island
}

func (j *joiner) merge(a, b int32) int32 {
	switch {
	case a == allFull:
		return b
	case a == b || a != mixed && j.isClosed(b, j.islands.root(a)):
		return a
	}
	return mixed
}

// relabel labels a leaf from its nodes, or another branch from its children.
func (j *joiner) relabel(at int32) {
	b := &j.tree[at]
	if b.second != 0 {
		j.labels[at] = j.merge(j.labels[at+1], j.labels[at+b.second])
		return
	}
	label, known := int32(allFull), int32(math.MinInt32)
	for i, parent := range j.islands[b.first:b.end] {
		if node := b.first + int32(i); parent != known && j.degree[node] < j.cap {
			if label = j.merge(label, j.islands.root(node)); label == mixed {
				break
			}
			if parent >= 0 {
				known = parent
			}
		}
	}
	j.labels[at] = label
}

func (j *joiner) relabelAll(ctx context.Context) error {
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
