package main

// #include "glue.h"
import "C"

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/describe"
	"github.com/throng-sim/throng/internal/fault"
	"github.com/throng-sim/throng/scene"
)

// A session is what a throng_engine stands for.
type session struct {
	*throng.Engine
	mutex     sync.Mutex
	interrupt atomic.Pointer[context.CancelFunc]

	// These are set if the engine came from a scene file.
	scene     *scene.Scene
	run       *scene.Run
	frameTime float64
	animated  bool // the scene changes over time

	table  []float64 // the last result
	pinner runtime.Pinner
}

var sessions registry[session]

// with runs the body of an exported function, alone on its engine.
func with(engine C.throng_engine, body func(ctx context.Context, s *session) error) C.int {
	return guard(func() error {
		s := sessions.get(engine)
		if s == nil {
			return throng.ErrClosed
		}
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if sessions.get(engine) == nil {
			return throng.ErrClosed // while this call waited
		}
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		s.interrupt.Store(&cancel)
		return body(ctx, s)
	})
}

//export throng_new
func throng_new(settings *C.const_char, engine *C.throng_engine) C.int {
	return guard(func() error {
		s := throng.DefaultSettings()
		if engine == nil {
			return errNoResult
		}
		if err := describe.Options(&s, C.GoString(settings)); err != nil {
			return err
		}
		e, err := throng.New(s)
		if err == nil {
			*engine = sessions.add(&session{Engine: e})
		}
		return err
	})
}

//export throng_close
func throng_close(engine C.throng_engine) C.int {
	return with(engine, func(_ context.Context, s *session) error {
		sessions.take(engine)
		s.pinner.Unpin()
		s.Close()
		return nil
	})
}

//export throng_configure
func throng_configure(engine C.throng_engine, settings *C.const_char) C.int {
	return with(engine, func(ctx context.Context, s *session) error {
		next := s.Settings()
		if err := describe.Options(&next, C.GoString(settings)); err != nil {
			return err
		}
		return s.SetSettings(ctx, next)
	})
}

//export throng_load_scene
func throng_load_scene(engine C.throng_engine, path, set *C.const_char) C.int {
	return with(engine, func(ctx context.Context, s *session) error {
		options := scene.Options{Workers: s.Settings().Workers, Kernel: s.Settings().Kernel}
		if err := json.Unmarshal([]byte(cmp.Or(C.GoString(set), "[]")), &options.Set); err != nil {
			return fault.Invalid.Errorf(`the keys to set cannot be read: give a list such as ["travel.speed=2"]: %w`, err)
		}
		loaded, err := scene.Load(ctx, C.GoString(path), options)
		if err != nil {
			return err
		}
		run, err := loaded.Start(ctx)
		if err != nil {
			return err
		}
		s.Close()
		s.Engine, s.scene, s.run, s.frameTime, s.animated = run.Engine, loaded, run, 1/loaded.FPS, run.ChangesToCome()
		setMessage(strings.Join(loaded.Warnings, "\n"))
		return nil
	})
}

//export throng_step
func throng_step(engine C.throng_engine, dt, timeout C.double) C.int {
	return with(engine, func(ctx context.Context, s *session) error {
		if timeout > 0 && timeout < 1e9 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, time.Duration(float64(timeout)*float64(time.Second)))
			defer cancel()
		}
		switch {
		case s.run != nil && math.Abs(float64(dt)-s.frameTime) <= 1e-9*s.frameTime:
			return s.run.Next(ctx)
		case s.animated && dt != 0:
			return fault.Invalid.Errorf("dt is %v, but the scene changes frame by frame: step by %v, or change its fps", dt, s.frameTime)
		}
		return s.Step(ctx, float64(dt))
	})
}

//export throng_update
func throng_update(engine C.throng_engine) C.int {
	return with(engine, func(ctx context.Context, s *session) error { return s.Update(ctx) })
}

//export throng_interrupt
func throng_interrupt(engine C.throng_engine) C.int {
	return guard(func() error {
		s := sessions.get(engine)
		if s == nil {
			return throng.ErrClosed
		}
		if cancel := s.interrupt.Load(); cancel != nil {
			(*cancel)()
		}
		return nil
	})
}
