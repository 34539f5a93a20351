package mixed

import (
	"math"
	"slices"

	"github.com/throng-sim/throng"
)

// replaceCounters lays lines right across the world, so that a particle's side of one says
// all that it must have seen.
func (t *trial) replaceCounters() {
	var counters []throng.Counter
	for range t.IntN(3) {
		x := t.place().X + 0.003 // off the waypoints' own coordinates
		counters = append(counters, throng.Counter{Line: [2]vec{{X: x, Y: -1e3}, {X: x, Y: 1e3}}})
	}
	t.edit(func(e player) error { return e.SetCounters(counters) }, "SetCounters(%v)", counters)
}

// crossingsAreTrue compares the crossings with the twin's and, where a particle's moves
// are all its own, with the sides that it was on.
func (t *trial) crossingsAreTrue(p *particle) {
	crossings := t.engine.Crossings()
	if !slices.EqualFunc(crossings, t.twin.Crossings(), func(a, b throng.Crossing) bool { a.Handle = b.Handle; return a == b }) {
		t.failf("the crossings are %v, and the twin's %v", crossings, t.twin.Crossings())
	}
	// A crossing that was held back while it straddled a line in a crowd is told in its next step.
	jostled := p.jostled
	p.jostled = t.settings.Avoidance != nil || jostled && p.now.Position == p.was.Position
	if jostled || p.displaced || !p.was.born || t.snaps(p) || t.frame.edited || !t.frame.wasCurrent || t.settings.Avoidance != nil {
		return
	}
	for i, c := range t.engine.Counters() {
		side := func(at vec) int {
			if at.X < c.Line[0].X {
				return 0
			}
			return 1
		}
		if p.now.Arrived && t.goals[p.goal].RemoveOnArrival && math.Abs(p.now.Position.X-c.Line[0].X) < 0.021 {
			continue // one that is removed as it touches a line is counted, and one this long is 0.02 thick
		}
		net := 0
		for _, crossing := range crossings {
			if crossing.ID == p.id && crossing.Counter == i {
				net += crossing.Direction
			}
		}
		if want := side(p.now.Position) - side(p.was.Position); net != want {
			t.failf("particle %d went from %v to %v, and counter %d has %d for it", p.id, p.was.Position, p.now.Position, i, net)
		}
	}
}
