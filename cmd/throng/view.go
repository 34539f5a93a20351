package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/internal/viewer"
)

type viewCmd struct {
	Port   port `placeholder:"N" help:"The port on 127.0.0.1. The default is any free one."`
	Paused bool `help:"Wait at frame 0. Otherwise the scene plays once its page is open."`
	sceneFlags
}

type port int

func (n port) Validate() error { return within(int(n), 0, math.MaxUint16) }

func (c *viewCmd) Run(ctx context.Context, console *command.Console) error {
	// A port that is taken should be found before a long load.
	listener, err := viewer.Listen(int(c.Port))
	if err != nil {
		return err
	}
	defer listener.Close()
	s, err := c.load(ctx, console)
	if err != nil {
		return err
	}
	bar := console.Progress("joining waypoints and finding routes", 0)
	v, err := viewer.New(ctx, s, viewer.Options{Title: filepath.Base(c.Scene), Paused: c.Paused, PauseAtEnd: c.Frames != nil})
	if bar.Close(); err != nil {
		return err
	}
	defer v.Close()

	console.Sayf("Open this address in a browser. Ctrl-C stops the viewer.")
	if _, err := fmt.Fprintf(console.Out, "http://%s/\n", listener.Addr()); err != nil {
		return err
	}
	return v.Serve(ctx, listener)
}
