package main

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// testdata/release holds scenes that were written for the release, with a course and
// a cache that it saved. A result may change only where the release was wrong.
//
// A scene's lines that begin with "#>" are commands. After a "|" come the only
// columns that count, where another route or a better crowd would be as right. The
// results are the release's own, written by: go test -run Release -record RELEASED-BINARY
var record = flag.String("record", "", "write the results of this program, in place of checking them")

func TestScenesOfTheReleaseGiveItsResults(t *testing.T) {
	for path, text := range releasedScenes(t) {
		for i, line := range slices.DeleteFunc(strings.Split(text, "\n"), func(s string) bool { return !strings.HasPrefix(s, "#>") }) {
			call, columns, _ := strings.Cut(line[2:], "|")
			args, results := append(strings.Fields(call), path), fmt.Sprintf("%s.%d.out", strings.TrimSuffix(path, ".toml"), i+1)
			t.Run(filepath.Base(results), func(t *testing.T) {
				if *record != "" {
					must(t, os.WriteFile(results, outputOf(t, *record, args), 0o644))
				}
				want, err := os.ReadFile(results)
				must(t, err)
				compareTables(t, outputOf(t, "throng", args), want, strings.Fields(columns))
			})
		}
	}
}

func releasedScenes(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("testdata/release/*.toml")
	scenes := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		scenes[path] = string(text)
	}
	return scenes
}

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func outputOf(t *testing.T, program string, args []string) []byte {
	var said strings.Builder
	call := exec.CommandContext(t.Context(), program, args...)
	call.Stderr = &said
	out, err := call.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &said)
	}
	return out
}

// compareTables allows for new columns at the end, and for rounding.
func compareTables(t *testing.T, gotText, wantText []byte, columns []string) {
	got, err := csv.NewReader(strings.NewReader(string(gotText))).ReadAll()
	must(t, err)
	want, err := csv.NewReader(strings.NewReader(string(wantText))).ReadAll()
	must(t, err)
	if len(want) < 2 || len(got) != len(want) || len(got[0]) < len(want[0]) {
		t.Fatalf("got\n%s\nwant\n%s", gotText, wantText)
	}
	for row := range want {
		for i, name := range want[0] {
			counts := row == 0 || len(columns) == 0 || slices.Contains(columns, name)
			if counts && !sameCell(got[row][i], want[row][i]) {
				t.Fatalf("line %d has %s = %s, want %s", row+1, name, got[row][i], want[row][i])
			}
		}
	}
}

func sameCell(got, want string) bool {
	a, errA := strconv.ParseFloat(got, 64)
	b, errB := strconv.ParseFloat(want, 64)
	return got == want || errA == nil && errB == nil && math.Abs(a-b) < 1e-3
}

func TestScenesOfTheReleaseUseAllItsKeys(t *testing.T) {
	used := map[string]bool{}
	for _, text := range releasedScenes(t) {
		var scene map[string]any
		must(t, toml.Unmarshal([]byte(text), &scene))
		noteKeys(used, "", scene)
	}
	keys, err := os.ReadFile("testdata/release/keys.txt")
	must(t, err)
	for key := range strings.FieldsSeq(string(keys)) {
		if !used["."+key] {
			t.Errorf("no scene has %s", key)
		}
	}
}

func noteKeys(used map[string]bool, name string, value any) {
	used[name] = true
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			noteKeys(used, name+"."+key, inner)
		}
	case []any:
		for _, item := range value {
			noteKeys(used, name, item)
		}
	}
}
