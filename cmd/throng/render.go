package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/throng-sim/throng"
	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/internal/render"
	"github.com/throng-sim/throng/internal/safefile"
	"github.com/throng-sim/throng/scene"
)

type renderCmd struct {
	Output  string    `short:"o" required:"" placeholder:"FILE" help:"Write a .png of the last frame, or an animated .gif."`
	Size    size      `default:"1280x800" placeholder:"WxH" help:"The size in pixels. The default is ${default}."`
	Legend  bool      `default:"true" negatable:"" help:"Show the legend and the coordinates."`
	Title   string    `placeholder:"TEXT" help:"The legend's heading. The default is the scene file's name."`
	Palette bool      `help:"Keep a .png to 255 colours, which makes the file far smaller."`
	Show    string    `default:"particles" enum:"particles,mean-density,peak-density,arrivals" help:"Draw the last frame's particles or, over the whole run, the mean-density, the peak-density or the curve of arrivals."`
	Color   string    `default:"islands" enum:"islands,cost,count" aliases:"colour" help:"Colour waypoints by \"islands\", or by \"cost\" to the closest target; or edges by the \"count\" of who entered them."`
	Goal    string    `placeholder:"NAME" help:"With --color cost, the [[target]] table, by name or index."`
	Kind    string    `placeholder:"NAME" help:"With --color cost, the [[kind]] table, by name or index."`
	Turn    *float64  `placeholder:"DEGREES" group:"Camera" help:"Turn the scene anticlockwise."`
	Tilt    *float64  `placeholder:"DEGREES" group:"Camera" help:"From 0, straight above, to 90, from the side."`
	Zoom    float64   `default:"1" group:"Camera" help:"Magnify; 1 fits the scene."`
	Centre  []float64 `placeholder:"X,Y,Z" aliases:"center" group:"Camera" help:"The position in the middle of the picture."`
	Every   *interval `placeholder:"K" group:"Animation" help:"Show every Kth frame. The default gives at most 150 pictures."`
	From    count     `placeholder:"F" group:"Animation" help:"Begin at frame F."`
	sceneFlags
}

var pictureFormats = map[string]func(context.Context, io.Writer, *scene.Scene, render.Options) (render.Summary, error){
	".png": render.PNG, ".gif": render.GIF,
}

func (c *renderCmd) extension() string { return strings.ToLower(filepath.Ext(c.Output)) }

// Validate makes kong refuse a wrong call before the scene is loaded.
func (c *renderCmd) Validate() error {
	switch {
	case c.Output == "":
		return errors.New("there is no output: add -o picture.png or -o animation.gif")
	case pictureFormats[c.extension()] == nil:
		return fmt.Errorf("%s is not a picture's name: end it in .png or .gif", c.Output)
	case strings.Contains(filepath.Base(c.Output), "##"):
		return errors.New("#### is for throng run: make an animation with a .gif, or choose a .png's frame with --frames")
	case c.extension() == ".png" && (c.Every != nil || c.From > 0):
		return errors.New("--every and --from are for a .gif: choose a .png's frame with --frames")
	case c.extension() != ".png" && c.Show != string(render.Particles):
		return fmt.Errorf("--show %s sums up a whole run in one picture: end the name in .png", c.Show)
	case c.Color != "cost" && c.Goal+c.Kind != "":
		return errors.New("--goal and --kind choose a field: add --color cost")
	case len(c.Centre) == 1 || len(c.Centre) > 3:
		return errors.New("--centre takes a position, such as 10,20 or 10,20,5")
	}
	return c.options().Validate()
}

func (c *renderCmd) options() render.Options {
	o := render.Options{
		Width: c.Size.width, Height: c.Size.height, Legend: c.Legend, Palette: c.Palette, Title: cmp.Or(c.Title, filepath.Base(c.Scene)),
		Show: render.Subject(c.Show), Turn: c.Turn, Tilt: c.Tilt, Zoom: c.Zoom, ByCost: c.Color == "cost", ByCount: c.Color == "count", From: int(c.From),
	}
	if c.Every != nil {
		o.Every = int(*c.Every)
	}
	if len(c.Centre) > 0 {
		var xyz [3]float64
		copy(xyz[:], c.Centre)
		o.Centre = &throng.Vec{X: xyz[0], Y: xyz[1], Z: xyz[2]}
	}
	return o
}

func (c *renderCmd) Run(ctx context.Context, console *command.Console) error {
	s, err := c.load(ctx, console)
	if err != nil {
		return err
	}
	o := c.options()
	if o.Goal, o.Kind, err = command.ChooseField(s, c.Goal, c.Kind); err != nil {
		return err
	}
	var summary render.Summary
	err = safefile.Write(ctx, c.Output, s.Inputs, func(w io.Writer) (err error) {
		bar := console.Progress("rendering", s.Frames)
		defer bar.Close()
		o.Stepped = bar.Set
		summary, err = pictureFormats[c.extension()](ctx, w, s, o)
		return err
	})
	if err == nil {
		console.Sayf("%s: %s", c.Output, summary)
	}
	return err
}

type size struct{ width, height int }

func (s *size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	var badWidth, badHeight error
	s.width, badWidth = strconv.Atoi(width)
	s.height, badHeight = strconv.Atoi(height)
	if badWidth != nil || badHeight != nil {
		return fmt.Errorf("%q is not a width and a height, such as 1280x800", text)
	}
	return nil
}
