package main

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRowsSayHeldOrMissed(t *testing.T) {
	found, err := benchmarkFigures([]byte("goos: linux\n" +
		"BenchmarkFrame/a-2 3 5 ns/op 1.5 ms 0.9 x-copy 640 MB\n" +
		"BenchmarkFrame/b-2 3 5 ns/op 6 ms 3.25 x-copy\nPASS\n"))
	if err != nil {
		t.Fatal(err)
	}
	found["nan"] = figure{value: math.NaN()}
	for want, r := range map[string]row{
		"| w | 1.5 | 0.9 × | ≤ 0.9 | held |":                  atMost(0.9, "×", "w", "Frame/a x-copy"),
		"| w |  | 640 MB | ≤ 600 | **missed** |":              atMost(600, "MB", "w", "Frame/a MB").untimed(),
		"| w |  | 0.9 to 3.25 × | ≤ 3 | **missed** by b |":    atMost(3, "×", "w", "Frame/(.*) x-copy"),
		"| w | 6 | 3.25 × as fast as it | ≥ 4 | **missed** |": faster(4, "it", "w", "Frame/b x-copy"),
		"| w | 6 | 3.25 × as fast as it |  |  |":              faster(none, "it", "w", "Frame/b x-copy"),
		"| w |  | NaN × | ≤ 1 | **missed** |":                 atMost(1, "×", "w", "nan"),
	} {
		if got := r.judge(found).String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestRowWithoutAFigureIsListed(t *testing.T) {
	p, found := part{rows: []row{atMost(2, "×", "w", "time")}}, figures{"time": {value: 1}}
	for _, c := range []struct {
		found   figures
		err     error
		fails   bool
		verdict string
	}{
		{nil, needsFlag("--paris"), false, "not measured: needs `--paris`"},
		{found, errors.New("the answers differ"), true, "**failed**"},
		{figures{"renamed": {value: 1}}, nil, true, "**failed**"},
	} {
		results, err := p.judge(c.found, c.err)
		if (err != nil) != c.fails || results[0].String() != "| w |  |  | ≤ 2 | "+c.verdict+" |" || !strings.Contains(summary(results), "0 held, 0 missed, 1 not") {
			t.Errorf("%+v: %v, %v", c, results, err)
		}
	}
}

func TestAnswersMustAgree(t *testing.T) {
	ours, inf := []float64{100, math.Inf(1)}, float32(math.Inf(1))
	if err := agree("it", ours, []float32{100.001, inf}); err != nil {
		t.Error(err)
	}
	for _, theirs := range [][]float32{{100.1, inf}, {inf, inf}, {100, 1e30}, {inf - inf, inf}} {
		if agree("it", ours, theirs) == nil {
			t.Errorf("%v agrees with %v", theirs, ours)
		}
	}
}

func TestPageKeepsItsProse(t *testing.T) {
	docs := t.TempDir()
	path := filepath.Join(docs, "performance.md")
	page := func(table string) string {
		return "Before.\n" + tableStart + "\n" + table + "\n" + tableEnd + "After.\n"
	}
	if err := errors.Join(os.Mkdir(filepath.Join(docs, "images"), 0o777), os.WriteFile(path, []byte(page("old\n")), 0o666)); err != nil {
		t.Fatal(err)
	}
	err := writePage(docs, "new\n", []result{faster(2, "A & B", "work", "x").judge(figures{"x": {value: 3}})})
	text, _ := os.ReadFile(path)
	svg, _ := os.ReadFile(filepath.Join(docs, "images", "performance.svg"))
	if err != nil || string(text) != page("new\n") || !strings.Contains(string(svg), "work · A &amp; B") {
		t.Errorf("%v\n%s\n%s", err, text, svg)
	}
}
