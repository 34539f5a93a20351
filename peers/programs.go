package main

import (
	"bytes"
	"context"
	"embed"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed programs
var sources embed.FS

// programs builds and runs the peers, whose sources describe their files.
type programs struct{ dir, python string }

// timings are the lines "name seconds" that a peer prints.
type timings map[string]time.Duration

func (p programs) command(ctx context.Context, name string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	var errs bytes.Buffer
	cmd.Dir, cmd.Stderr = p.dir, &errs
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: are g++, libnanoflann-dev, libboost-graph-dev, librecast-dev and python3-scipy installed?\n%s",
			name, err, errs.Bytes())
	}
	return out, nil
}

// run runs a source file with arguments, building it the first time.
func (p programs) run(ctx context.Context, source string, args ...string) (timings, error) {
	text, err := sources.ReadFile("programs/" + source)
	if err == nil {
		err = os.WriteFile(filepath.Join(p.dir, source), text, 0o666)
	}
	if err != nil {
		return nil, err
	}
	program, compiled := strings.CutSuffix(filepath.Join(p.dir, source), ".cpp")
	if !compiled {
		program, args = p.python, append([]string{source}, args...)
	} else if _, err := os.Stat(program); err != nil {
		build := []string{"-std=c++17", "-O3", "-march=native", "-DNDEBUG", "-pthread", "-o", program, source}
		if source == "detour.cpp" {
			build = append(build, "-I/usr/include/recastnavigation", "-lDetourCrowd", "-lDetour")
		}
		if _, err := p.command(ctx, "g++", build...); err != nil {
			return nil, err
		}
	}
	out, err := p.command(ctx, program, args...)
	if err != nil {
		return nil, err
	}
	numbers, err := parseNumbers(out)
	times := timings{}
	for name, number := range numbers {
		times[name] = seconds(number)
	}
	return times, err
}

// parseNumbers reads lines of a name and a number.
func parseNumbers(out []byte) (map[string]float64, error) {
	numbers := map[string]float64{}
	for line := range strings.Lines(string(out)) {
		name, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		number, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return nil, fmt.Errorf("a program printed %q", line)
		}
		numbers[name] = number
	}
	return numbers, nil
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// encode appends values of a fixed size, little-endian.
func encode[T any](dst []byte, values ...T) []byte {
	dst, err := binary.Append(dst, binary.LittleEndian, values)
	if err != nil {
		panic(err) // T has no fixed size
	}
	return dst
}

func (p programs) write(name string, data []byte) error {
	return os.WriteFile(filepath.Join(p.dir, name), data, 0o666)
}

// answers reads so many values from the file "out".
func answers[T int32 | float64](p programs, count int) ([]T, error) {
	data, err := os.ReadFile(filepath.Join(p.dir, "out"))
	if err != nil {
		return nil, err
	}
	values := make([]T, count)
	_, err = binary.Decode(data, binary.LittleEndian, values)
	return values, err
}
