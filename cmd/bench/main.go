// Command bench times Throng on the standard scene, a variation of it, or a scene file.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/internal/scenario"
	"github.com/throng-sim/throng/soa"
)

type flags struct {
	Scenario  string     `help:"What to run: ${enum}." enum:"${scenarios}" default:"closest"`
	Scene     string     `help:"Run a .toml scene instead, or the standard scene on a file of waypoints." placeholder:"FILE"`
	Particles *int       `help:"How many particles (standard scene: 1000000)." placeholder:"N"`
	Waypoints *int       `help:"How many waypoints (standard scene: 100000)." placeholder:"N"`
	Targets   *int       `help:"How many targets, goals or checkpoints (standard scene: 16)." placeholder:"N"`
	Frames    *int       `help:"How many frames to time (300, or the scene file's)." placeholder:"N"`
	Workers   int        `help:"How many threads (one per processor)." placeholder:"N"`
	Kernel    soa.Kernel `help:"The instruction set: auto, avx512, avx2 or go." default:"auto"`
	JSON      bool       `help:"Print JSON, for a script to compare."`

	Profile    string `help:"Write a profile: cpu, mem, trace, block or mutex." enum:",cpu,mem,trace,block,mutex" default:"" placeholder:"KIND"`
	ProfileDir string `help:"The folder for the profile." default:"." placeholder:"DIR"`
}

// Validate is called by kong.
func (f *flags) Validate() error {
	for _, count := range []struct {
		flag  string
		value *int
	}{{"particles", f.Particles}, {"waypoints", f.Waypoints}, {"targets", f.Targets}, {"frames", f.Frames}} {
		if count.value != nil && *count.value < 1 {
			return fmt.Errorf("--%s is %d: use 1 or more", count.flag, *count.value)
		}
	}
	switch {
	case f.Workers < 0:
		return fmt.Errorf("--workers is %d: use 1 or more", f.Workers)
	case f.Scene != "" && (f.Waypoints != nil || f.Targets != nil || f.Scenario != "closest"):
		return errors.New("--scene brings its own waypoints and targets: drop --scenario, --waypoints and --targets")
	}
	return nil
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	var f flags
	parser := kong.Must(&f, kong.Name("bench"), kong.Description("Times Throng. With no flags, it runs the standard scene."),
		kong.Vars{"scenarios": strings.Join(scenario.Names(), ", ")}, kong.Writers(stdout, stderr))
	if _, err := parser.Parse(args); err != nil {
		fmt.Fprintf(stderr, "bench: %v (see bench --help)\n", err)
		return 2
	}
	err := f.run(ctx, stdout, stderr)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "bench: interrupted")
	default:
		fmt.Fprintln(stderr, "bench:", err)
	}
	return 1
}

func (f *flags) run(ctx context.Context, stdout, stderr io.Writer) error {
	stopProfile, err := startProfile(f.Profile, f.ProfileDir, stderr)
	if err != nil {
		return err
	}
	defer stopProfile()
	subject, frames, err := f.subject(ctx)
	if err != nil {
		return err
	}
	subject.Finish = stopProfile
	report, err := measure.Run(ctx, subject, valueOr(f.Frames, frames))
	if err != nil {
		return err
	}
	if !f.JSON {
		return printTable(stdout, report)
	}
	encoder := json.NewEncoder(stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

func valueOr(flag *int, otherwise int) int {
	if flag == nil {
		return otherwise
	}
	return *flag
}
