package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"golang.org/x/perf/benchfmt"
)

// benchmark returns a measurement that runs a package's Go benchmarks for so many turns.
func benchmark(dir, name string, turns int) measurement {
	return func(c *contest, ctx context.Context) (figures, error) {
		folder := filepath.Join("..", dir)
		program, err := c.Workshop.goBuild(ctx, filepath.Base(dir)+".test", folder, "test", "-c")
		if err != nil {
			return nil, err
		}
		words := []string{program, "-test.run=^$", "-test.bench=^Benchmark" + name + "$", fmt.Sprintf("-test.benchtime=%dx", max(turns/c.Shrink, 1))}
		if dir == "." { // the others' benchmarks are small
			words = append(words, fmt.Sprint("-shrink=", c.Shrink))
		}
		out, err := execute(ctx, folder, words...)
		if err != nil {
			return nil, err
		}
		return benchmarkFigures(out)
	}
}

// benchmarkFigures names each metric by its benchmark and its unit, such as "Frame/smooth x-copy".
// A benchmark's metric "ms" is the time that goes with all its others.
func benchmarkFigures(out []byte) (figures, error) {
	found, reader := figures{}, benchfmt.NewReader(bytes.NewReader(out), "the benchmarks' output")
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return nil, record
		case *benchfmt.Result:
			name, parts := record.Name.Parts()
			for _, part := range parts {
				if part[0] == '/' { // the last may be the number of processors
					name = fmt.Appendf(nil, "%s%s", name, part)
				}
			}
			ms, _ := record.Value("ms")
			for _, v := range record.Values {
				// The reader turns some units into others, such as MB into bytes.
				found[string(name)+" "+cmp.Or(v.OrigUnit, v.Unit)] = figure{cmp.Or(v.OrigValue, v.Value), ms / 1000}
			}
		}
	}
	return found, reader.Err()
}
