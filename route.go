package throng

// A Route is the way that a particle has still to go. In ModeCourse it ends at
// the next checkpoint.
type Route struct {
	// Found is false for a particle with no route, or none yet. Partial is true
	// for a route that ends short of the target.
	Found, Partial bool
	// Target is the id of the goal's target that it leads to, or -1. End is where it ends.
	Target int64
	End    Vec
	// Waypoints are ids in the graph with this index, from the start of the
	// present edge to the exit.
	Graph     int
	Waypoints []int64
	// Cost is that of the edges between those waypoints, plus the bridge's
	// length. Length is the distance from the path point to the end.
	Cost, Length float64
}

// Route returns a particle's route. It takes time in proportion to the route's length.
func (e *Engine) Route(h Handle) (Route, error) {
	row, err := e.row(h)
	if err != nil {
		return Route{Target: -1}, err
	}
	return Route(e.motion.Route(row)), nil
}

// Target returns the id of the goal's target that a particle is bound for or has
// reached, or -1. It is cheaper than Route.
func (e *Engine) Target(h Handle) (int64, error) {
	row, err := e.row(h)
	if err != nil {
		return -1, err
	}
	return e.motion.TargetID(row), nil
}

// AppendPath appends to dst the polyline from a particle's position to the end
// of its route: nothing if it has none. It changes nothing in the simulation.
func (e *Engine) AppendPath(dst []Vec, h Handle) ([]Vec, error) {
	row, err := e.row(h)
	if err != nil {
		return dst, err
	}
	return e.motion.AppendPath(dst, row), nil
}
