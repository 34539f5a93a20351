package particle

import (
	"math"
	"sort"

	"github.com/throng-sim/throng/internal/geom"
)

// A Clock is the time and the odometer, over the step under way or the last one.
//
// The odometer is the distance that a particle of rate 1 has covered: the integral of
// the common speed. It is set back now and then, to keep its readings precise as float32.
type Clock struct {
	Speed Speed

	Start, End float64 // seconds
	From, To   float64 // the odometer at Start and at End
	Base       float64 // all that the odometer has been set back

	Limit   float32 // a leg that is due by this reading ends in the step
	SetBack float32 // how far the odometer goes back at the end of the step

	carry float64 // what rounding has dropped from End
}

// Next returns the clock for the following step, in a world of the given extent.
func (c Clock) Next(dt, extent float64) Clock {
	owed := dt + c.carry
	c.Start, c.End = c.End, c.End+owed
	c.carry = owed - (c.End - c.Start)

	step := c.Speed.distance(c.Start, dt)
	c.From, c.To = c.To, c.To+step
	// The slack lets a leg that should end with the step do so, despite rounding.
	c.Limit = float32(c.To + float64(4e-6*step) + float64(2.5e-7*c.To))

	// The odometer goes back by whole units. A unit is a power of two, so subtracting it
	// is exact for any leg that is under 2^24 units long.
	unit := max(8*step, extent/(1<<16))
	if extent > 0 {
		unit = min(unit, extent)
	}
	unit = geom.PowerOfTwo(unit)
	c.SetBack = float32(math.Floor(c.To/unit) * unit)
	return c
}

// HoldOdometer keeps the odometer still through the step, for particles that are moved
// by other means. It returns the distance that it would have counted.
func (c *Clock) HoldOdometer() (covered float64) {
	covered, c.To, c.SetBack = c.To-c.From, c.From, 0
	return covered
}

// Settle ends the step.
func (c *Clock) Settle() {
	c.Base += float64(c.SetBack)
	c.From, c.To, c.Limit = c.From-float64(c.SetBack), c.To-float64(c.SetBack), c.Limit-c.SetBack
	c.SetBack = 0
}

// slack is how far two times may differ and still be the same moment. With it, thirty
// steps of 1/30 s reach one second, whichever way they were rounded.
func (c *Clock) slack() float64 { return float64(1e-12 * max(c.End, 1)) }

// Reached reports whether a time has come by the end of the step.
func (c *Clock) Reached(time float64) bool { return time <= c.End+c.slack() }

// OdometerAt returns the reading at a time, held within the step.
func (c *Clock) OdometerAt(time float64) float64 {
	if time >= c.End-c.slack() {
		return c.To
	}
	return min(c.From+c.Speed.distance(c.Start, max(time-c.Start, 0)), c.To)
}

// TimeAt returns the time in the step at which the odometer has a reading.
func (c *Clock) TimeAt(reading float64) float64 {
	left, time := min(reading, c.To)-c.From, c.Start
	for left > 0 && time < c.End {
		until, speed, slope := c.Speed.piece(time)
		span := min(until, c.End) - time
		covered := float64(span * (speed + float64(slope*span/2)))
		if covered >= left {
			root := math.Sqrt(max(float64(speed*speed)+float64(2*slope*left), 0))
			return min(time+2*left/(speed+root), c.End)
		}
		left, time = left-covered, min(until, c.End)
	}
	return time
}

// Speed is the common speed over time: linear between keys and held outside them, or
// Constant if there are none.
type Speed struct {
	Constant float64
	Keys     []SpeedKey
}

// A SpeedKey is the speed at one time.
type SpeedKey struct{ Time, Speed float64 }

// At returns the speed at a time.
func (s *Speed) At(time float64) float64 {
	_, speed, _ := s.piece(time)
	return speed
}

// piece returns the speed at a time, its rate of change, and until when that holds.
func (s *Speed) piece(time float64) (until, speed, slope float64) {
	keys := s.Keys
	if len(keys) == 0 {
		return math.Inf(1), s.Constant, 0
	}
	i := sort.Search(len(keys), func(i int) bool { return keys[i].Time > time })
	switch i {
	case 0:
		return keys[0].Time, keys[0].Speed, 0
	case len(keys):
		return math.Inf(1), keys[i-1].Speed, 0
	}
	a, b := keys[i-1], keys[i]
	slope = (b.Speed - a.Speed) / (b.Time - a.Time)
	return b.Time, a.Speed + float64(slope*(time-a.Time)), slope
}

// distance returns the integral of the speed over dt from a time.
func (s *Speed) distance(time, dt float64) (total float64) {
	for dt > 0 {
		until, speed, slope := s.piece(time)
		span := min(until-time, dt)
		total += float64(span * (speed + float64(slope*span/2)))
		time, dt = until, dt-span
	}
	return max(total, 0)
}
