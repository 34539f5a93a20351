package main

// #include "glue.h"
import "C"

import (
	"cmp"
	"context"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/describe"
	"github.com/throng-sim/throng/internal/fault"
)

// description reads a throng_description. Its columns stay in the caller's memory.
func description(d *C.throng_description) (describe.Description, error) {
	if d == nil {
		return describe.Description{}, fault.Invalid.Errorf("the description is NULL: give one")
	}
	read := describe.Description{Options: C.GoString(d.options)}
	columns, err := array[C.throng_column](d.columns, d.count)
	for _, c := range columns {
		values, bad := array[float64](c.values, c.count)
		read.Columns, err = append(read.Columns, describe.Column{Name: C.GoString(c.name), Values: values}), cmp.Or(err, bad)
	}
	return read, err
}

//export throng_set_graphs
func throng_set_graphs(engine C.throng_engine, graphs *C.const_description, count C.size_t) C.int {
	return with(engine, func(ctx context.Context, s *session) error {
		given, err := array[C.throng_description](graphs, count)
		built := make([]throng.Graph, len(given))
		for i := 0; i < len(given) && err == nil; i++ {
			var d describe.Description
			if d, err = description(&given[i]); err == nil {
				built[i], err = d.Graph(s.Settings())
			}
		}
		if err != nil {
			return err
		}
		if err = s.SetGraphs(ctx, built...); err == nil && s.run != nil {
			s.run.Graphs = built
		}
		return err
	})
}

// withArray is with for a call that takes one array.
func withArray[T, From any](engine C.throng_engine, first *From, count C.size_t, body func(context.Context, *session, []T) error) C.int {
	return with(engine, func(ctx context.Context, s *session) error {
		values, err := array[T](first, count)
		if err != nil {
			return err
		}
		return body(ctx, s, values)
	})
}

//export throng_move_waypoints
func throng_move_waypoints(engine C.throng_engine, graph C.int, points *C.const_double, count C.size_t) C.int {
	return withArray(engine, points, count, func(ctx context.Context, s *session, at []throng.Vec) error {
		return s.MoveWaypoints(ctx, int(graph), append([]throng.Vec(nil), at...))
	})
}

//export throng_set_goal
func throng_set_goal(engine C.throng_engine, index C.int, goal *C.const_description) C.int {
	return with(engine, func(_ context.Context, s *session) error {
		var g throng.Goal
		d, err := description(goal)
		if err = cmp.Or(err, d.Fill(&g)); err != nil {
			return err
		}
		return s.SetGoal(int(index), g)
	})
}

//export throng_set_course
func throng_set_course(engine C.throng_engine, course *C.const_char) C.int {
	return with(engine, func(_ context.Context, s *session) error {
		c, err := describe.Course(C.GoString(course))
		if err != nil {
			return err
		}
		return s.SetCourse(c)
	})
}

//export throng_set_counters
func throng_set_counters(engine C.throng_engine, counters *C.const_char) C.int {
	return with(engine, func(_ context.Context, s *session) error {
		var list []throng.Counter
		if err := describe.Options(&list, C.GoString(counters)); err != nil {
			return err
		}
		return s.SetCounters(list)
	})
}

func editWalls(engine C.throng_engine, walls *C.const_double, count C.size_t, edit func(*throng.Engine, []throng.Wall) error) C.int {
	return withArray(engine, walls, count, func(_ context.Context, s *session, list []throng.Wall) error { return edit(s.Engine, list) })
}

//export throng_set_walls
func throng_set_walls(engine C.throng_engine, walls *C.const_double, count C.size_t) C.int {
	return editWalls(engine, walls, count, (*throng.Engine).SetWalls)
}

//export throng_add_walls
func throng_add_walls(engine C.throng_engine, walls *C.const_double, count C.size_t) C.int {
	return editWalls(engine, walls, count, (*throng.Engine).AddWalls)
}

//export throng_remove_walls
func throng_remove_walls(engine C.throng_engine, walls *C.const_double, count C.size_t) C.int {
	return editWalls(engine, walls, count, (*throng.Engine).RemoveWalls)
}

//export throng_set_edges_open
func throng_set_edges_open(engine C.throng_engine, graph C.int, edges *C.const_int64, count C.size_t, open C.int) C.int {
	return withArray(engine, edges, count, func(_ context.Context, s *session, pairs [][2]int64) error {
		return s.SetEdgesOpen(int(graph), open != 0, pairs...)
	})
}

//export throng_set_waypoints_open
func throng_set_waypoints_open(engine C.throng_engine, graph C.int, ids *C.const_int64, count C.size_t, open C.int) C.int {
	return withArray(engine, ids, count, func(_ context.Context, s *session, ids []int64) error {
		return s.SetWaypointsOpen(int(graph), open != 0, ids...)
	})
}

func setPenalties[T any](engine C.throng_engine, graph C.int, ids *C.const_int64, count C.size_t, costs *C.const_double,
	set func(*throng.Engine, int, []T, []float64) error) C.int {
	return withArray(engine, ids, count, func(_ context.Context, s *session, places []T) error {
		values, err := array[float64](costs, count)
		if err != nil {
			return err
		}
		return set(s.Engine, int(graph), places, values)
	})
}

//export throng_set_edge_penalties
func throng_set_edge_penalties(engine C.throng_engine, graph C.int, edges *C.const_int64, count C.size_t, costs *C.const_double) C.int {
	return setPenalties(engine, graph, edges, count, costs, (*throng.Engine).SetEdgePenalties)
}

//export throng_set_waypoint_penalties
func throng_set_waypoint_penalties(engine C.throng_engine, graph C.int, ids *C.const_int64, count C.size_t, costs *C.const_double) C.int {
	return setPenalties(engine, graph, ids, count, costs, (*throng.Engine).SetWaypointPenalties)
}
