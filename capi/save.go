package main

// #include "glue.h"
import "C"

import (
	"context"
	"errors"
	"os"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/internal/safefile"
)

var (
	snapshots     registry[throng.Snapshot]
	errNoSnapshot = errors.New("the snapshot is closed: take another")
)

//export throng_save
func throng_save(engine C.throng_engine, path *C.const_char) C.int {
	return with(engine, func(ctx context.Context, s *session) error {
		save := s.Save
		if s.run != nil {
			save = s.run.Save
		}
		return safefile.Write(ctx, C.GoString(path), nil, save)
	})
}

//export throng_load
func throng_load(engine C.throng_engine, path *C.const_char) C.int {
	return with(engine, func(ctx context.Context, s *session) error {
		file, err := os.Open(C.GoString(path))
		if err != nil {
			return err
		}
		defer file.Close()
		if s.run == nil {
			return s.Load(ctx, file)
		}
		run, err := s.scene.Resume(ctx, file)
		if err == nil {
			s.Close()
			s.Engine, s.run = run.Engine, run
		}
		return err
	})
}

//export throng_take_snapshot
func throng_take_snapshot(engine C.throng_engine, snapshot *C.throng_snapshot) C.int {
	return with(engine, func(_ context.Context, s *session) error {
		switch {
		case snapshot == nil:
			return errNoResult
		case s.animated:
			return fault.Invalid.Errorf("a snapshot would not roll back a scene that changes over time: save it to a file instead")
		case *snapshot == 0:
			*snapshot = snapshots.add(new(throng.Snapshot))
		}
		if buffer := snapshots.get(*snapshot); buffer != nil {
			return s.Snapshot(buffer)
		}
		return errNoSnapshot
	})
}

//export throng_restore
func throng_restore(engine C.throng_engine, snapshot C.throng_snapshot) C.int {
	return with(engine, func(_ context.Context, s *session) error {
		if buffer := snapshots.get(snapshot); buffer != nil {
			return s.Restore(buffer)
		}
		return errNoSnapshot
	})
}

//export throng_close_snapshot
func throng_close_snapshot(snapshot C.throng_snapshot) C.int {
	return guard(func() error {
		if snapshots.take(snapshot) == nil {
			return errNoSnapshot
		}
		return nil
	})
}
