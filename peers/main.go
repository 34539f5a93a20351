// Command peers runs Throng, other libraries and its own first release on the same data and cores,
// checks that their answers agree, and prints a table of ratios.
//
// It needs g++ and Debian's libnanoflann-dev, libboost-graph-dev, librecast-dev
// and python3-scipy.
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/klauspost/cpuid/v2"

	"github.com/throng-sim/throng/soa"
)

type flags struct {
	Scenes []string `arg:"" optional:"" type:"existingfile" help:"Scene files whose first graphs are measured too."`
	Maps   []string `name:"map" type:"existingfile" placeholder:"FILE" help:"A Moving AI map for a million trips. The games are played on the first."`
	Only   []string `enum:"frame,stages,routes,carry,crowd,pedestrians,workers,scenes,bulk,matrix,batches,cities,games" default:"frame,stages,routes,carry,crowd,pedestrians,workers,scenes,bulk,matrix,batches,cities,games" help:"The parts to run: ${enum}."`
	Shrink int      `default:"1" help:"Divide every size by this, to check the answers quickly."`
	Python string   `default:"/usr/bin/python3" help:"The interpreter that has SciPy."`
	Chart  string   `placeholder:"FILE" help:"Also draw the table, as SVG."`
}

func main() {
	var f flags
	kong.Parse(&f, kong.Description("Runs Throng side by side with its peers."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := f.run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func (f *flags) run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "throng-peers")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	c := &contest{programs: programs{dir: dir, python: f.Python}, shrink: max(f.Shrink, 1), scenes: f.Scenes, maps: f.Maps}
	kernel, _ := soa.Auto.Resolve() // there always is one
	fmt.Printf("%s, %d cores, kernel %v, %s\n\n%s\n", cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), runtime.GOMAXPROCS(0), kernel, runtime.Version(), header)
	for _, part := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"frame", c.frames}, {"stages", c.standardStages}, {"routes", c.standardRoutes},
		{"carry", c.carry}, {"crowd", c.crowd}, {"pedestrians", c.pedestrians}, {"workers", c.workers}, {"scenes", c.userScenes},
		{"bulk", c.bulk}, {"matrix", c.matrix}, {"batches", c.batches}, {"cities", c.cities}, {"games", c.games},
	} {
		if !slices.Contains(f.Only, part.name) {
			continue
		}
		if err := part.run(ctx); err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	if len(c.peaks) > 0 {
		fmt.Printf("\n%s\n", strings.Join(c.peaks, "\n"))
	}
	if f.Chart == "" {
		return nil
	}
	return os.WriteFile(f.Chart, chart(c.results), 0o666)
}
