package throng

import (
	"math"

	"github.com/throng-sim/throng/internal/congestion"
	"github.com/throng-sim/throng/internal/fault"
)

// Congestion makes routes follow the time that the crowd really takes, so that
// particles go round a jam, or to another exit. Begin with [DefaultCongestion].
//
// An edge where the crowd moves three times slower than it would like to then costs as if it
// were three times as long. Particles are slowed by avoiding each other, or by
// Travel.JamDensity.
type Congestion struct {
	// Interval is the seconds from one change of the costs to the next. Each change
	// has the routes looked at again, so a shorter one takes more time.
	Interval float64
}

// DefaultCongestion returns the defaults of a scene's [congestion].
func DefaultCongestion() Congestion { return Congestion{Interval: 4} }

func (c *Congestion) validate() error {
	if c != nil && !(c.Interval > 0 && c.Interval <= maxCoordinate) {
		return fault.Invalid.Errorf("congestion.interval is %v: use a number of seconds above 0, such as 4", c.Interval)
	}
	return nil
}

// measureCongestion looks at the step's share of the particles, so that each is seen
// once in an interval, and changes the costs when one ends.
func (e *Engine) measureCongestion() {
	if e.settings.Congestion == nil || e.world.Empty() {
		return
	}
	if !e.meter.Measures(e.world.Graph) {
		e.meter = congestion.New(e.world.Graph)
	}
	clock, interval := &e.particles.Clock, e.settings.Congestion.Interval
	round := math.Floor(clock.Start / interval)
	from, to, rows := clock.Start/interval-round, clock.End/interval-round, float64(e.particles.Live())
	if e.steering.On() {
		e.steering.ReportProgress(int(from*rows), int(min(to, 1)*rows), e.meter.Observe)
	}
	if to < 1 {
		return
	}
	e.invalidate(change{metric: e.metric.SetSurcharges(e.meter.EndRound())})
	if e.traffic.Slows() && !e.edgeMeter.Measures(e.world.Graph) {
		e.edgeMeter = congestion.NewEdgeMeter(e.world.Graph)
	}
	if e.edgeMeter.Measures(e.world.Graph) {
		e.invalidate(change{metric: e.metric.SetSurcharges(e.edgeMeter.EndRound(e.traffic.Slowdown))})
	}
}

// endCongestion takes back the costs of the crowd.
func (e *Engine) endCongestion() {
	if e.meter.Measures(e.world.Graph) {
		e.invalidate(change{metric: e.metric.SetSurcharges(e.meter.Reset())})
	}
	if e.edgeMeter.Measures(e.world.Graph) {
		e.invalidate(change{metric: e.metric.SetSurcharges(e.edgeMeter.Jammed())})
	}
	e.meter, e.edgeMeter = nil, nil
}
