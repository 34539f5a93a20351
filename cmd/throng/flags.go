package main

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/scene"
	"github.com/throng-sim/throng/soa"
)

// sceneFlags are embedded in every command that takes a scene.
type sceneFlags struct {
	Scene   string     `arg:"" help:"The scene file (TOML)."`
	Set     []setting  `placeholder:"KEY=VALUE" sep:"none" group:"Scene" help:"Change a key of the scene, such as travel.speed=2. May be repeated."`
	Frames  *count     `placeholder:"N" group:"Scene" help:"The number of steps, in place of the scene's frames."`
	Workers workers    `placeholder:"N" group:"Scene" help:"Threads to use. The default is one per processor."`
	Kernel  soa.Kernel `placeholder:"auto" group:"Scene" help:"auto, avx512, avx2 or go. All give the same results."`

	shard scene.Shard
}

// load loads the scene as the flags change it, and prints its warnings.
func (f *sceneFlags) load(ctx context.Context, console *command.Console) (*scene.Scene, error) {
	o := scene.Options{Workers: int(f.Workers), Kernel: f.Kernel, Shard: f.shard}
	for _, change := range f.Set {
		o.Set = append(o.Set, string(change))
	}
	if f.Frames != nil {
		o.Set = append(o.Set, fmt.Sprint("frames=", *f.Frames))
	}
	return console.Load(ctx, f.Scene, o)
}

// These types make kong refuse a value that is out of range, as a wrong call.
type (
	count    int
	interval int
	workers  int
	setting  string
)

func (n count) Validate() error    { return within(int(n), 0, math.MaxInt32) }
func (n interval) Validate() error { return within(int(n), 1, math.MaxInt32) }
func (n workers) Validate() error  { return within(int(n), 0, 1024) }

func within(n, lo, hi int) error {
	if n < lo || n > hi {
		return fmt.Errorf("%d is out of range; give a whole number from %d to %d", n, lo, hi)
	}
	return nil
}

func (s *setting) UnmarshalText(text []byte) error {
	if *s = setting(text); strings.Index(string(text), "=") < 1 {
		return fmt.Errorf("%q is not key=value, such as travel.speed=2", text)
	}
	return nil
}
