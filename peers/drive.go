package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/throng-sim/throng/internal/scenario"
)

// release is the commit of the first release.
const release = "e41870e"

// ours returns a side that runs the driver, built against this tree.
func (c *contest) ours(ctx context.Context, args ...string) side {
	return func() (readings, error) { return c.drive(ctx, "our-driver", "..", args) }
}

// theirs returns a side that runs the same driver, built against the release.
func (c *contest) theirs(ctx context.Context, args ...string) side {
	const name = "their-driver"
	return func() (readings, error) {
		tree := c.Workshop.path("release")
		if !slices.Contains(c.Workshop.built, name) {
			if err := unpackRelease(ctx, tree); err != nil {
				return nil, err
			}
		}
		return c.drive(ctx, name, tree, args)
	}
}

// unpackRelease fills a folder with the release's tree, and adds the driver to it.
func unpackRelease(ctx context.Context, tree string) error {
	err := os.RemoveAll(tree)
	for _, added := range []string{"peers/driver", "internal/peak"} {
		err = cmp.Or(err, os.CopyFS(filepath.Join(tree, added), os.DirFS("../"+added)))
	}
	if err == nil {
		_, err = execute(ctx, "..", "git", "archive", "-o", tree+".tar", release)
	}
	if err == nil {
		_, err = execute(ctx, tree, "tar", "-xf", tree+".tar")
	}
	return err
}

func (c *contest) drive(ctx context.Context, name, tree string, args []string) (readings, error) {
	program, err := c.Workshop.goBuild(ctx, name, filepath.Join(tree, "peers", "driver"), "build")
	if err != nil {
		return nil, err
	}
	return c.Workshop.read(ctx, append([]string{program}, args...)...)
}

// againstRelease runs both drivers in turns, and checks that their routes cost the same.
// The release may get some more flags.
func (c *contest) againstRelease(ctx context.Context, tries int, args []string, more ...string) (ours, theirs readings, err error) {
	best, err := inTurns(tries, c.ours(ctx, args...), c.theirs(ctx, slices.Concat(args, more)...))
	if err != nil {
		return nil, nil, err
	}
	if err := agree("the release", []float64{best[0]["cost"]}, []float64{best[1]["cost"]}); err != nil {
		return nil, nil, fmt.Errorf("%v: %w", args, err)
	}
	return best[0], best[1], nil
}

func megabytes(r readings) figure { return figure{value: r["peak"] / 1e6} }

// scenario returns the driver's flags for so many frames of a scenario.
func (c *contest) scenario(name string, frames int) []string {
	return []string{"-work=scenario", "-scenario", name, "-steps", strconv.Itoa(frames), "-shrink", strconv.Itoa(c.Shrink)}
}

const standardFile = "standard.csv"

// standardWaypoints writes the standard graph's points, and returns the driver's flags for them.
func (c *contest) standardWaypoints() ([]string, error) {
	s, err := scenario.New("closest", scenario.Size{Waypoints: scenario.Standard.Waypoints / c.Shrink})
	if err != nil {
		return nil, err
	}
	text := []byte("x,y,z\n")
	for _, p := range s.Graph.Points {
		text = fmt.Appendf(text, "%v,%v,%v\n", p.X, p.Y, p.Z)
	}
	return []string{"-waypoints", standardFile, "-radius", fmt.Sprint(s.Graph.ConnectRadius)}, os.WriteFile(c.Workshop.path(standardFile), text, 0o666)
}
