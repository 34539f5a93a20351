package spatial

// A candidate is the shortest pair that could join its owners, a node or a subtree of
// nodes, to another component, as things stood when it was found. Any that is found
// for them later can only be longer.
type candidate struct {
	pair
	from  int32 // the node, without a group
	group int32 // a subtree within one component, or None
}

// A candidateHeap is a binary heap with the shortest pair on top. It is written out
// because container/heap would allocate for every candidate.
type candidateHeap []candidate

// add appends to a list that is not a heap.
func (h *candidateHeap) add(l candidate) { *h = append(*h, l) }

func (h *candidateHeap) push(l candidate) {
	*h = append(*h, l)
	h.raise(len(*h)-1, l)
}

func (h *candidateHeap) pop() candidate {
	s := *h
	top, n := s[0], len(s)-1
	hole := 0
	for child := 1; child < n; child = 2*hole + 1 {
		child += oneIf(s[child+1].before(s[child].pair))
		s[hole], hole = s[child], child
	}
	h.raise(hole, s[n])
	*h = s[:n]
	return top
}

// raise puts l in the hole, or as far above it as it belongs.
func (h *candidateHeap) raise(hole int, l candidate) {
	s := *h
	for ; hole > 0 && l.before(s[(hole-1)/2].pair); hole = (hole - 1) / 2 {
		s[hole] = s[(hole-1)/2]
	}
	s[hole] = l
}
