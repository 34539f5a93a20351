// Command driver times bulk routing and a game server's ticks. It uses only the API of
// the first release, so that the comparison can build it against that and against this
// tree. It prints lines of a name and a number: seconds, bytes or a sum of costs.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"
	"strings"
)

var (
	work    = flag.String("work", "trips", "trips, game-targets or game-goals")
	file    = flag.String("waypoints", "", "a file of waypoints; for a game, a Moving AI map")
	radius  = flag.Float64("radius", 0, "the connect radius, for a file that has no edges")
	count   = flag.Int("count", 50_000, "trips, or units in the game")
	share   = flag.Int("share", 1, "run only the trips that end at one in so many of the waypoints")
	ticks   = flag.Int("ticks", 60, "ticks of the game")
	workers = flag.Int("workers", 0, "threads; 0 is one for each processor")
	profile = flag.String("profile", "", "a file for a CPU profile of the timed part")
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "driver:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	l, err := loadLevel(ctx)
	if err != nil {
		return err
	}
	defer l.engine.Close()
	switch *work {
	case "trips":
		err = l.trips(ctx)
	case "game-targets", "game-goals":
		err = l.play(ctx, *work == "game-goals")
	default:
		err = fmt.Errorf("unknown work %q: use trips, game-targets or game-goals", *work)
	}
	if err != nil {
		return err
	}
	return printPeak()
}

// profiled runs the timed part.
func profiled(part func() error) error {
	if *profile == "" {
		return part()
	}
	out, err := os.Create(*profile)
	if err != nil {
		return err
	}
	defer out.Close()
	if err := pprof.StartCPUProfile(out); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return part()
}

// printPeak prints the most memory that has been resident. Getrusage would count the
// parent's too, from before this program began.
func printPeak() error {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		return fmt.Errorf("no peak in /proc/self/status: %w", err)
	}
	fmt.Println("peak", kilobytes*1024)
	return nil
}
