package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

// pedestrians compares the median step of each crowd model with the release's ORCA step, in
// turns. It runs both trees' bench commands, on the same scene.
func (c *contest) pedestrians(ctx context.Context) error {
	if err := c.buildDrivers(ctx); err != nil {
		return err
	}
	for build, tree := range map[string]string{"our-bench": "..", "their-bench": filepath.Join(c.dir, "release")} {
		if out, err := exec.CommandContext(ctx, "go", "build", "-C", tree, "-trimpath", "-o", filepath.Join(c.dir, build), "./cmd/bench").CombinedOutput(); err != nil {
			return fmt.Errorf("building %s: %w\n%s", build, err, out)
		}
	}
	particles, best := 100_000/c.shrink, [...]time.Duration{time.Hour, time.Hour, time.Hour}
	for range tries {
		for i, run := range [...]struct{ build, scenario string }{{"their-bench", "crowd"}, {"our-bench", "pedestrians"}, {"our-bench", "crowd"}} {
			out, err := c.command(ctx, filepath.Join(c.dir, run.build), "--scenario", run.scenario, "--particles", strconv.Itoa(particles), "--frames", "100", "--json")
			if err != nil {
				return err
			}
			var report struct {
				Milliseconds float64 `json:"frame_p50_ms"`
			}
			if err := json.Unmarshal(out, &report); err != nil {
				return err
			}
			best[i] = min(best[i], seconds(report.Milliseconds/1000))
		}
	}
	c.report(result{"Pedestrians, " + count(particles), "the release's ORCA", best[1], best[0], 2.5})
	c.report(result{"ORCA, " + count(particles), "the release's ORCA", best[2], best[0], 0})
	return nil
}
