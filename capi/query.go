package main

// #include "glue.h"
import "C"

import (
	"cmp"
	"context"
	"math"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/describe"
)

// A question is a query about two lists of points, of which the second may be empty.
type question func(ctx context.Context, s *session, from, to []throng.Vec, t *describe.Table) error

func ask(engine C.throng_engine, from *C.const_double, starts C.size_t, to *C.const_double, ends C.size_t, result *C.throng_table, q question) C.int {
	return answer(engine, result, func(ctx context.Context, s *session, t *describe.Table) error {
		first, bad := array[throng.Vec](from, starts)
		second, err := array[throng.Vec](to, ends)
		if err = cmp.Or(bad, err); err != nil {
			return err
		}
		return q(ctx, s, first, second, t)
	})
}

func addWaypoint(t *describe.Table, w throng.Waypoint, cost float64) {
	t.Add(float64(w.Graph), float64(w.ID), w.Position.X, w.Position.Y, w.Position.Z, cost)
}

//export throng_costs
func throng_costs(engine C.throng_engine, kind C.int, from, to *C.const_double, count C.size_t, costs *C.throng_table) C.int {
	return ask(engine, from, count, to, count, costs, func(ctx context.Context, s *session, from, to []throng.Vec, t *describe.Table) error {
		costs, err := s.Costs(ctx, int(kind), from, to)
		for _, cost := range costs {
			t.Add(cost)
		}
		return err
	})
}

//export throng_cost_matrix
func throng_cost_matrix(engine C.throng_engine, kind C.int, from *C.const_double, rows C.size_t, to *C.const_double, columns C.size_t, costs *C.throng_table) C.int {
	return ask(engine, from, rows, to, columns, costs, func(ctx context.Context, s *session, from, to []throng.Vec, t *describe.Table) error {
		matrix, err := s.CostMatrix(ctx, int(kind), from, to)
		for _, row := range matrix {
			t.Add(row...)
		}
		return err
	})
}

//export throng_find_route
func throng_find_route(engine C.throng_engine, kind C.int, from, to *C.const_double, waypoints *C.throng_table) C.int {
	return ask(engine, from, 1, to, 1, waypoints, func(ctx context.Context, s *session, from, to []throng.Vec, t *describe.Table) error {
		route, err := s.FindRoute(ctx, int(kind), from[0], to[0])
		for _, w := range route.Waypoints {
			addWaypoint(t, w, route.Cost)
		}
		return err
	})
}

//export throng_reachable
func throng_reachable(engine C.throng_engine, kind C.int, from *C.const_double, limit C.double, waypoints *C.throng_table) C.int {
	return ask(engine, from, 1, nil, 0, waypoints, func(ctx context.Context, s *session, from, _ []throng.Vec, t *describe.Table) error {
		reached, err := s.Reachable(ctx, int(kind), from[0], float64(limit))
		for _, r := range reached {
			addWaypoint(t, r.Waypoint, r.Cost)
		}
		return err
	})
}

//export throng_nearest_waypoints
func throng_nearest_waypoints(engine C.throng_engine, kind C.int, points *C.const_double, count C.size_t, waypoints *C.throng_table) C.int {
	return ask(engine, points, count, nil, 0, waypoints, func(_ context.Context, s *session, points, _ []throng.Vec, t *describe.Table) error {
		for _, at := range points {
			switch w, found, err := s.NearestWaypoint(int(kind), at); {
			case err != nil:
				return err
			case found:
				addWaypoint(t, w, w.Position.Dist(at))
			default:
				addWaypoint(t, throng.Waypoint{Graph: -1, ID: -1}, math.Inf(1))
			}
		}
		return nil
	})
}

func askCensus(engine C.throng_engine, points *C.const_double, count C.size_t, found *C.throng_table,
	find func(*throng.Census, []throng.Handle, throng.Vec) ([]throng.Handle, error)) C.int {
	return ask(engine, points, count, nil, 0, found, func(ctx context.Context, s *session, points, _ []throng.Vec, t *describe.Table) error {
		census, err := s.Census(ctx)
		var handles []throng.Handle
		for i := 0; i < len(points) && err == nil; i++ {
			handles, err = find(census, handles[:0], points[i])
			for _, h := range handles {
				t.Add(float64(i), float64(s.id(h)))
			}
		}
		return err
	})
}

//export throng_within
func throng_within(engine C.throng_engine, points *C.const_double, count C.size_t, radius C.double, found *C.throng_table) C.int {
	return askCensus(engine, points, count, found, func(c *throng.Census, dst []throng.Handle, at throng.Vec) ([]throng.Handle, error) {
		return c.AppendWithin(dst, at, float64(radius))
	})
}

//export throng_nearest
func throng_nearest(engine C.throng_engine, points *C.const_double, count C.size_t, k C.int, found *C.throng_table) C.int {
	return askCensus(engine, points, count, found, func(c *throng.Census, dst []throng.Handle, at throng.Vec) ([]throng.Handle, error) {
		return c.AppendNearest(dst, at, int(k))
	})
}

//export throng_line_of_sight
func throng_line_of_sight(engine C.throng_engine, from, to *C.const_double, count C.size_t, result *C.throng_table) C.int {
	return ask(engine, from, count, to, count, result, func(_ context.Context, s *session, from, to []throng.Vec, t *describe.Table) error {
		for i := range from {
			sees, err := s.LineOfSight(from[i], to[i])
			if err != nil {
				return err
			}
			t.Add(describe.Truth(sees))
		}
		return nil
	})
}
