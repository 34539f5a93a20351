package main

// #include "glue.h"
import "C"

import (
	"context"
	"runtime"
	"unsafe"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/describe"
)

// holds keep the memory of views alive and in place.
var holds registry[runtime.Pinner]

//export throng_positions
func throng_positions(engine C.throng_engine, view *C.throng_view) C.int {
	return with(engine, func(_ context.Context, s *session) error {
		if view == nil {
			return errNoResult
		}
		at, pinner := s.Positions(), new(runtime.Pinner)
		*view = C.throng_view{
			x: pinned[C.float](pinner, at.X), y: pinned[C.float](pinner, at.Y), z: pinned[C.float](pinner, at.Z),
			ids: pinned[C.int64_t](pinner, s.IDs()), count: C.size_t(s.Len()),
			origin: [3]C.double{C.double(at.Origin.X), C.double(at.Origin.Y), C.double(at.Origin.Z)}, hold: holds.add(pinner),
		}
		return nil
	})
}

// pinned returns the address of some values for C to keep, or nil if there are none.
func pinned[To, T any](pinner *runtime.Pinner, values []T) *To {
	if len(values) == 0 {
		return nil
	}
	pinner.Pin(&values[0])
	return (*To)(unsafe.Pointer(&values[0]))
}

//export throng_release
func throng_release(view *C.throng_view) C.int {
	return guard(func() error {
		if view == nil {
			return errNoResult
		}
		if pinner := holds.take(view.hold); pinner != nil {
			*view = C.throng_view{}
			pinner.Unpin()
		}
		return nil
	})
}

// answer runs a call whose result is a table.
func answer(engine C.throng_engine, result *C.throng_table, fill func(context.Context, *session, *describe.Table) error) C.int {
	return with(engine, func(ctx context.Context, s *session) error {
		if result == nil {
			return errNoResult
		}
		s.pinner.Unpin()
		t := describe.Table{Values: s.table[:0]}
		if err := fill(ctx, s, &t); err != nil {
			return err
		}
		s.table = t.Values
		*result = C.throng_table{values: pinned[C.double](&s.pinner, t.Values), rows: C.size_t(t.Rows), width: C.size_t(t.Width)}
		return nil
	})
}

//export throng_read
func throng_read(engine C.throng_engine, name *C.const_char, table *C.throng_table) C.int {
	return answer(engine, table, func(_ context.Context, s *session, t *describe.Table) error {
		if C.GoString(name) == "clock" {
			t.Add(s.Time(), s.frameTime)
			return nil
		}
		return t.Read(s.Engine, C.GoString(name))
	})
}

//export throng_route
func throng_route(engine C.throng_engine, particle C.throng_particle, ids *C.throng_table) C.int {
	return answer(engine, ids, func(_ context.Context, s *session, t *describe.Table) error {
		route, err := s.Route(throng.HandleFromUint64(uint64(particle)))
		for _, id := range route.Waypoints {
			t.Add(float64(id))
		}
		return err
	})
}

//export throng_path
func throng_path(engine C.throng_engine, particle C.throng_particle, points *C.throng_table) C.int {
	return answer(engine, points, func(_ context.Context, s *session, t *describe.Table) error {
		path, err := s.AppendPath(nil, throng.HandleFromUint64(uint64(particle)))
		for _, at := range path {
			t.Add(at.X, at.Y, at.Z)
		}
		return err
	})
}
