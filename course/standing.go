package course

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/throng-sim/throng/spatial"
)

// A Standing is what ranks a traveller. Sort by [Standing.Compare].
type Standing struct {
	Finished bool
	Time     float64 // of finishing
	Lap      int

	// Passed counts this lap's checkpoints that no branch avoids, so that a
	// branch with more checkpoints gives no lead. The start of a closed
	// course counts toward the lap that it opens.
	Passed int

	// Next is the checkpoint to make for, or -1 after the finish. Distance is
	// the way to it, and Beyond the way from there to the end of the lap. Both
	// are as the crow flies; a host that knows its roads may replace them.
	Next             int
	Distance, Beyond float64
}

// Compare returns a negative number if s is ahead of other, a positive one if
// it is behind, and 0 for a tie.
func (s Standing) Compare(other Standing) int {
	switch {
	case s.Finished && other.Finished:
		return cmp.Compare(s.Time, other.Time)
	case s.Finished:
		return -1
	case other.Finished:
		return 1
	}
	return cmp.Or(
		cmp.Compare(other.Lap, s.Lap),
		cmp.Compare(other.Passed, s.Passed),
		cmp.Compare(s.Distance+s.Beyond, other.Distance+other.Beyond),
	)
}

// Standing returns the rank of a traveller that is at the given point.
func (t *Track) Standing(p Progress, at spatial.Vec) Standing {
	s := Standing{Finished: p.Finished(), Lap: p.Lap(), Next: -1}
	if stage := p.Last() + 1; stage < len(t.milestones) {
		s.Passed = t.milestones[stage]
	}
	if s.Finished {
		s.Time = p.since
	}
	for _, g := range t.choicesFor(p) {
		distance, beyond := at.Dist(g.centre), t.beyond[g.index]
		if t.endsLap(int(p.stage), int(g.index)) {
			beyond = 0
		}
		if s.Next < 0 || distance+beyond < s.Distance+s.Beyond {
			s.Next, s.Distance, s.Beyond = int(g.index), distance, beyond
		}
	}
	return s
}

// measure finds each checkpoint's shortest way to the end of the lap, by
// Dijkstra's search from the finishes, and the line that follows from that.
func (t *Track) measure() {
	back := t.reversed()
	t.beyond = make([]float64, len(t.triggers))
	toward := make([]int, len(t.triggers))
	settled := make([]bool, len(t.triggers))
	var queue hops
	expand := func(to int) {
		for _, from := range back.next[to+1] {
			heap.Push(&queue, hop{from, to, t.beyond[to] + t.triggers[from].centre.Dist(t.triggers[to].centre)})
		}
	}
	// The start of a closed course is left unsettled, to be reached again.
	for _, finish := range back.next[0] {
		settled[finish] = finish != t.loop
		expand(finish)
	}
	for len(queue) > 0 {
		if h := heap.Pop(&queue).(hop); !settled[h.from] {
			settled[h.from], toward[h.from], t.beyond[h.from] = true, h.to, h.length
			expand(h.from)
		}
	}
	at := slices.MinFunc(t.next[0], func(a, b int) int { return cmp.Compare(t.beyond[a], t.beyond[b]) })
	t.line = []int{at}
	for stage := 0; !t.endsLap(stage, at); stage, at = at+1, toward[at] {
		t.line = append(t.line, toward[at])
	}
	t.countMilestones()
}

// countMilestones walks the line, exploring the detours that leave it. One of
// its checkpoints is unavoidable if no earlier detour rejoins beyond it.
func (t *Track) countMilestones() {
	t.milestones = make([]int, len(t.next))
	stages := []int{0}
	placeOnLine := make([]int, len(t.next))
	for _, i := range t.line {
		if placeOnLine[i+1] == 0 {
			placeOnLine[i+1] = len(stages)
			stages = append(stages, i+1)
		}
	}
	explored := make([]bool, len(t.next))
	passed, furthest := 0, 0
	for place, first := range stages {
		if place > 0 && furthest == place {
			passed++
		}
		for pending := []int{first}; len(pending) > 0; pending = pending[1:] {
			stage := pending[0]
			t.milestones[stage] = passed
			for _, i := range t.next[stage] {
				onLine := placeOnLine[i+1]
				furthest = max(furthest, onLine)
				if t.endsLap(stage, i) && (onLine == 0 || i == t.loop) {
					furthest = len(stages)
				}
				if onLine == 0 && !explored[i+1] {
					explored[i+1] = true
					pending = append(pending, i+1)
				}
			}
		}
	}
}

// A hop is a segment, and the length of the way to the finish through it.
type hop struct {
	from, to int
	length   float64
}

// hops is a heap with the shortest first.
type hops []hop

func (h hops) Len() int           { return len(h) }
func (h hops) Less(i, j int) bool { return h[i].length < h[j].length }
func (h hops) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *hops) Push(x any)        { *h = append(*h, x.(hop)) }

func (h *hops) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
