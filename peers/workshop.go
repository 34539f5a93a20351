package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A workshop is a folder in which programs are built, and given their files.
type workshop struct {
	Dir       string `name:"keep" type:"path" placeholder:"DIR" help:"Build in this folder and keep it, so that the next run starts sooner."`
	Nanoflann string `type:"path" default:"~/.cache/throng-ci/nanoflann" help:"The prefix under which nanoflann 1.6 or later is, if the compiler has none."`
	Python    string `default:"/usr/bin/python3" help:"The interpreter that has SciPy."`

	built []string // the Go programs that this run has brought up to date
}

// open makes the folder, and returns the call that clears it away unless it is to be kept.
func (w *workshop) open() (leave func(), err error) {
	if _, err := os.Stat("programs"); err != nil {
		return nil, fmt.Errorf("%w: use go run -C peers", err)
	}
	if w.Dir != "" {
		return func() {}, os.MkdirAll(w.Dir, 0o777)
	}
	w.Dir, err = os.MkdirTemp("", "throng-peers")
	return func() { os.RemoveAll(w.Dir) }, err
}

func (w *workshop) path(name string) string { return filepath.Join(w.Dir, name) }

// execute runs a command in a folder, and returns what it prints.
func execute(ctx context.Context, dir string, words ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	var errs bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &errs
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", strings.Join(words, " "), err, out, errs.Bytes())
	}
	return out, nil
}

// read runs a program in the workshop, and returns the JSON object of numbers that it prints.
func (w *workshop) read(ctx context.Context, words ...string) (readings, error) {
	out, err := execute(ctx, w.Dir, words...)
	if err != nil {
		return nil, err
	}
	var r readings
	return r, json.Unmarshal(out, &r)
}

// goBuild runs a go command that takes -o, once in a run, and returns the program's path.
func (w *workshop) goBuild(ctx context.Context, name, dir string, command ...string) (string, error) {
	if !slices.Contains(w.built, name) {
		if _, err := execute(ctx, dir, slices.Concat([]string{"go"}, command, []string{"-trimpath", "-o", w.path(name), "."})...); err != nil {
			return "", err
		}
		w.built = append(w.built, name)
	}
	return w.path(name), nil
}

// hugePages has malloc ask for transparent huge pages, as Throng does for its own large arrays.
const hugePages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1"

// native runs one of the C++ programs. It is built for this processor, unless a kept folder has it already.
func (w *workshop) native(ctx context.Context, name string, args ...string) (readings, error) {
	source := "programs/" + name + ".cpp"
	build := []string{"g++", "-std=c++17", "-O3", "-march=native", "-fno-math-errno", "-DNDEBUG", "-pthread", "-Wfatal-errors", source}
	switch name {
	case "nanoflann":
		build = append(build, "-I", filepath.Join(w.Nanoflann, "include"))
	case "detour":
		build = append(build, "-I/usr/include/recastnavigation", "-lDetourCrowd", "-lDetour")
	}
	text, err := os.ReadFile(source)
	common, commonErr := os.ReadFile("programs/common.h")
	if err := errors.Join(err, commonErr); err != nil {
		return nil, err
	}
	program := w.path(fmt.Sprintf("%s-%.6x", name, sha256.Sum256(fmt.Append(nil, build, text, common))))
	if _, err := os.Stat(program); err != nil {
		if _, err := execute(ctx, ".", append(build, "-o", program)...); err != nil {
			return nil, fmt.Errorf("%wdocs/performance.md says what to install", err)
		}
	}
	return w.read(ctx, append([]string{"env", hugePages, program}, args...)...)
}

// script runs a Python file, whose path is from this module's folder.
func (w *workshop) script(ctx context.Context, path string, args ...string) (readings, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	return w.read(ctx, append([]string{"env", hugePages, "PYTHONPATH=" + w.Dir, w.Python, path}, args...)...)
}

// give writes a file of little-endian numbers for the programs.
func give[T uint32 | float64](w *workshop, name string, numbers []T) error {
	data, err := binary.Append(nil, binary.LittleEndian, numbers)
	if err != nil {
		return err
	}
	return os.WriteFile(w.path(name), data, 0o666)
}

// answers reads so many numbers from the file "out".
func answers[T int32 | float32](w *workshop, count int) ([]T, error) {
	data, err := os.ReadFile(w.path("out"))
	if err != nil {
		return nil, err
	}
	values := make([]T, count)
	_, err = binary.Decode(data, binary.LittleEndian, values)
	return values, err
}
