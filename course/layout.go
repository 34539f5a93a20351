package course

import (
	"errors"
	"slices"
)

// A layout is the order of a race, apart from its geometry. A stage is the
// index of the last checkpoint passed plus one, so stage 0 is before the start.
type layout struct {
	next  [][]int // by stage
	order []int   // the checkpoints in the race, breadth first
	loop  int     // the start of a closed course, or -1
}

// endsLap reports whether passing a checkpoint at some stage completes a lap.
func (l *layout) endsLap(stage, index int) bool {
	return index == l.loop && stage != 0 || len(l.next[index+1]) == 0
}

func (c *Course) layOut(indexOf map[int64]int) (layout, error) {
	start, end := 0, -1
	if c.Start != nil {
		start = indexOf[*c.Start]
	}
	if c.End != nil && !c.Closed {
		end = indexOf[*c.End]
	}
	l := layout{next: make([][]int, len(c.Checkpoints)+1), loop: -1}
	// An open course that ends where it starts is one lap of a closed one.
	if c.Closed || end == start && len(c.Checkpoints) > 1 {
		l.loop, end = start, -1
	}
	l.next[0] = []int{start}
	for _, s := range c.segments() {
		if from := indexOf[s.From]; from != end {
			l.next[from+1] = append(l.next[from+1], indexOf[s.To])
		}
	}
	for stage, next := range l.next {
		if len(next) == 0 && l.loop >= 0 {
			next = []int{start}
		}
		slices.Sort(next)
		l.next[stage] = slices.Compact(next)
	}
	l.prune()

	back := l.reversed()
	finishable := back.reach()
	for _, i := range slices.Backward(l.order) {
		if !finishable[i] {
			return l, c.Checkpoints[i].blame(errors.New("no segments lead from it to a finish; add one, or close the course if it is a circuit"))
		}
	}
	if !c.Reverse {
		return l, nil
	}
	if slices.Contains(back.next[0], end) {
		back.next[0] = []int{end}
	}
	if l.loop < 0 {
		back.next[start+1] = nil
	}
	back.prune()
	return back, nil
}

// reach fills in the order and reports which checkpoints are in it.
func (l *layout) reach() []bool {
	seen := make([]bool, len(l.next)-1)
	l.order = nil
	visit := func(stage int) {
		for _, i := range l.next[stage] {
			if !seen[i] {
				seen[i] = true
				l.order = append(l.order, i)
			}
		}
	}
	visit(0)
	for done := 0; done < len(l.order); done++ { //nolint:intrange // the order grows as it is walked
		visit(l.order[done] + 1)
	}
	return seen
}

// prune drops the segments of checkpoints that the start does not lead to.
func (l *layout) prune() {
	for i, seen := range l.reach() {
		if !seen {
			l.next[i+1] = nil
		}
	}
}

// reversed turns every segment round and starts at the finishes.
func (l *layout) reversed() layout {
	back := layout{next: make([][]int, len(l.next)), loop: l.loop}
	for _, from := range slices.Sorted(slices.Values(l.order)) {
		if from == l.loop || len(l.next[from+1]) == 0 {
			back.next[0] = append(back.next[0], from)
		}
		for _, to := range l.next[from+1] {
			back.next[to+1] = append(back.next[to+1], from)
		}
	}
	return back
}
