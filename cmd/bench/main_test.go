package main

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"github.com/throng-sim/throng/internal/measure"
)

func bench(ctx context.Context, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = run(ctx, args, &out, &errs)
	return status, out.String(), errs.String()
}

var small = []string{"--particles=5000", "--waypoints=400"}

func TestTableAndJSONAgree(t *testing.T) {
	_, table, _ := bench(t.Context(), append(small, "--frames=5")...)
	status, text, _ := bench(t.Context(), append(small, "--frames=5", "--json", "--kernel=go", "--workers=3")...)
	var r measure.Report
	if err := json.Unmarshal([]byte(text), &r); err != nil || status != 0 {
		t.Fatalf("status %d, %v: %s", status, err, text)
	}
	if r.Particles != 5000 || r.Kernel != "go" || r.Moving == 0 || len(r.Checksum) != 16 || !strings.Contains(table, r.Checksum) {
		t.Errorf("%+v\n%s", r, table)
	}
}

// Scripts read these keys. The first line's are the first release's.
func TestJSONHasItsKeysInEveryScenario(t *testing.T) {
	want := strings.Fields(`scenario cpu kernel workers particles waypoints frames graph_ms entry_ms search_ms route_ms start_ms frame_p50_ms frame_p99_ms copy_ms frame_to_copy bytes_per_particle peak_bytes allocations_per_frame moving arrived stuck checksum
		targets memory_bound cpu_family cpu_model cores os arch go revision modified`)
	slices.Sort(want)
	for scenario, bound := range map[string]bool{"closest": true, "reroute": false} {
		args := slices.Concat(small, []string{"--frames=2", "--targets=3", "--scenario", scenario})
		_, table, _ := bench(t.Context(), args...)
		_, text, _ := bench(t.Context(), append(args, "--json")...)
		var report map[string]any
		if err := json.Unmarshal([]byte(text), &report); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(slices.Sorted(maps.Keys(report)), want) || report["targets"] != 3.0 || report["copy_ms"] == 0.0 || report["memory_bound"] != bound {
			t.Errorf("%s: %s", scenario, text)
		}
		if strings.Contains(table, "copy") != bound {
			t.Errorf("%s: %s", scenario, table)
		}
	}
}

func TestSceneFileOrWaypointFile(t *testing.T) {
	for name, text := range map[string]string{
		"line.toml": "[graph]\npoints = [[0, 0], [9, 0]]\n[target]\npoints = [[9, 1]]\n",
		"line.csv":  "x,y\n0,0\n9,0\n",
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		status, out, errs := bench(t.Context(), "--scene", path, "--particles=70")
		if status != 0 || !strings.Contains(out, "70 particles, 2 waypoints, 300 frames") || !strings.Contains(out, " 0 stuck") {
			t.Errorf("%s: status %d: %s%s", name, status, out, errs)
		}
	}
}

func TestWrongCalls(t *testing.T) {
	for call, want := range map[string]int{
		"--particles=0": 2, "--scenario=nope": 2, "--kernel=sse": 2, "--profile=gpu": 2, "--scene=a --waypoints=4": 2,
		"--scene=missing.toml": 1, "--particles=100000001": 1,
	} {
		if status, out, errs := bench(t.Context(), strings.Fields(call)...); status != want || out != "" || strings.Count(errs, "\n") != 1 {
			t.Errorf("%s: status %d, want %d: %s%s", call, status, want, out, errs)
		}
	}
}

func readProfile(t *testing.T, path string) *profile.Profile {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := profile.ParseData(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestProfileIsWrittenAfterSuccessAndAfterAnError(t *testing.T) {
	for _, kind := range []string{"cpu", "mem", "block", "mutex"} {
		for want, args := range [][]string{append(small, "--frames=2"), {"--scene=missing.toml"}} {
			dir := filepath.Join(t.TempDir(), "new")
			if status, _, errs := bench(t.Context(), append(args, "--profile", kind, "--profile-dir", dir)...); status != want {
				t.Fatalf("status %d: %s", status, errs)
			}
			readProfile(t, filepath.Join(dir, kind+".pprof"))
		}
	}
}

func TestInterruptedProfileIsLabelledByPhase(t *testing.T) {
	// A busy machine may need longer to get to its first frame.
	for wait := time.Second / 4; wait < time.Minute; wait *= 2 {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		dir := t.TempDir()
		status, _, errs := bench(ctx, append(small, "--frames=1000000000", "--profile=cpu", "--profile-dir", dir)...)
		if cancel(); status != 1 || !strings.Contains(errs, "interrupted") {
			t.Fatalf("status %d: %s", status, errs)
		}
		travels := func(s *profile.Sample) bool { return s.HasLabel("phase", "travel") }
		if slices.ContainsFunc(readProfile(t, filepath.Join(dir, "cpu.pprof")).Sample, travels) {
			return
		}
	}
	t.Error("no sample is labelled phase=travel")
}
