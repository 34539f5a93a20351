package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/census"
	"github.com/throng-sim/throng/scene"
)

// A lab runs the scenes in a folder. It keeps the first error, and runs nothing after it.
type lab struct {
	ctx    context.Context
	folder string
	err    error
}

// A result is what one run came to.
type result struct {
	*census.Run
	people int
}

// allOut returns when the last person arrived, or infinity if any did not.
func (r result) allOut() float64 {
	if time, ok := r.Arrivals.When(100, r.people); ok {
		return time
	}
	return math.Inf(1)
}

// run plays a scene, with changes as for --set, until it is empty or its frames run out.
// Watch, if not nil, is called at each frame.
func (l *lab) run(name string, watch func(*throng.Engine), changes ...string) (r result) {
	r.Run = &census.Run{}
	if l.err != nil {
		return r
	}
	s, err := scene.Load(l.ctx, filepath.Join(l.folder, name+".toml"), scene.Options{Set: changes, Workers: 1})
	var run *scene.Run
	if err == nil {
		run, err = s.Start(l.ctx)
	}
	if l.err = err; err != nil {
		return r
	}
	defer run.Close()
	r = result{census.New(run.Engine), s.Count()}
	for l.err == nil && run.Frame() < s.Frames && run.Engine.Len() > 0 {
		l.err = run.Next(l.ctx)
		if r.Add(run.Engine); watch != nil {
			watch(run.Engine)
		}
	}
	return r
}

// A point is a place on the ground.
type point struct{ x, y float64 }

// list writes points as a scene does, turned about the origin by some degrees.
func list(degrees float64, points ...point) string {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	var items []string
	for _, p := range points {
		items = append(items, fmt.Sprintf("[%.4f, %.4f]", p.x*cos-p.y*sin, p.x*sin+p.y*cos))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// mirrored returns the outline of a floor that is symmetric about the x axis, from its lower half.
func mirrored(half ...point) []point {
	for i := len(half) - 1; i >= 0; i-- {
		half = append(half, point{half[i].x, -half[i].y})
	}
	return half
}
