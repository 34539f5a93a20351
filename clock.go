package throng

import (
	"math"
	"sort"
)

// A clock is the time and the odometer, over the step under way or the last one.
// The odometer is the integral of the common speed. It is set back now and then,
// to keep its readings precise as float32.
type clock struct {
	start, end float64 // seconds
	carry      float64 // what rounding has dropped from end
	from, to   float64 // the odometer at start and at end
	base       float64 // all that it has been set back

	limit   float32 // a leg that is due by this reading ends in the step
	setBack float32 // at the end of the step
}

// next returns the clock for the following step.
func (c clock) next(dt float64, travel *Travel, extent float64) clock {
	owed := dt + c.carry
	c.start, c.end = c.end, c.end+owed
	c.carry = owed - (c.end - c.start)

	step := travel.distance(c.start, dt)
	c.from, c.to = c.to, c.to+step
	// The slack lets a leg that should end with the step do so, despite rounding.
	c.limit = float32(c.to + float64(4e-6*step) + float64(2.5e-7*c.to))

	// Subtracting a multiple of the unit is exact for legs 2^24 times as long.
	unit := max(8*step, extent/(1<<16))
	if extent > 0 {
		unit = min(unit, extent)
	}
	unit = powerOfTwo(unit)
	c.setBack = float32(math.Floor(c.to/unit) * unit)
	return c
}

// settle ends the step.
func (c *clock) settle() {
	c.base += float64(c.setBack)
	c.to -= float64(c.setBack)
	c.setBack = 0
}

// reached reports whether a time has come by the end of the step. Thirty steps
// of 1/30 s reach one second, whichever way they were rounded.
func (c *clock) reached(time float64) bool { return time <= c.end+float64(1e-12*max(c.end, 1)) }

// odometerAt returns the reading at a time, held within the step.
func (c *clock) odometerAt(time float64, travel *Travel) float64 {
	if time >= c.end-float64(1e-12*max(c.end, 1)) {
		return c.to
	}
	return min(c.from+travel.distance(c.start, max(time-c.start, 0)), c.to)
}

// timeAt returns the time in the step at which the odometer has a reading.
func (c *clock) timeAt(reading float64, travel *Travel) float64 {
	left, time := min(reading, c.to)-c.from, c.start
	for left > 0 && time < c.end {
		until, speed, slope := travel.piece(time)
		span := min(until, c.end) - time
		covered := float64(span * (speed + float64(slope*span/2)))
		if covered >= left {
			root := math.Sqrt(max(float64(speed*speed)+float64(2*slope*left), 0))
			return min(time+2*left/(speed+root), c.end)
		}
		left, time = left-covered, min(until, c.end)
	}
	return time
}

// piece returns the speed at a time, its rate of change, and until when that holds.
func (t *Travel) piece(time float64) (until, speed, slope float64) {
	keys := t.SpeedKeys
	if len(keys) == 0 {
		return math.Inf(1), t.Speed, 0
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
func (t *Travel) distance(time, dt float64) (total float64) {
	for dt > 0 {
		until, speed, slope := t.piece(time)
		span := min(until-time, dt)
		total += float64(span * (speed + float64(slope*span/2)))
		time, dt = until, dt-span
	}
	return max(total, 0)
}
