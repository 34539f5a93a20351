// Package census sums up a run: when its particles arrived, and how many crossed each counter.
package census

import (
	"math"

	"github.com/throng-sim/throng"
)

// Times are the moments of some events, in order.
type Times []float64

// Flow returns the events a second. It leaves out the first and the last tenth of them,
// while a stream builds up and dies away. It is false if there are too few.
func (t Times) Flow() (float64, bool) {
	steady := t[len(t)/10 : len(t)-len(t)/10]
	if len(steady) < 2 || steady[len(steady)-1] == steady[0] {
		return 0, false
	}
	return float64(len(steady)-1) / (steady[len(steady)-1] - steady[0]), true
}

// When returns the time by which a percentage of a total had happened, or false if it has not.
func (t Times) When(percent float64, total int) (float64, bool) {
	needed := int(math.Ceil(percent * float64(total) / 100))
	if needed < 1 || needed > len(t) {
		return 0, false
	}
	return t[needed-1], true
}

// A Count is the crossings of one counter, in direction 1 and in direction -1.
type Count struct {
	Name          string
	Forward, Back Times
}

// A Run is what has happened in an engine so far.
type Run struct {
	// Arrivals has each particle's first at the end of its way.
	Arrivals Times
	Counts   []Count

	arrived map[throng.Handle]struct{}
}

// New returns an empty census of an engine's counters.
func New(e *throng.Engine) *Run {
	r := &Run{arrived: map[throng.Handle]struct{}{}}
	for _, c := range e.Counters() {
		r.Counts = append(r.Counts, Count{Name: c.Name})
	}
	return r
}

// Add takes in the engine's last step.
func (r *Run) Add(e *throng.Engine) {
	for _, a := range e.Arrivals() {
		status, _ := e.Status(a.Handle) // the handle is of this step
		if _, again := r.arrived[a.Handle]; !again && (status == throng.Arrived || status == throng.Crowded) {
			r.arrived[a.Handle], r.Arrivals = struct{}{}, append(r.Arrivals, a.Time)
		}
	}
	for _, c := range e.Crossings() {
		if count := &r.Counts[c.Counter]; c.Direction > 0 {
			count.Forward = append(count.Forward, c.Time)
		} else {
			count.Back = append(count.Back, c.Time)
		}
	}
}
