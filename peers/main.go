// Command peers measures Throng against every target that it has for speed and memory, and prints
// whether each is held. It runs other libraries and Throng's first release on the same data and
// cores, and fails if their answers disagree with ours.
//
// Run it in its own folder, in a git checkout. docs/performance.md says what it needs.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/throng-sim/throng/internal/measure"
	"github.com/throng-sim/throng/soa"
)

// A contest is one run of the command. Its fields are the flags.
type contest struct {
	Only   []string `enum:"${parts}" default:"${parts}" placeholder:"PART" help:"The parts to run: ${enum}."`
	Shrink int      `default:"1" help:"Divide the scenes' sizes by this, to check the answers quickly."`
	Page   bool     `help:"Also put the table and its chart in docs/performance.md."`

	Paris  string `type:"existingfile" placeholder:"FILE" help:"Paris_1_512.map, from the Moving AI benchmarks."`
	Berlin string `type:"existingfile" placeholder:"FILE" help:"Berlin_0_1024.map, likewise."`
	Lidar  string `type:"existingfile" placeholder:"FILE" help:"PDAL's Autzen sample, as a file of points."`

	Workshop workshop `embed:""`
}

// Validate is called by kong.
func (c *contest) Validate() error {
	switch {
	case c.Shrink < 1 || c.Shrink > 100:
		return fmt.Errorf("--shrink is %d: use 1 to 100", c.Shrink)
	case c.Page && (c.Shrink > 1 || !slices.Equal(c.Only, partNames())):
		return errors.New("--page takes one whole run: drop --only and --shrink")
	}
	return nil
}

func main() {
	var c contest
	kong.Parse(&c, kong.Description("Prints each of Throng's targets, held or missed."), kong.Vars{"parts": strings.Join(partNames(), ",")})
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := c.run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

// run goes on after a part has failed, so that one fault does not waste the whole run.
func (c *contest) run(ctx context.Context) error {
	leave, err := c.Workshop.open()
	if err != nil {
		return err
	}
	defer leave()
	var text strings.Builder
	var results []result
	var failures []error
	out := io.MultiWriter(os.Stdout, &text)
	fmt.Fprintf(out, "%s\n\n%s\n", c.conditions(), tableHeader)
	for _, section := range sections {
		heading := fmt.Sprintf("| **%s** | | | | |\n", section.title)
		for _, part := range section.parts {
			if !slices.Contains(c.Only, part.name) {
				continue
			}
			debug.FreeOSMemory() // or the last part's garbage would be cleared while this one is timed
			began := time.Now()
			figures, err := part.measure(c, ctx)
			if ctx.Err() != nil {
				return errors.New("interrupted")
			}
			judged, err := part.judge(figures, err)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", part.name, err))
			}
			for _, r := range judged {
				fmt.Fprintf(out, "%s%v\n", heading, r)
				heading = ""
			}
			fmt.Fprintf(os.Stderr, "(%s took %.0f s)\n", part.name, time.Since(began).Seconds())
			results = append(results, judged...)
		}
	}
	fmt.Fprintf(out, "\n%s\n", summary(results))
	if c.Page {
		failures = append(failures, writePage("../docs", text.String(), results))
	}
	return errors.Join(failures...)
}

// conditions names the machine and the build.
func (c *contest) conditions() string {
	kernel, _ := soa.Auto.Resolve() // there always is one
	p := measure.ThisPlatform()
	text := fmt.Sprintf("%s (family %d, model %d), %d cores, kernel `%v`, %s.", p.CPU, p.CPUFamily, p.CPUModel, p.Cores, kernel, p.Go)
	if c.Shrink > 1 {
		text += fmt.Sprintf(" Sizes are divided by %d, so the figures say nothing of the targets.", c.Shrink)
	}
	return text
}
