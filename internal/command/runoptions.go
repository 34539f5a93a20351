package command

import (
	"math"
	"os"
	"path/filepath"

	"github.com/throng-sim/throng/internal/write"
)

// RunOptions say what [Run] writes. A path of "-" is standard output.
type RunOptions struct {
	// Output takes the frames; "" is standard output.
	Output   string
	NoOutput bool
	// Every, if above 0, adds the frame after each so many steps, from number From on.
	Every, From int
	// Publish puts each file of a sequence in place once it is written, not at the end.
	Publish bool
	// These are paths, or "" for none.
	Arrivals, Events, Crossings, Trajectories string
	// EdgeCounts is a path too. Period, if above 0, parts its counts by so many seconds.
	EdgeCounts string
	Period     float64
	// UntilDone stops early, once nothing will move again.
	UntilDone bool
	// Save and Resume are paths of states, or "" for none. The state is saved at the last frame,
	// when the context ends and, if SaveEvery is above 0, after each so many steps.
	Save, Resume string
	SaveEvery    int
}

// logs returns the paths of the files that gain rows after each step.
func (o RunOptions) logs() []string {
	return []string{o.Arrivals, o.Events, o.Crossings, o.Trajectories, o.EdgeCounts}
}

// Check returns a [UsageError] for outputs that cannot be written together.
func (o RunOptions) Check() error {
	if o.Publish && !write.IsSequence(o.Output) {
		return usage("--publish is for a file per frame; put #### in the name, as in -o 'crowd.####.ply'")
	}
	if o.Period != 0 && (o.EdgeCounts == "" || !(o.Period > 0 && o.Period < math.Inf(1))) {
		return usage("--period is a number of seconds above 0, and goes with --edge-counts")
	}
	var paths []string
	if !o.NoOutput {
		if _, err := formatOf(o.Output, write.CSV, write.PLY, write.USDA); err != nil {
			return err
		}
		paths = append(paths, o.Output)
	}
	for _, path := range o.logs() {
		if path == "" {
			continue
		}
		format := write.CSV
		if path == o.Trajectories {
			format = write.Text
		}
		if _, err := formatOf(path, format); err != nil {
			return err
		}
		for _, other := range paths {
			if isStandard(path) && isStandard(other) {
				return usage("two outputs go to standard output; give one a file, or use --no-output")
			}
			if resolved(path) == resolved(other) && path != os.DevNull {
				return usage("two outputs go to %s; give each its own file", path)
			}
		}
		paths = append(paths, path)
	}
	return o.checkSaving(paths)
}

// resolved returns one spelling for all the names of a file that may not exist yet.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}
