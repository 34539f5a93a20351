package taut

// A Field is the routes from every waypoint to some ends, and a place to remember
// their taut legs. A waypoint's leg is worked out when it is first wanted, from the
// legs of waypoints that are nearer the end, so all who share the field share that work.
type Field interface {
	// Edge returns the first leg of the graph's route from a waypoint that has one.
	Edge(node int32) Leg
	// Cost returns the cost of the graph's route from a waypoint, or +Inf.
	Cost(node int32) float64
	// End returns the end that a last leg leads to.
	End(last Leg) End

	Recall(node int32) (Leg, bool)
	Remember(node int32, leg Leg)
}

// Next returns the first leg of the taut path from a waypoint that has a route. The
// answer does not depend on which waypoints were asked about before.
func (g *Ground) Next(f Field, node int32) Leg {
	leg, known := f.Recall(node)
	if !known {
		leg = g.Pull(f, g.Points[node], f.Edge(node), f.Cost(node))
		f.Remember(node, leg)
	}
	return leg
}

// Pull returns the first leg of the taut path from a point, given a leg that joins
// the field. It bends only at waypoints whose routes cost less than a limit, which
// keeps two waypoints from each leading to the other.
func (g *Ground) Pull(f Field, from Point, leg Leg, limit float64) Leg {
	for !leg.Last() {
		next, end := g.Next(f, leg.To), End{}
		if next.Last() {
			end = f.End(next)
		}
		rate := min(leg.Rate, next.Rate)
		way, found := g.shortcut(from, g.Points[leg.To], g.endOf(next, end), rate)
		if !found {
			break
		}
		if way.count == 0 {
			leg = Leg{next.To, rate}
			continue
		}
		// From the corner on, the path is the corner's own, which may not be the detour.
		if corner := (Leg{way.corners[0], rate}); f.Cost(corner.To) < limit && g.better(f, from, corner, leg) {
			return corner
		}
		break
	}
	return leg
}

// better reports whether a path that begins with one leg is shorter than with another, and no dearer.
func (g *Ground) better(f Field, from Point, leg, other Leg) bool {
	length, cost := g.measure(f, from, leg)
	otherLength, otherCost := g.measure(f, from, other)
	return length < otherLength && cost <= otherCost
}

// measure returns the length and the cost of the path that begins with a leg to a waypoint.
func (g *Ground) measure(f Field, from Point, leg Leg) (length, cost float64) {
	for node := int32(-1); ; node, from, leg = leg.To, g.Points[leg.To], g.Next(f, leg.To) {
		var step float64
		if leg.Last() {
			step = distance(from, f.End(leg).Nearest(from))
		} else {
			step = distance(from, g.Points[leg.To])
		}
		length += step
		if leg.Rate == Fixed && !leg.Last() {
			cost += f.Cost(node) - f.Cost(leg.To) // only an edge is fixed, and never the first leg
		} else {
			cost += float64(step * float64(leg.Rate))
		}
		if leg.Last() {
			return length, cost
		}
	}
}
