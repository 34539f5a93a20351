package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/throng-sim/throng/internal/scenario"
)

// release is the commit of the first release.
const release = "e41870e"

// buildDrivers builds the driver against this tree, as "ours", and against the
// release, as "theirs". It must run in this module's folder, in a git checkout.
func (c *contest) buildDrivers(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(c.dir, "theirs")); err == nil {
		return nil
	}
	tree := filepath.Join(c.dir, "release")
	if err := os.CopyFS(filepath.Join(tree, "peers", "driver"), os.DirFS("driver")); err != nil {
		return fmt.Errorf("%w: use go run -C peers", err)
	}
	for _, words := range [][]string{
		{"git", "-C", "..", "archive", "-o", tree + ".tar", release},
		{"tar", "-xf", tree + ".tar", "-C", tree},
		{"go", "build", "-trimpath", "-o", filepath.Join(c.dir, "ours"), "./driver"},
		{"go", "build", "-C", filepath.Join(tree, "peers"), "-trimpath", "-o", filepath.Join(c.dir, "theirs"), "./driver"},
	} {
		if out, err := exec.CommandContext(ctx, words[0], words[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, out)
		}
	}
	return nil
}

// An outcome is what the driver prints.
type outcome struct {
	time       time.Duration
	peak, cost float64
}

// drive runs one build of the driver.
func (c *contest) drive(ctx context.Context, build string, args ...string) (outcome, error) {
	if err := c.buildDrivers(ctx); err != nil {
		return outcome{}, err
	}
	out, err := c.command(ctx, filepath.Join(c.dir, build), args...)
	if err != nil {
		return outcome{}, err
	}
	numbers, err := parseNumbers(out)
	return outcome{seconds(numbers["time"]), numbers["peak"], numbers["cost"]}, err
}

// standardWaypoints writes the standard graph's points, and returns the driver's flags for them.
func (c *contest) standardWaypoints() ([]string, error) {
	s, err := scenario.New("closest", scenario.Size{Waypoints: scenario.Standard.Waypoints / c.shrink})
	if err != nil {
		return nil, err
	}
	text := []byte("x,y,z\n")
	for _, p := range s.Graph.Points {
		text = fmt.Appendf(text, "%v,%v,%v\n", p.X, p.Y, p.Z)
	}
	return []string{"-waypoints", "standard.csv", "-radius", fmt.Sprint(s.Graph.ConnectRadius)}, c.write("standard.csv", text)
}

// batches compares batches of every size with the release, in turns.
func (c *contest) batches(ctx context.Context) error {
	standard, err := c.standardWaypoints()
	if err != nil {
		return err
	}
	for _, size := range []struct{ trips, tries int }{{100, 15}, {1000, 15}, {10_000, tries}, {100_000, 1}} {
		args := append([]string{"-count", strconv.Itoa(max(size.trips/c.shrink, 1))}, standard...)
		r := result{work: count(size.trips) + " trips", peer: "the release", ours: time.Hour, theirs: time.Hour, target: 1 / 1.1}
		for range size.tries {
			ours, theirs, err := c.driveBoth(ctx, args, nil)
			if err != nil {
				return err
			}
			r.ours, r.theirs = min(r.ours, ours.time), min(r.theirs, theirs.time)
		}
		c.report(r)
	}
	return nil
}

// driveBoth runs this tree and then the release, which gets some more flags, and checks
// that their routes cost the same.
func (c *contest) driveBoth(ctx context.Context, args, more []string) (ours, theirs outcome, err error) {
	if ours, err = c.drive(ctx, "ours", args...); err == nil {
		theirs, err = c.drive(ctx, "theirs", append(more, args...)...)
	}
	return ours, theirs, cmp.Or(err, agree("the release", []float64{ours.cost}, []float64{theirs.cost}))
}

// cities compares a million trips on each map. The release runs a sample, which shares
// searches just as the whole would: all the trips to one in so many of the waypoints.
func (c *contest) cities(ctx context.Context) error {
	const share = 50
	for _, path := range c.maps {
		args := []string{"-waypoints", path, "-count", strconv.Itoa(million / c.shrink)}
		ours, theirs, err := c.driveBoth(ctx, args, []string{"-share", strconv.Itoa(share)})
		if err != nil {
			return err
		}
		work := count(million/c.shrink) + " trips, " + filepath.Base(path)
		c.report(result{work, "the release", ours.time, theirs.time * share, 20})
		c.reportPeak(work, ours.peak, 0)
	}
	return nil
}

// games compares a game server's mean tick on the first map.
func (c *contest) games(ctx context.Context) error {
	for _, game := range []struct {
		name, work string
		ticks      int
		target     float64
	}{{"Game tick, own targets", "game-targets", 20, 15}, {"Game tick, 300 goals", "game-goals", 150, 2.5}} {
		if len(c.maps) == 0 {
			break
		}
		args := []string{"-waypoints", c.maps[0], "-work", game.work, "-ticks", strconv.Itoa(game.ticks), "-count", strconv.Itoa(50_000 / c.shrink)}
		ours, theirs, err := c.driveBoth(ctx, args, nil)
		if err != nil {
			return err
		}
		c.report(result{game.name, "the release", ours.time, theirs.time, game.target})
		c.reportPeak(game.name, ours.peak, theirs.peak)
	}
	return nil
}

// reportPeak keeps a line about memory, in bytes, for after the table. Theirs may be 0.
func (c *contest) reportPeak(work string, ours, theirs float64) {
	line := fmt.Sprintf("- %s: a peak of %.0f MB", work, ours/1e6)
	if theirs > 0 {
		line += fmt.Sprintf(", and the release's %.0f MB", theirs/1e6)
	}
	c.peaks = append(c.peaks, line+".")
}
