package hint

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throng-sim/throng/internal/sketch"
	"github.com/throng-sim/throng/scene"
)

// findCause imposes one restriction after another on a search of the bare graphs, and
// blames the first that cuts the trip off.
func (a *Adviser) findCause(ctx context.Context, r *scene.Run, g *sketch.Ground, t trip) (string, error) {
	if len(t.to) == 0 {
		return "No route: the goal has no target.", nil
	}
	s := search{Ground: g, usable: slices.Repeat([]bool{true}, len(g.Points))}
	if !s.reaches(t) {
		return a.joiningAdvice(ctx, r)
	}
	tags, doors := g.Tags(r.Graphs), g.Doors(r)
	for _, suspect := range []struct {
		impose func()
		cause  string
	}{
		{func() { s.oneWay = true }, "every way goes against a one-way edge"},
		{func() {
			s.bar(func(graph, _ int) bool { return !t.kind.Graphs.Has(graph) })
		}, fmt.Sprintf("the graphs that kind %q may use do not lead there", t.kind.Name)},
		{func() {
			s.bar(func(_, point int) bool { return tags != nil && t.kind.TraversableTags>>tags[point]&1 == 0 })
		}, fmt.Sprintf("every way needs a tag that kind %q may not use", t.kind.Name)},
		{func() {
			s.bar(func(_, point int) bool { return doors.Waypoints[point] })
			s.closed = doors.Edges
		}, "the way is closed"},
	} {
		if suspect.impose(); !s.reaches(t) {
			return "No route: " + suspect.cause + ".", nil
		}
	}
	switch e := r.Engine; {
	case len(e.UnreachableCheckpoints()) > 0:
		return "No route: no edge passes the red checkpoint the right way.", nil
	case e.Settings().Avoidance != nil && len(e.Walls()) > 0:
		return "No route: walls are in the way.", nil
	}
	return "No route: throng run says why.", nil
}

// A search floods the ground under some restrictions.
type search struct {
	*sketch.Ground
	usable []bool       // by point
	closed map[int]bool // by edge
	oneWay bool
}

func (s *search) bar(barred func(graph, point int) bool) {
	for graph, end := range s.Firsts[1:] {
		for point := s.Firsts[graph]; point < end; point++ {
			s.usable[point] = s.usable[point] && !barred(graph, point)
		}
	}
}

// reaches reports whether, in any graph, the waypoint nearest the trip's beginning leads
// to the one nearest a target. Of very many targets it tries a sample.
func (s *search) reaches(t trip) bool {
	const mostDistances = 20_000_000
	var entries []int
	for graph := range s.Firsts[1:] {
		entries = s.appendNearest(entries, graph, t.from)
	}
	reached := s.flood(entries)
	for i := 0; i < len(t.to); i += 1 + len(t.to)*len(s.Points)/mostDistances {
		for graph := range s.Firsts[1:] {
			if exit := s.appendNearest(nil, graph, t.to[i]); exit != nil && reached[exit[0]] {
				return true
			}
		}
	}
	return false
}

// appendNearest appends a graph's nearest usable waypoint, if it has any.
func (s *search) appendNearest(dst []int, graph int, to sketch.Point) []int {
	nearest, least := -1, float32(math.Inf(1))
	for point := s.Firsts[graph]; point < s.Firsts[graph+1]; point++ {
		p := s.Points[point]
		x, y, z := p[0]-to[0], p[1]-to[1], p[2]-to[2]
		if square := float32(x*x) + float32(y*y) + float32(z*z); s.usable[point] && square < least {
			nearest, least = point, square
		}
	}
	if nearest < 0 {
		return dst
	}
	return append(dst, nearest)
}

func (s *search) flood(stack []int) (reached []bool) {
	next := make([][]uint32, len(s.Points))
	for i, edge := range s.Edges {
		if from, to := edge[0], edge[1]; s.usable[from] && s.usable[to] && !s.closed[i] {
			if next[from] = append(next[from], to); !s.oneWay || !s.OneWay[i] {
				next[to] = append(next[to], from)
			}
		}
	}
	reached = make([]bool, len(s.Points))
	for len(stack) > 0 {
		point := stack[len(stack)-1]
		stack, reached[point] = stack[:len(stack)-1], true
		for _, to := range next[point] {
			if !reached[to] {
				stack, reached[to] = append(stack, int(to)), true
			}
		}
	}
	return reached
}
