package course

import "github.com/throng-sim/throng/spatial"

// Progress is one traveller's place in a race: 24 bytes with no pointers, to be
// copied and compared freely. The zero value sets off at time 0.
type Progress struct {
	since float64 // the time of setting off, of the last split, or of finishing
	held  uint64  // spheres that have triggered and not been left
	stage int32   // the last checkpoint plus one; negated at the finish
	laps  int32   // completed before the present one
}

// Begin returns the progress of a traveller that sets off at the given time.
func Begin(time float64) Progress { return Progress{since: time} }

// Last returns the index of the last checkpoint passed, or -1.
func (p Progress) Last() int { return int(max(p.stage, -p.stage)) - 1 }

// Lap returns the present lap, counted from 1; after the finish, the last.
func (p Progress) Lap() int { return int(p.laps) + 1 }

// Finished reports whether the race is over for this traveller.
func (p Progress) Finished() bool { return p.stage < 0 }

// An Event is the passing of a checkpoint.
type Event struct {
	Time       float64
	Checkpoint int     // the index in [Track.Checkpoints]
	Lap        int     // from 1; at the finish line, the lap just completed
	Split      float64 // seconds since the previous split, or since setting off
	HasSplit   bool
}

// choicesFor returns what may trigger next: nothing after the finish.
func (t *Track) choicesFor(p Progress) []trigger {
	if stage := uint(p.stage); stage < uint(len(t.choices)) {
		return t.choices[stage]
	}
	return nil
}

// Advance tracks one vehicle through a step from time start to time end, in
// which each of its corners moved straight and evenly. It passes as many
// checkpoints as that takes, and appends the visible ones to events in order.
// For a step that bends, call it once for each straight part.
func (t *Track) Advance(events []Event, p *Progress, start, end float64, corners ...Move) []Event {
	if len(corners) == 0 {
		return events
	}
	p.held = t.stillHeld(p.held, corners, 0)
	for since, atOnce := 0.0, 0; ; atOnce++ {
		index, at, hit := t.firstTrigger(*p, corners, since)
		if at > since {
			p.held, since, atOnce = t.stillHeld(p.held, corners, at), at, 0
		}
		// The count ends a cycle under one vehicle whose spheres have no hold bits.
		if !hit || atOnce > len(t.triggers) {
			p.held = t.stillHeld(p.held, corners, 1)
			return events
		}
		if len(corners) > 1 {
			p.held |= t.triggers[index].hold
		}
		if event, visible := t.pass(p, index, start+float64((end-start)*at)); visible {
			events = append(events, event)
		}
	}
}

// firstTrigger gives a tie to the earlier checkpoint.
func (t *Track) firstTrigger(p Progress, corners []Move, since float64) (index int, first float64, hit bool) {
	choices := t.choicesFor(p)
	for i := range choices {
		g := &choices[i]
		if p.held&g.hold != 0 {
			continue
		}
		if at, ok := g.firstCrossing(corners, since); ok && (!hit || at < first) {
			index, first, hit = int(g.index), at, true
		}
	}
	return index, first, hit
}

// Probe returns the first checkpoint that a point triggers on a straight move,
// and the share of the move, from 0 to 1, at which it does. It changes nothing.
// After a miss call [Track.Moved]. After a hit call Moved as far as the hit, then
// [Track.Pass], and probe the rest of the move.
func (t *Track) Probe(p Progress, from, to spatial.Vec) (index int, at float64, hit bool) {
	choices := t.choicesFor(p)
	for i := range choices {
		// Along the move the excess is a parabola that opens upwards, so it is
		// never below its tangent at the start. The slack covers rounding.
		g := &choices[i]
		offset := from.Sub(g.centre)
		if excess := g.excess(offset); excess <= 0 || excess <= -2.001*offset.Dot(to.Sub(from)) {
			return t.probeClosely(p, from, to)
		}
	}
	return 0, 0, false
}

// probeClosely is apart from Probe so that a miss keeps its move in registers.
func (t *Track) probeClosely(p Progress, from, to spatial.Vec) (index int, at float64, hit bool) {
	move := []Move{{from, to}}
	p.held = t.stillHeld(p.held, move, 0)
	return t.firstTrigger(p, move, 0)
}

// Moved records a straight move that triggered nothing, so that a sphere which
// the point has left can trigger again. That matters only on a course where a whole lap can be
// run inside one sphere; on any other it does nothing.
func (t *Track) Moved(p *Progress, from, to spatial.Vec) {
	if p.held != 0 {
		t.release(p, from, to)
	}
}

// release is apart from Moved so that Moved is inlined.
func (t *Track) release(p *Progress, from, to spatial.Vec) {
	move := []Move{{from, to}}
	p.held = t.stillHeld(t.stillHeld(p.held, move, 0), move, 1)
}

// Pass records that a checkpoint triggered at the given time, and returns the
// event and whether to show it. It does nothing for a checkpoint out of turn.
func (t *Track) Pass(p *Progress, index int, time float64) (event Event, visible bool) {
	choices := t.choicesFor(*p)
	for i := range choices {
		if int(choices[i].index) == index {
			return t.pass(p, index, time)
		}
	}
	return Event{}, false
}

func (t *Track) pass(p *Progress, index int, time float64) (event Event, visible bool) {
	checkpoint := &t.checkpoints[index]
	event = Event{Time: time, Checkpoint: index, Lap: p.Lap()}
	if checkpoint.UseAsSplit {
		event.Split, event.HasSplit = time-p.since, true
		p.since = time
	}
	lapDone := t.endsLap(int(p.stage), index)
	p.stage = int32(index + 1)
	if g := &t.triggers[index]; g.holdsPoints {
		p.held |= g.hold
	}
	switch {
	case lapDone && p.laps+1 >= t.laps:
		p.since, p.held, p.stage = time, 0, -p.stage
	case lapDone:
		p.laps++
	}
	return event, !checkpoint.Hidden
}
