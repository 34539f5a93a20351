package main

import (
	"context"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/scene"
)

type runCmd struct {
	Output       string      `short:"o" placeholder:"FILE" xor:"output" help:"Write a .csv, .ply or .usda file, not CSV to standard output. #### in the name gives a file per frame."`
	NoOutput     bool        `xor:"output" help:"Write no frames, only the summary."`
	Every        *interval   `placeholder:"K" help:"Write frames 0, K, 2K... as well as the last."`
	From         count       `placeholder:"F" help:"With --every, leave out the frames before F."`
	Publish      bool        `help:"Put each file of a #### sequence in place as it is finished, so that a killed job keeps them."`
	Arrivals     string      `placeholder:"FILE" help:"Write each arrival's time to a CSV file."`
	Events       string      `placeholder:"FILE" help:"Write each passing of a checkpoint to a CSV file."`
	EdgeCounts   string      `placeholder:"FILE" help:"Write how many particles entered each edge to a CSV file."`
	Period       float64     `placeholder:"SECONDS" help:"With --edge-counts, count each period of so many seconds apart."`
	Crossings    string      `placeholder:"FILE" help:"Write each crossing of a counter to a CSV file."`
	Trajectories string      `placeholder:"FILE" help:"Write every frame, or those of --every, to a .txt file that PedPy reads."`
	UntilDone    bool        `help:"Stop before the last frame, once nothing is moving or waiting."`
	Save         string      `placeholder:"FILE" help:"Write the state at the last frame, or on SIGTERM or Ctrl-C, for --resume."`
	SaveEvery    *interval   `placeholder:"N" help:"With --save, write the state after every N steps too."`
	Resume       string      `placeholder:"FILE" help:"Go on from a state that --save wrote."`
	Shard        scene.Shard `placeholder:"I/N" help:"Run share I of N of the particles, such as 2/8."`
	sceneFlags
}

func (c *runCmd) Run(ctx context.Context, console *command.Console) error {
	o := command.RunOptions{
		Output: c.Output, NoOutput: c.NoOutput, From: int(c.From), Publish: c.Publish, Save: c.Save, Resume: c.Resume,
		Arrivals: c.Arrivals, Events: c.Events, Crossings: c.Crossings, Trajectories: c.Trajectories, EdgeCounts: c.EdgeCounts, Period: c.Period, UntilDone: c.UntilDone,
	}
	if c.Every != nil {
		o.Every = int(*c.Every)
	}
	if c.SaveEvery != nil {
		o.SaveEvery = int(*c.SaveEvery)
	}
	if err := o.Check(); err != nil {
		return err
	}
	c.shard = c.Shard
	s, err := c.load(ctx, console)
	if err != nil {
		return err
	}
	return command.Run(ctx, console, s, o)
}
