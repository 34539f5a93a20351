package spatial

// A lead is the first pair that could join a node, or a group of them, to another island, as things
// stood when it was found. Later ones can only be longer.
type lead struct {
	pair
	from  int32 // the node, without a group
	group int32 // a branch on one island, or None
}

// leads is a binary heap, first pair on top. It is written out because
// container/heap would allocate for every lead.
type leads []lead

// add appends to a list that is not a heap.
func (h *leads) add(l lead) { *h = append(*h, l) }

func (h *leads) push(l lead) {
	*h = append(*h, l)
	h.raise(len(*h)-1, l)
}

func (h *leads) pop() lead {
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
func (h *leads) raise(hole int, l lead) {
	s := *h
	for ; hole > 0 && l.before(s[(hole-1)/2].pair); hole = (hole - 1) / 2 {
		s[hole] = s[(hole-1)/2]
	}
	s[hole] = l
}
