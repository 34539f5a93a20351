// Throng routes particles through the waypoints of a scene file, and writes where
// they go. Run "throng --help", or see docs/commands.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/throng-sim/throng/internal/command"
	"github.com/throng-sim/throng/internal/memory"
)

// Each command has a method Run(context.Context, *command.Console) error.
type cli struct {
	Run    runCmd    `cmd:"" help:"Simulate a scene, and write the particles' positions."`
	Routes routesCmd `cmd:"" help:"Write each particle's route."`
	Graph  graphCmd  `cmd:"" help:"Write the edges between the waypoints, and count the islands."`
	Field  fieldCmd  `cmd:"" help:"Write the way from each waypoint to the closest target."`
	Costs  costsCmd  `cmd:"" help:"Write the cost from each particle to each of its targets."`
	Info   infoCmd   `cmd:"" help:"Say what is in a data file."`
	Render renderCmd `cmd:"" help:"Draw a scene as a picture or an animation."`
	View   viewCmd   `cmd:"" help:"Watch and steer a scene in a browser."`

	Version kong.VersionFlag `help:"Print the version."`
}

const exitFailure, exitWrongCall = 1, 2

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	// A closed pipe then comes back as an error, and unfinished files are removed.
	signal.Ignore(syscall.SIGPIPE)
	memory.CollectInTime()

	os.Exit(execute(ctx, os.Args[1:], &command.Console{
		Out: os.Stdout, OutIsTerminal: term.IsTerminal(int(os.Stdout.Fd())),
		Err: os.Stderr, ErrIsTerminal: term.IsTerminal(int(os.Stderr.Fd())),
	}))
}

// execute runs a command line, and returns its exit status.
func execute(ctx context.Context, args []string, console *command.Console) int {
	parser := kong.Must(&cli{},
		kong.Name("throng"),
		kong.Description("Route particles along shortest paths through the waypoints of a scene file."),
		kong.Vars{"version": version()},
		kong.Writers(console.Out, console.Err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(console))
	if len(args) == 0 {
		parser.Stdout, parser.Exit = console.Err, func(int) {}
		_, _ = parser.Parse([]string{"--help"}) // it goes on to find no command
		return exitWrongCall
	}
	if args[0] == "help" {
		args = append(args[1:], "--help")
	}
	call, err := parser.Parse(args)
	if err != nil {
		console.Sayf("throng: %v\nFor help, run: %s --help", err, commandOf(err))
		return exitWrongCall
	}
	switch err := call.Run(); {
	case err == nil:
		return 0
	case errors.Is(err, syscall.EPIPE): // the reader has had enough, as head does
	case ctx.Err() != nil:
		console.Sayf("throng: interrupted")
	default:
		console.Sayf("throng: %v", err)
		if errors.As(err, new(command.UsageError)) {
			return exitWrongCall
		}
	}
	return exitFailure
}

// commandOf returns as much of a wrong call as was understood.
func commandOf(err error) string {
	if fault, ok := errors.AsType[*kong.ParseError](err); ok && fault.Context != nil && fault.Context.Selected() != nil {
		return "throng " + fault.Context.Selected().Name
	}
	return "throng"
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return fmt.Sprintf("throng %s, built with %s", info.Main.Version, info.GoVersion)
	}
	return "throng"
}
