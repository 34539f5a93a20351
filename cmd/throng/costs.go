package main

import (
	"context"

	"github.com/throng-sim/throng/internal/command"
)

type costsCmd struct {
	Output string `short:"o" placeholder:"FILE" help:"Write a .csv file."`
	Goal   string `placeholder:"NAME" help:"The [[target]] table, by name or index. The default is each particle's own."`
	Kind   string `placeholder:"NAME" help:"The [[kind]] table, by name or index. The default is each particle's own."`
	sceneFlags
}

func (c *costsCmd) Validate() error { return checkFormat(c.Output, command.FieldFormats) }

func (c *costsCmd) Run(ctx context.Context, console *command.Console) error {
	s, err := c.load(ctx, console)
	if err != nil {
		return err
	}
	return command.Costs(ctx, console, s, command.FieldOptions{Output: c.Output, Goal: c.Goal, Kind: c.Kind})
}
