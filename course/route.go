package course

import (
	"math"

	"github.com/throng-sim/throng/spatial"
)

// A RoutePoint is a checkpoint's place on a route.
type RoutePoint struct {
	Point    spatial.Vec
	Distance float64 // along the route, from its beginning

	// OnRoute is false if the route does not go through the checkpoint.
	// Point is then the route's nearest point to it.
	OnRoute bool
}

// Locate returns each checkpoint's place on a polyline, such as the course's
// fixed line or one traveller's route. That is where the line crosses a gate,
// or else where it comes nearest the centre. Where the line visits a sphere
// twice, the first visit after the preceding checkpoint counts. An empty line
// gives nil.
func (t *Track) Locate(line []spatial.Vec) []RoutePoint {
	if len(line) == 0 {
		return nil
	}
	r := measureRoute(line)
	points := make([]RoutePoint, len(t.triggers))
	after := make([]float64, len(t.triggers))
	for _, index := range append(t.Unreachable(), t.order...) {
		g := &t.triggers[index]
		point := r.visit(g, after[index])
		if !point.OnRoute {
			point = r.visit(g, 0)
		}
		if !point.OnRoute {
			points[index] = r.nearest(g.centre)
			continue
		}
		points[index] = point
		for _, i := range t.Next(index) {
			after[i] = max(after[i], point.Distance)
		}
	}
	return points
}

// A route is a polyline in straight parts.
type route []routePart

type routePart struct {
	Move
	start, length float64
}

func measureRoute(line []spatial.Vec) route {
	var r route
	distance := 0.0
	for i := range max(len(line)-1, 1) {
		move := Move{line[i], line[min(i+1, len(line)-1)]}
		r = append(r, routePart{move, distance, move.From.Dist(move.To)})
		distance += r[i].length
	}
	return r
}

func (part *routePart) at(share float64) RoutePoint {
	return RoutePoint{Point: part.From.Lerp(part.To, share), Distance: part.start + float64(part.length*share)}
}

func (part *routePart) nearest(p spatial.Vec) RoutePoint {
	step := part.To.Sub(part.From)
	if part.length == 0 {
		return part.at(0)
	}
	return part.at(unitClamp(p.Sub(part.From).Dot(step) / step.Dot(step)))
}

func (r route) nearest(p spatial.Vec) (best RoutePoint) {
	least := math.Inf(1)
	for i := range r {
		point := r[i].nearest(p)
		if gap := point.Point.Dist(p); gap < least {
			best, least = point, gap
		}
	}
	return best
}

// visit returns the place of the route's first visit to a trigger that is not
// over by the distance after. Going through a gate backwards is no visit.
func (r route) visit(g *trigger, after float64) (best RoutePoint) {
	for i := range r {
		part := &r[i]
		_, exit, inside := g.chord(part.From, part.To)
		if !inside || part.at(exit).Distance < after {
			continue
		}
		point := part.nearest(g.centre)
		counts := true
		if g.directional {
			if at, hit := g.crossing(part.From, part.To, 0); hit {
				point = part.at(at)
				point.OnRoute = true
				return point
			}
			// A line may begin just past a gate, or end just short of one.
			counts = (i == 0 && g.contains(part.From) || i == len(r)-1 && g.contains(part.To)) &&
				g.ahead(part.To) > g.ahead(part.From)
		}
		if counts && (!best.OnRoute || point.Point.Dist(g.centre) < best.Point.Dist(g.centre)) {
			best, best.OnRoute = point, true
		}
		if best.OnRoute && !g.contains(part.To) {
			break
		}
	}
	return best
}

// RoutePoints keeps, for a host with routes of its own, each checkpoint's place
// on the fixed line and on each traveller's route. Checkpoints are named by
// index. The zero value is empty; it is not safe for concurrent change.
type RoutePoints struct {
	fixed  map[int]RoutePoint
	routes map[int64]map[int]RoutePoint
}

// SetFixed records a checkpoint's place on the course's fixed line.
func (r *RoutePoints) SetFixed(checkpoint int, point RoutePoint) {
	r.fixed = with(r.fixed, checkpoint, point)
}

// Fixed returns what [RoutePoints.SetFixed] recorded.
func (r *RoutePoints) Fixed(checkpoint int) (point RoutePoint, ok bool) {
	point, ok = r.fixed[checkpoint]
	return point, ok
}

// SetRoute records a checkpoint's place on one traveller's route.
func (r *RoutePoints) SetRoute(traveller int64, checkpoint int, point RoutePoint) {
	r.routes = with(r.routes, traveller, with(r.routes[traveller], checkpoint, point))
}

// Route returns what [RoutePoints.SetRoute] recorded.
func (r *RoutePoints) Route(traveller int64, checkpoint int) (point RoutePoint, ok bool) {
	point, ok = r.routes[traveller][checkpoint]
	return point, ok
}

// Forget drops a traveller's places, for when it is rerouted or removed.
func (r *RoutePoints) Forget(traveller int64) { delete(r.routes, traveller) }

func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}
