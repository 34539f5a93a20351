package throng

import (
	"cmp"

	"github.com/throng-sim/throng/crowd"
	"github.com/throng-sim/throng/internal/fault"
)

// Radius returns the radius that a particle keeps clear, or 0 without avoidance.
func (e *Engine) Radius(h Handle) (float64, error) {
	row, err := e.row(h)
	if err != nil || e.settings.Avoidance == nil {
		return 0, err
	}
	return float64(cmp.Or(e.particles.Radii.At(row), float32(e.settings.Avoidance.Radius))), nil
}

var errNotCrowded = fault.NotSetUp.Errorf("crowded destinations are off: enable Settings.Avoidance.Crowded")

// Settling returns a particle's stage of settling at a crowded destination.
func (e *Engine) Settling(h Handle) (crowd.Arrival, error) {
	row, err := e.row(h)
	if err == nil && !e.steering.Settles() {
		err = errNotCrowded
	}
	if err != nil {
		return crowd.Arrival{}, err
	}
	return e.steering.Settling(row), nil
}

// ClearReached sets particles going again that have stopped at their destination. It applies
// only with avoidance.
func (e *Engine) ClearReached(handles []Handle) error {
	return e.edit(handles, nil, func(_, row int) { e.steering.ClearReached(row) })
}
