package solver

// An entry is a state that waits to be scanned. It is stale, and skipped, if the
// state has had a better key since.
type entry struct {
	key    float64
	state  int32
	digest uint32 // of the state's cost, where the key does not tell it
}

// A heap is a binary heap with the least key first. It is not generic, because Go
// would then make a call for each comparison.
type heap []entry

func (h *heap) push(e entry) {
	*h = append(*h, e)
	h.lift(len(*h)-1, e)
}

// lift puts e at the hole i, or as far above it as it belongs.
func (h heap) lift(i int, e entry) {
	for i > 0 && e.key < h[(i-1)/2].key {
		h[i] = h[(i-1)/2]
		i = (i - 1) / 2
	}
	h[i] = e
}

// pop sinks the hole to the bottom before it fills it, which takes no branch
// that is hard to predict.
func (h *heap) pop() entry {
	s := *h
	top, last := s[0], len(s)-1
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		child += oneIf(s[child+1].key < s[child].key)
		s[hole], hole = s[child], child
	}
	if hole < last {
		s.lift(hole, s[last])
	}
	*h = s[:last]
	return top
}

// oneIf turns a condition into a number without a branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// least returns the first key, or +Inf.
func (h heap) least() float64 {
	if len(h) == 0 {
		return float64(barred)
	}
	return h[0].key
}
