package main

// #include "glue.h"
import "C"

import (
	"cmp"
	"context"
	"unsafe"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/fault"
)

//export throng_add
func throng_add(engine C.throng_engine, batch *C.const_description, particles *C.throng_particle, ids *C.int64_t) C.int {
	return with(engine, func(_ context.Context, s *session) error {
		var p throng.Particles
		d, err := description(batch)
		if err = cmp.Or(err, d.Fill(&p)); err != nil {
			return err
		}
		handles := make([]throng.Handle, len(p.Positions))
		if err := s.Add(p, handles); err != nil {
			return err
		}
		for i, h := range handles {
			if particles != nil {
				unsafe.Slice(particles, len(handles))[i] = C.throng_particle(h.Uint64())
			}
			if ids != nil {
				unsafe.Slice(ids, len(handles))[i] = C.int64_t(s.id(h))
			}
		}
		return nil
	})
}

// id returns the id of a particle that has not been removed.
func (s *session) id(h throng.Handle) int64 {
	if row, born := s.Row(h); born {
		return s.IDs()[row]
	}
	state, _ := s.State(h)
	return state.ID
}

//export throng_find
func throng_find(engine C.throng_engine, ids *C.const_int64, count C.size_t, particles *C.throng_particle) C.int {
	return withArray(engine, ids, count, func(_ context.Context, s *session, ids []int64) error {
		found, err := array[uint64](particles, count)
		for i := range found {
			h, exists := s.Find(ids[i])
			if found[i] = h.Uint64(); !exists {
				return fault.NotFound.Errorf("there is no particle with id %d: give the id of one that has not been removed", ids[i])
			}
		}
		return err
	})
}

// edit runs a call that takes particles.
func edit(engine C.throng_engine, particles *C.const_particle, count C.size_t, call func(*throng.Engine, []throng.Handle) error) C.int {
	return withArray(engine, particles, count, func(_ context.Context, s *session, numbers []uint64) error {
		handles := make([]throng.Handle, len(numbers))
		for i, number := range numbers {
			handles[i] = throng.HandleFromUint64(number)
		}
		return call(s.Engine, handles)
	})
}

// editEach runs a call that takes particles and a value for each.
func editEach[T any](engine C.throng_engine, particles *C.const_particle, count C.size_t, first *C.const_double,
	call func(*throng.Engine, []throng.Handle, []T) error) C.int {
	return edit(engine, particles, count, func(e *throng.Engine, handles []throng.Handle) error {
		values, err := array[T](first, count)
		if err != nil {
			return err
		}
		return call(e, handles, values)
	})
}

//export throng_remove
func throng_remove(engine C.throng_engine, particles *C.const_particle, count C.size_t) C.int {
	return edit(engine, particles, count, (*throng.Engine).Remove)
}

//export throng_clear_targets
func throng_clear_targets(engine C.throng_engine, particles *C.const_particle, count C.size_t) C.int {
	return edit(engine, particles, count, (*throng.Engine).ClearTargets)
}

//export throng_clear_reached
func throng_clear_reached(engine C.throng_engine, particles *C.const_particle, count C.size_t) C.int {
	return edit(engine, particles, count, (*throng.Engine).ClearReached)
}

//export throng_recover
func throng_recover(engine C.throng_engine, particles *C.const_particle, count C.size_t) C.int {
	return edit(engine, particles, count, (*throng.Engine).Recover)
}

//export throng_push
func throng_push(engine C.throng_engine, particles *C.const_particle, count C.size_t, offsets *C.const_double) C.int {
	return editEach(engine, particles, count, offsets, (*throng.Engine).Push)
}

//export throng_teleport
func throng_teleport(engine C.throng_engine, particles *C.const_particle, count C.size_t, positions *C.const_double) C.int {
	return editEach(engine, particles, count, positions, (*throng.Engine).Teleport)
}

//export throng_retarget
func throng_retarget(engine C.throng_engine, particles *C.const_particle, count C.size_t, targets *C.const_double) C.int {
	return editEach(engine, particles, count, targets, (*throng.Engine).Retarget)
}

//export throng_set_speed_scales
func throng_set_speed_scales(engine C.throng_engine, particles *C.const_particle, count C.size_t, scales *C.const_double) C.int {
	return editEach(engine, particles, count, scales, (*throng.Engine).SetSpeedScales)
}

//export throng_assign_goal
func throng_assign_goal(engine C.throng_engine, particles *C.const_particle, count C.size_t, goal C.int) C.int {
	return edit(engine, particles, count, func(e *throng.Engine, h []throng.Handle) error { return e.AssignGoal(h, int(goal)) })
}

//export throng_assign_kind
func throng_assign_kind(engine C.throng_engine, particles *C.const_particle, count C.size_t, kind C.int) C.int {
	return edit(engine, particles, count, func(e *throng.Engine, h []throng.Handle) error { return e.AssignKind(h, int(kind)) })
}

//export throng_set_locked
func throng_set_locked(engine C.throng_engine, particles *C.const_particle, count C.size_t, locked C.int) C.int {
	return edit(engine, particles, count, func(e *throng.Engine, h []throng.Handle) error { return e.SetLocked(h, locked != 0) })
}

// A stop has the layout of one in throng_set_stops.
type stop struct {
	position           throng.Vec
	goal, dwell, leave float64
}

//export throng_set_stops
func throng_set_stops(engine C.throng_engine, particles *C.const_particle, count C.size_t, stops *C.const_double) C.int {
	return editEach(engine, particles, count, stops, func(e *throng.Engine, visitors []throng.Handle, stops []stop) error {
		var handles []throng.Handle
		var lists [][]throng.Stop
		place := map[throng.Handle]int{}
		for i, s := range stops {
			if s.goal != float64(int32(s.goal)) {
				return fault.Invalid.Errorf("the goal of stop %d is %v: use an index, or -1", i, s.goal)
			}
			if _, seen := place[visitors[i]]; !seen {
				place[visitors[i]], handles, lists = len(handles), append(handles, visitors[i]), append(lists, nil)
			}
			list := &lists[place[visitors[i]]]
			*list = append(*list, throng.Stop{Position: s.position, Goal: max(int(s.goal), 0), ToGoal: s.goal >= 0, Dwell: s.dwell, Leave: s.leave})
		}
		return e.SetStops(handles, lists)
	})
}
