package main

import (
	"context"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/internal/write"
)

// checkFormat lets kong refuse an output before the scene is loaded.
func checkFormat(path string, formats []write.Format) error {
	_, err := write.FormatOf(path, formats...)
	return err
}

type routesCmd struct {
	Output string `short:"o" placeholder:"FILE" help:"Write a .csv file, or the paths as .obj polylines."`
	sceneFlags
}

func (c *routesCmd) Validate() error { return checkFormat(c.Output, command.RoutesFormats) }

func (c *routesCmd) Run(ctx context.Context, console *command.Console) error {
	s, err := c.load(ctx, console)
	if err != nil {
		return err
	}
	return command.Routes(ctx, console, s, c.Output)
}

type graphCmd struct {
	Output string `short:"o" placeholder:"FILE" help:"Write a .csv, .obj or .ply file."`
	sceneFlags
}

func (c *graphCmd) Validate() error { return checkFormat(c.Output, command.GraphFormats) }

func (c *graphCmd) Run(ctx context.Context, console *command.Console) error {
	s, err := c.load(ctx, console)
	if err != nil {
		return err
	}
	return command.Graph(ctx, console, s, c.Output)
}

type fieldCmd struct {
	Output string `short:"o" placeholder:"FILE" help:"Write a .csv file."`
	Goal   string `placeholder:"NAME" help:"The [[target]] table, by name or index. The default is the first."`
	Kind   string `placeholder:"NAME" help:"The [[kind]] table, by name or index. The default is the first."`
	sceneFlags
}

func (c *fieldCmd) Validate() error { return checkFormat(c.Output, command.FieldFormats) }

func (c *fieldCmd) Run(ctx context.Context, console *command.Console) error {
	s, err := c.load(ctx, console)
	if err != nil {
		return err
	}
	return command.Field(ctx, console, s, command.FieldOptions{Output: c.Output, Goal: c.Goal, Kind: c.Kind})
}

type infoCmd struct {
	File    string            `arg:"" help:"A table of points or edges, or a PLY, OBJ, .map or .scen file."`
	Output  string            `short:"o" placeholder:"FILE" help:"Write a .csv or .json file."`
	JSON    bool              `help:"Write JSON, not CSV."`
	Columns map[string]string `placeholder:"x=NAME,..." mapsep:"," help:"Name the columns that are not recognised, as a scene's columns key does."`
}

func (c *infoCmd) Run(ctx context.Context, console *command.Console) error {
	return command.Info(ctx, console, c.File, command.InfoOptions{Output: c.Output, JSON: c.JSON, Columns: c.Columns})
}
