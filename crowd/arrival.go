package crowd

import (
	"github.com/throng-sim/throng/internal/geom"
	"github.com/throng-sim/throng/internal/slice"
)

// A particle's priority is multiplied by one of these, and eases between them.
const (
	PriorityDefault    = 1.0 // on its way
	PriorityMovingBack = 0.5 // returning after it was pushed away
	PriorityStopped    = 0.1 // at its destination, or as near as the crowd allows
)

// Times are in seconds.
const (
	densityInterval = 0.2 // between one particle's density tests
	crowdedDelay    = 0.5 // crowded for this long before it may stop
	returnDelay     = 3   // not crowded for this long before it walks back
	progressTime    = 0.5 // over which progress is smoothed
	easeTime        = 0.5 // to slow to a stop, or to change priority
	stalledPace     = 0.3 // of its speed, below which progress has died down
)

// A Destination is where a particle is bound, as the host tells it each step.
//
// The host should go on preferring a velocity toward it even once it is reached:
// the crowd holds a stopped particle still, and needs the way to walk it back.
type Destination struct {
	Point
	Active  bool // false for a particle that is bound nowhere
	Arrived bool // the particle is at the destination now, by the host's own test
}

// An Arrival is a particle's stage of settling at its destination. The zero value is a particle
// that is still on its way, and a new Destination.Point resets it to that.
type Arrival struct {
	destination Point
	progress    float32
	since       float32 // how long the density result has held
	untilTest   float32
	halt        float32 // 0 to 1: how much of its preferred velocity it has dropped
	lowered     float32 // how far its priority multiplier is below 1

	density verdict // of its last test

	active, reached, stopped bool
}

// Reached reports whether the particle has arrived, or has stopped because the
// destination is crowded. It stays so when the particle is pushed away.
func (a Arrival) Reached() bool { return a.reached }

// Stopped reports whether it has reached its destination and is not walking back.
func (a Arrival) Stopped() bool { return a.stopped }

// Crowded reports whether the particle last found its destination crowded. It looks five times a
// second.
func (a Arrival) Crowded() bool { return a.density == dense }

// full reports whether its last density test left it no room to come nearer.
func (a *Arrival) full() bool { return a.density >= snug }

// PriorityMultiplier returns the factor on its priority, from PriorityStopped to PriorityDefault.
func (a Arrival) PriorityMultiplier() float32 { return PriorityDefault - a.lowered }

// FlowFollowing returns how much the particle moves along with its neighbours, from 0 to 1.
func (a Arrival) FlowFollowing() float32 { return a.halt }

// Progress returns its smoothed speed toward the destination, as a share of its MaxSpeed.
func (a Arrival) Progress() float32 { return a.progress }

// Clear forgets that the destination was reached, so that the particle sets off again.
func (a *Arrival) Clear() { *a = Arrival{} }

// concerns reports whether a is about d, and not about an earlier destination.
func (a *Arrival) concerns(d Destination) bool {
	return a.active && d.Active && a.destination == d.Point
}

// update follows a row's new velocity, and its density test if there was one.
func (a *Arrival) update(p *Particles, row int, v vec, test verdict, settings Crowded, dt float32) {
	d := p.Destination[row]
	if !d.Active {
		a.Clear()
		return
	}
	if !a.concerns(d) {
		// Tests are staggered, so that each step has its share of them.
		*a = Arrival{active: true, destination: d.Point, progress: 1, untilTest: float32(row%8) * densityInterval / 8}
	}
	a.untilTest -= dt
	if test != untested {
		if a.full() != (test >= snug) {
			a.since = 0
		}
		a.density, a.untilTest = test, densityInterval
	}
	a.since = geom.Lesser(a.since+dt, returnDelay)

	var pace float32
	speed := p.MaxSpeed[row]
	if speed > 0 {
		pace = d.ground().sub(p.point(row).ground()).unit().dot(v) / speed
	}
	a.progress += float32((pace - a.progress) * (dt / (dt + progressTime)))

	stalled := a.progress < stalledPace && speed > 0 && !slice.At(p.Locked, row, false)
	switch {
	case d.Arrived:
		a.reached, a.stopped, a.since = true, true, 0
	case a.full() && a.since >= crowdedDelay && stalled:
		a.reached, a.stopped = true, true
	case !a.full() && a.since >= returnDelay && settings.ReturnAfterBeingPushedAway:
		a.stopped = false
	}
	a.ease(dt / easeTime)
}

func (a *Arrival) ease(step float32) {
	var halt, lowered float32
	switch {
	case a.stopped:
		halt, lowered = 1, PriorityDefault-PriorityStopped
	case a.reached:
		lowered = PriorityDefault - PriorityMovingBack
	}
	a.halt, a.lowered = approach(a.halt, halt, step), approach(a.lowered, lowered, step)
}
