package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A section is a heading of the table, and what stands under it.
type section struct {
	title string
	parts []part
}

// A part is a measurement that can be run alone, and the rows that it fills.
type part struct {
	name    string
	measure measurement
	rows    []row
}

type measurement func(*contest, context.Context) (figures, error)

func partNames() (names []string) {
	for _, s := range sections {
		for _, p := range s.parts {
			names = append(names, p.name)
		}
	}
	return names
}

// figures are a part's findings, by name.
type figures map[string]figure

// A figure is a value to judge. With it come the seconds that Throng took, or 0.
type figure struct{ value, seconds float64 }

func timesAsFast(ours, theirs float64) figure { return figure{theirs / ours, ours} }
func timesAsLong(ours, theirs float64) figure { return figure{ours / theirs, ours} }

// A needsFlag is the error of a part whose data file was not given.
type needsFlag string

func (flag needsFlag) Error() string { return "needs `" + string(flag) + "`" }

// A row is a target.
type row struct {
	work, unit string
	// pattern is a regular expression for the names of its figures. If there are several, all
	// must hold, and its one group tells them apart.
	pattern string
	target  float64
	least   bool   // whether the target is the least that holds, or the most
	rival   string // in a row that says how many times as fast as it we are
	noTime  bool
}

// none is the target of a row that is only there to be known.
const none = -1

func atMost(target float64, unit, work, pattern string) row {
	return row{work: work, unit: unit, pattern: pattern, target: target}
}

func atLeast(target float64, unit, work, pattern string) row {
	return row{work: work, unit: unit, pattern: pattern, target: target, least: true}
}

func faster(target float64, rival, work, pattern string) row {
	r := atLeast(target, "× as fast as "+rival, work, pattern)
	r.rival = rival
	return r
}

// untimed leaves out a benchmark's time, where the row is about something else.
func (r row) untimed() row {
	r.noTime = true
	return r
}

func (r row) holds(value float64) bool {
	return r.target == none || r.least && value >= r.target || !r.least && value <= r.target
}

// A result is a row with its figures.
type result struct {
	row
	figures []figure
	missed  bool
	misses  []string // the names of those that miss, if there are several figures
	absence string   // why there are no figures
}

// judge returns a result for each row, given what the part's measurement returned.
// A missing data file is no error.
func (p part) judge(found figures, err error) ([]result, error) {
	results := make([]result, len(p.rows))
	for i, r := range p.rows {
		if results[i] = r.judge(found); results[i].figures == nil && err == nil {
			err = fmt.Errorf("no figure is named %q", r.pattern)
		}
	}
	if err == nil {
		return results, nil
	}
	absence := "**failed**"
	if flag, ok := errors.AsType[needsFlag](err); ok {
		absence, err = "not measured: "+flag.Error(), nil
	}
	for i, r := range p.rows {
		results[i] = result{row: r, absence: absence}
	}
	return results, err
}

func (r row) judge(found figures) result {
	judged, pattern := result{row: r}, regexp.MustCompile("^"+r.pattern+"$")
	for _, name := range slices.Sorted(maps.Keys(found)) {
		match := pattern.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		judged.figures = append(judged.figures, found[name])
		if !r.holds(found[name].value) {
			judged.missed, judged.misses = true, append(judged.misses, match[1:]...)
		}
	}
	return judged
}

const tableHeader = "| Work | Throng, ms | Result | Target | |\n|---|--:|---|--:|---|"

// String returns a line of the table.
func (r result) String() string {
	var time, outcome, target, verdict string
	if len(r.figures) == 1 && r.figures[0].seconds > 0 && !r.noTime {
		time = rounded(1000 * r.figures[0].seconds)
	}
	if r.figures != nil {
		outcome = r.span() + " " + r.unit
	}
	switch {
	case r.target == none:
	case r.least:
		target, verdict = "≥ "+rounded(r.target), "held"
	default:
		target, verdict = "≤ "+rounded(r.target), "held"
	}
	switch {
	case r.absence != "":
		verdict = r.absence
	case len(r.misses) > 0:
		verdict = "**missed** by " + strings.Join(r.misses, ", ")
	case r.missed:
		verdict = "**missed**"
	}
	return "| " + strings.Join([]string{r.work, time, outcome, target, verdict}, " | ") + " |"
}

// span returns the value, or the least and the most of them.
func (r result) span() string {
	lo, hi := r.figures[0].value, r.figures[0].value
	for _, f := range r.figures {
		lo, hi = min(lo, f.value), max(hi, f.value)
	}
	ends := []string{rounded(lo), rounded(hi)}
	for i, value := range []float64{lo, hi} {
		if r.missed && ends[i] == rounded(r.target) { // which would look as if it were held
			ends[i] = strconv.FormatFloat(value, 'g', 5, 64)
		}
	}
	return strings.Join(slices.Compact(ends), " to ")
}

// rounded keeps three digits, or all those before the point.
func rounded(value float64) string {
	if value >= 100 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

func summary(results []result) string {
	var held, missed, absent int
	for _, r := range results {
		switch {
		case r.target == none:
		case r.absence != "":
			absent++
		case r.missed:
			missed++
		default:
			held++
		}
	}
	return fmt.Sprintf("Targets: %d held, %d missed, %d not measured.", held, missed, absent)
}
